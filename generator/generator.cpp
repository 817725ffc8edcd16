#include "generator/generator.h"

#include <cstdlib>

#include "generator/passes/passes.h"
#include "generator/set_pieces.h"
#include "generator/themes/themes.h"

namespace undercroft {
namespace generator {
namespace {

/// Eight levels in nine need one attempt, and few more than ten: to run out would be a bug.
constexpr int kMaxAttempts = 400;

/// Runs every pass, each with its own random stream.
bool run_passes(Draft& draft, std::uint64_t seed) {
  std::uint64_t passes_run = 0;
  const auto run = [&](auto pass) {
    Rng rng(mix(seed, passes_run++));
    return pass(draft, rng);
  };
  run(style_of(draft.level.theme).lay_out);
  run(apply_constraints);
  run(place_set_pieces);
  if (!run(connect) || !run(add_loops)) return false;
  run(add_doors);
  if (!run(place_exit)) return false;
  run(add_locks);
  run(add_secrets);
  run(add_ladder);
  run(place_items);
  run(place_monsters);
  run(furnish);
  return true;
}

/// Fills in `level`, and returns the next level's constraints.
LevelConstraints generate_level(Level& level, int depth, Theme theme, const LevelConstraints& above,
                                const Rules& rules, std::uint64_t seed) {
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    Draft draft(depth, theme, above, rules);
    if (!run_passes(draft, mix(seed, attempt))) continue;
    const Bitboard fall = draft.fall();
    draft.below.open_above = fall | (draft.of(CellKind::Bridge) & fall.spread());
    level = std::move(draft.level);
    return draft.below;
  }
  std::abort();
}

}  // namespace
}  // namespace generator

Dungeon generate_dungeon(std::uint64_t seed, const Ruleset& rules) {
  Rng rng(mix(seed, kGeneratorVersion));
  const std::array<Theme, kLevels> themes = generator::plan_themes(rng);
  generator::LevelConstraints above;
  above.start = {rng.percent(50) ? 3 : 27, generator::odd_between(rng, 5, 25)};
  above.storey = {&generator::entrance_hall(), 0, above.start - Cell{3, 3}};

  Dungeon dungeon{rules};
  for (int depth = 0; depth < kLevels; ++depth) {
    above = generator::generate_level(dungeon.levels[depth], depth, themes[depth], above, *rules,
                                      rng.next());
  }
  return dungeon;
}

}  // namespace undercroft
