#include "replica/peer/rules_note.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

namespace undercroft {
namespace {

constexpr std::size_t kMaxDescribedKinds = 8;

template <typename Spawn, typename Kind>
std::string describe_kind(const Dungeon& dungeon, std::vector<Spawn> Level::* spawns, Kind kind) {
  std::vector<int> levels;
  for (int level = 0; level < dungeon.depth; ++level) {
    if (std::ranges::count(dungeon.levels[level].*spawns, kind, &Spawn::kind) > 0)
      levels.push_back(level);
  }
  const std::string label = dungeon.rules->label(kind);
  if (levels.empty()) return label + " on no level";
  if (levels.size() == 1) return fmt::format("{} on level {}", label, levels.front());
  return fmt::format("{} on levels {} to {}", label, levels.front(), levels.back());
}

}  // namespace

std::string describe_own_rules(const Dungeon& dungeon) {
  const Rules& rules = *dungeon.rules;
  const Ruleset defaults;
  std::vector<std::string> added;
  for (const MonsterKind kind : rules.monster_kinds()) {
    if (defaults->monster_named(rules.of(kind).name)) continue;
    added.push_back(describe_kind(dungeon, &Level::monsters, kind));
  }
  for (const ItemKind kind : rules.item_kinds()) {
    if (defaults->item_named(rules.of(kind).name)) continue;
    added.push_back(describe_kind(dungeon, &Level::items, kind));
  }
  if (added.empty()) return "This world has rules of its own.";
  if (added.size() > kMaxDescribedKinds) {
    added[kMaxDescribedKinds] = fmt::format("and {} more", added.size() - kMaxDescribedKinds);
    added.resize(kMaxDescribedKinds + 1);
  }
  return fmt::format("This world has rules of its own, which put {}.", fmt::join(added, ", "));
}

}  // namespace undercroft
