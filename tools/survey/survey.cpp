#include "tools/survey/survey.h"

#include <algorithm>

#include "base/compress.h"
#include "engine/world/dungeon_bytes.h"
#include "generator/checker.h"
#include "tools/survey/searches.h"

namespace undercroft::survey {
namespace {

using enum CellKind;

constexpr const char* kWalk = "Steps from start to exit";
constexpr const char* kLoops = "Loops";
constexpr const char* kLocks = "Locks";
constexpr const char* kFalls = "Cells open to the level below";
constexpr const char* kGround = "Walkable cells";

Bitboard cells_of(const Level& level, CellKind wanted) {
  return level.where([wanted](CellKind kind) { return kind == wanted; });
}
Bitboard falls_of(const Level& level) {
  return level.where([](CellKind kind) { return traits(kind).fall; });
}

/// A level's cells, and what can be reached from its start.
struct Ground {
  explicit Ground(const Level& source)
      : level(source),
        walk(level.where([](CellKind kind) { return traits(kind).walk; })),
        plain(walk - cells_of(level, SecretDoor)),
        locked(cells_of(level, LockedDoor)) {}

  [[nodiscard]] Bitboard reach(const Bitboard& ground, Moves moves = Moves::Four) const {
    return search(ground, level.start, moves).reached;
  }

  const Level& level;
  Bitboard walk;
  Bitboard plain;  ///< Without the secret doors.
  Bitboard locked;
};

/// Whether the exit is reached by taking the keys in their order, with no secret door.
bool can_be_finished(const Ground& ground) {
  Bitboard open = ground.plain - ground.locked;
  for (const Lock& lock : ground.level.locks) {
    if (!ground.reach(open).has(lock.key)) return false;
    open.set(lock.door);
  }
  return ground.reach(open).has(ground.level.exit);
}

/// Whether the door keeps something shut away, and has all the ways down on one side of it.
bool lock_holds(const Ground& ground, const Lock& lock) {
  const Bitboard others = ground.walk - Bitboard::of(lock.door);
  const Bitboard outside = ground.reach(others, Moves::Eight);
  const Bitboard ways_down = (falls_of(ground.level).spread() & ground.walk) |
                             cells_of(ground.level, LadderDown) | Bitboard::of(ground.level.exit);
  return outside != others && (!(ways_down & outside).any() || !(ways_down - outside).any());
}

bool start_is_safe(const Level& level) {
  return level.at(level.start + Direction::North) == Sanctuary &&
         std::ranges::all_of(level.monsters, [&level](const MonsterSpawn& monster) {
           return distance(monster.cell, level.start) > 7;
         });
}

bool fixtures_stand(const Level& level) {
  return std::ranges::all_of(level.fixtures, [&level](const Fixture& fixture) {
    return traits(level.at(fixture.cell)).walk &&
           (!traits(fixture.kind).on_wall || level.at(fixture.cell + fixture.side) == Rock);
  });
}

bool rim_is_rock(const Level& level) {
  const Bitboard rock = cells_of(level, Rock);
  return rock.rows.front() == ~0U && rock.rows.back() == ~0U &&
         std::ranges::all_of(rock.rows, [](auto row) { return (row & 0x80000001) == 0x80000001; });
}

}  // namespace

std::int64_t Distribution::total() const {
  std::int64_t total = 0;
  for (const auto& [value, count] : counts_) total += count;
  return total;
}

int Distribution::percentile(int percent) const {
  const std::int64_t wanted = total() * percent;
  std::int64_t seen = 0;
  for (const auto& [value, count] : counts_) {
    seen += count;
    if (seen * 100 >= wanted) return value;
  }
  return 0;
}

double Distribution::mean() const {
  double sum = 0;
  for (const auto& [value, count] : counts_) sum += static_cast<double>(value * count);
  return sum / static_cast<double>(total());
}

double Distribution::share_above_zero() const {
  const std::int64_t zeros = counts_.contains(0) ? counts_.at(0) : 0;
  return 1 - (static_cast<double>(zeros) / static_cast<double>(total()));
}

void Survey::expect(bool kept, int level, std::string_view promise) {
  if (!kept) broken_.push_back(fmt::format("seed {}, level {}: {}", seed_, level, promise));
}

void Survey::add(std::uint64_t seed, const Dungeon& dungeon) {
  seed_ = seed;
  for (const Flaw& flaw : find_flaws(dungeon)) expect(false, flaw.place.level, flaw.what);
  for (int number = 0; number < dungeon.depth; ++number) add_level(dungeon, number);

  const int stored = static_cast<int>(compress(encode_dungeon(dungeon)).size());
  measures_["Per dungeon: stored bytes"].add(stored);
  expect(stored <= 16 * 1024, 0, "the stored dungeon is above 16 KiB");
  const auto levels_with = [&dungeon](const auto& test) {
    return static_cast<int>(std::ranges::count_if(dungeon.levels, test));
  };
  const int locked = levels_with([](const Level& level) { return !level.locks.empty(); });
  const int open = levels_with([](const Level& level) { return falls_of(level).any(); });
  measures_["Per dungeon: levels with a lock"].add(locked);
  measures_["Per dungeon: levels with a shaft or chasm"].add(open);
}

void Survey::add_level(const Dungeon& dungeon, int number) {
  const Level& level = dungeon.levels[number];
  const Ground ground(level);
  const Search whole = search(ground.walk, level.start);
  const int steps = whole.steps[index_of(level.exit)];
  const int loops =
      std::min(count_islands(ground.walk, Moves::Four), count_islands(ground.walk, Moves::Eight));
  const Bitboard unlocked = ground.reach(ground.plain - ground.locked);

  expect(whole.reached == ground.walk, number, "a walkable cell cannot be reached");
  expect(can_be_finished(ground), number, "it cannot be finished without a secret door");
  expect(steps >= 24, number, "the walk to the exit is under 24 steps");
  expect(loops >= 2, number, "it has fewer than two loops");
  expect(level.locks.size() <= 3, number, "it has more than three locks");
  for (const Lock& lock : level.locks) {
    expect(lock_holds(ground, lock), number, "there is a way round a lock");
  }
  expect(start_is_safe(level), number, "the start is not safe");
  expect(fixtures_stand(level), number, "a fixture has no floor or no wall");
  expect(rim_is_rock(level), number, "the outer ring is not all rock");
  if (number > 0) {
    const Level& above = dungeon.levels[number - 1];
    const Bitboard arrivals = (falls_of(above) & ground.walk) | cells_of(level, LadderUp);
    expect(!(arrivals - unlocked).any(), number, "a fall or ladder ends behind a lock or a secret");
    expect(level.theme != above.theme, number, "it has the theme of the level above");
  }

  const auto measure = [&](const char* name, auto value) {
    measures_[name].add(static_cast<int>(value));
    by_theme_[level.theme][name].add(static_cast<int>(value));
  };
  measure(kWalk, steps);
  measure(kLoops, loops);
  measure(kLocks, level.locks.size());
  measure(kFalls, falls_of(level).count());
  measure(kGround, ground.walk.count());
  measure("Locks before the exit", !unlocked.has(level.exit));
  measure("Ladders down", cells_of(level, LadderDown).count());
  measure("Secret doors", (ground.walk - ground.plain).count());
  measure("Monsters", level.monsters.size());
  measure("Items", level.items.size());
  measure("Fixtures", level.fixtures.size());
}

std::vector<std::string> Survey::broken_promises() const {
  std::vector<std::string> broken = broken_;
  if (measures_.at(kWalk).percentile(50) < 40) broken.emplace_back("the median walk is under 40");
  if (measures_.at(kLocks).share_above_zero() < 1.0 / 3) {
    broken.emplace_back("under a third of the levels have a lock");
  }
  if (measures_.at(kFalls).share_above_zero() < 1.0 / 3) {
    broken.emplace_back("under a third of the levels open onto the one below");
  }
  return broken;
}

std::string Survey::report() const {
  std::string text =
      "| Per level | Least | 5% | Median | 95% | Most | Mean | Above 0 |\n"
      "|---|--:|--:|--:|--:|--:|--:|--:|\n";
  for (const bool per_dungeon : {false, true}) {
    for (const auto& [name, seen] : measures_) {
      if (name.starts_with("Per dungeon") != per_dungeon) continue;
      text += fmt::format("| {} | {} | {} | {} | {} | {} | {:.1f} | {:.0f}% |\n", name,
                          seen.percentile(0), seen.percentile(5), seen.percentile(50),
                          seen.percentile(95), seen.percentile(100), seen.mean(),
                          100 * seen.share_above_zero());
    }
  }
  text +=
      "\n| Theme | Median walk | Median loops | Median walkable cells | With a lock | Open below "
      "|\n"
      "|---|--:|--:|--:|--:|--:|\n";
  for (const auto& [theme, seen] : by_theme_) {
    text += fmt::format("| {} | {} | {} | {} | {:.0f}% | {:.0f}% |\n", name_of(theme),
                        seen.at(kWalk).percentile(50), seen.at(kLoops).percentile(50),
                        seen.at(kGround).percentile(50), 100 * seen.at(kLocks).share_above_zero(),
                        100 * seen.at(kFalls).share_above_zero());
  }
  return text;
}

}  // namespace undercroft::survey
