#include "generator/checker.h"

#include <algorithm>

#include "generator/shapes.h"

namespace undercroft {
namespace {

using enum CellKind;

/// A level's cells, sorted by kind.
struct Boards {
  std::array<Bitboard, kCellKinds.size()> kinds{};
  Bitboard walk;
  Bitboard fall;

  explicit Boards(const Level& level) {
    for (int y = 0; y < kSide; ++y) {
      for (int x = 0; x < kSide; ++x) {
        kinds[static_cast<int>(level.cells[index_of({x, y})])].set({x, y});
      }
    }
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
      if (kCellKinds[kind].walk) walk |= kinds[kind];
      if (kCellKinds[kind].fall) fall |= kinds[kind];
    }
  }
  const Bitboard& operator[](CellKind kind) const { return kinds[static_cast<int>(kind)]; }
};

class Checker {
 public:
  explicit Checker(const Dungeon& dungeon) : dungeon_(dungeon) {
    boards_.reserve(dungeon.depth);
    for (int level = 0; level < dungeon.depth; ++level) boards_.emplace_back(dungeon.levels[level]);
  }

  std::vector<Flaw> run() && {
    for (level_ = 0; level_ < dungeon_.depth; ++level_) {
      check_stairs();
      check_locks();
      check_reach();
      check_arrivals();
    }
    return std::move(flaws_);
  }

 private:
  [[nodiscard]] const Level& level() const { return dungeon_.levels[level_]; }
  [[nodiscard]] const Boards& here() const { return boards_[level_]; }
  [[nodiscard]] bool last() const { return level_ + 1 == dungeon_.depth; }

  void report(Cell cell, std::string what) { flaws_.push_back({{cell, level_}, std::move(what)}); }
  /// One flaw for each patch of `cells`.
  void report(Bitboard cells, std::string_view what) {
    while (cells.any()) {
      report(generator::first_of(cells), std::string(what));
      cells -= generator::flood(generator::first_of(cells), cells);
    }
  }

  void check_stairs() {
    const auto expect_only = [&](Cell cell, CellKind kind, CellKind other, std::string_view role) {
      if (level().at(cell) != kind) {
        report(cell, fmt::format("the level's {} must be {}", role, traits(kind).name));
      }
      const Bitboard strays = (here()[kind] | here()[other]) - Bitboard::of(cell);
      if (strays.any()) report(strays, fmt::format("the level has a second {}", role));
    };
    expect_only(level().start, level_ == 0 ? Entrance : StairsUp, level_ == 0 ? StairsUp : Entrance,
                "start");
    expect_only(level().exit, last() ? Goal : StairsDown, last() ? StairsDown : Goal, "exit");

    const Boards* below = last() ? nullptr : &boards_[level_ + 1];
    if (below != nullptr && dungeon_.levels[level_ + 1].start != level().exit) {
      report(level().exit, "the exit is not directly above the next level's start");
    }
    report(here()[LadderDown] - (below != nullptr ? (*below)[LadderUp] : Bitboard{}),
           "this ladder has no foot on the level below");
    report(here()[LadderUp] - (level_ > 0 ? boards_[level_ - 1][LadderDown] : Bitboard{}),
           "this ladder has no top on the level above");
    report(here().fall - (below != nullptr ? below->walk | below->fall : Bitboard{}),
           "there is nowhere to land below this fall");
  }

  void check_locks() {
    Bitboard doors;
    for (const Lock& lock : level().locks) {
      if (level().at(lock.door) != LockedDoor) report(lock.door, "this lock has no locked door");
      if (doors.has(lock.door)) report(lock.door, "this door has two locks");
      if (std::ranges::count(level().items, ItemSpawn{ItemKind::Key, lock.key}) == 0) {
        report(lock.key, "a lock's key should lie here");
      }
      doors.set(lock.door);
    }
    report(here()[LockedDoor] - doors, "this locked door has no key");
  }

  void check_reach() {
    Bitboard ground = here().walk - here()[LockedDoor];
    Bitboard reached = generator::flood(level().start, ground);
    // Each round opens at least one door.
    for (bool opened = true; opened;) {
      opened = false;
      for (const Lock& lock : level().locks) {
        if (ground.has(lock.door) || !reached.has(lock.key)) continue;
        ground.set(lock.door);
        opened = true;
      }
      if (opened) reached = generator::flood(reached, ground);
    }

    if (!reached.has(level().exit)) report(level().exit, "the exit cannot be reached");
    for (const Lock& lock : level().locks) {
      if (!reached.has(lock.key)) report(lock.key, "this key cannot be reached");
    }
    report(here().walk - reached, "this place cannot be reached from the level's start");
    for (const ItemSpawn& item : level().items) {
      if (here().walk.has(item.cell)) continue;
      report(item.cell,
             fmt::format("the {} lies where nobody can stand", dungeon_.rules->label(item.kind)));
    }
    for (const MonsterSpawn& monster : level().monsters) {
      if (here().walk.has(monster.cell)) continue;
      report(monster.cell,
             fmt::format("the {} has nowhere to stand", dungeon_.rules->label(monster.kind)));
    }
  }

  /// Whoever drops in, with no key at all, must be able to walk to stairs or a ladder.
  void check_arrivals() {
    if (level_ == 0 || !(boards_[level_ - 1].fall & here().walk).any()) return;
    const Bitboard ways_out = here()[StairsUp] | here()[StairsDown] | here()[LadderUp];
    const Bitboard safe = generator::flood(ways_out, here().walk - here()[LockedDoor]);
    report((boards_[level_ - 1].fall & here().walk) - safe,
           "whoever falls here is shut in until a door is unlocked");
  }

  const Dungeon& dungeon_;
  std::vector<Boards> boards_;
  int level_ = 0;
  std::vector<Flaw> flaws_;
};

}  // namespace

std::vector<Flaw> find_flaws(const Dungeon& dungeon) { return Checker(dungeon).run(); }

Result<void> check_dungeon(const Dungeon& dungeon) {
  constexpr std::size_t kFlawsShown = 5;
  const std::vector<Flaw> flaws = find_flaws(dungeon);
  if (flaws.empty()) return {};
  std::string message;
  for (std::size_t i = 0; i < std::min(flaws.size(), kFlawsShown); ++i) {
    const Place place = flaws[i].place;
    message += fmt::format("{}level {}, cell {},{}: {}", i == 0 ? "" : "; ", place.level,
                           place.cell.x, place.cell.y, flaws[i].what);
  }
  if (flaws.size() > kFlawsShown)
    message += fmt::format("; and {} more", flaws.size() - kFlawsShown);
  return fail("the dungeon cannot be played: {}", message);
}

}  // namespace undercroft
