// A dungeon as generated or imported. It never changes: what players do to it is kept in the
// replica's facts.
#pragma once

#include <array>
#include <vector>

#include "engine/ruleset/ruleset.h"
#include "engine/world/bitboard.h"
#include "engine/world/cell_kind.h"
#include "engine/world/geometry.h"
#include "engine/world/kinds.h"

namespace undercroft {

/// The key is the level's item of kind Key that lies on `key`.
struct Lock {
  Cell door;
  Cell key;
  bool operator==(const Lock&) const = default;
};

struct MonsterSpawn {
  MonsterKind kind{};
  Cell cell;
  bool operator==(const MonsterSpawn&) const = default;
};

struct ItemSpawn {
  ItemKind kind{};
  Cell cell;
  bool operator==(const ItemSpawn&) const = default;
};

struct Fixture {
  FixtureKind kind{};
  Cell cell;
  Direction side = Direction::North;
  bool operator==(const Fixture&) const = default;
};

struct Level {
  Theme theme{};
  std::array<CellKind, kCells> cells{};
  Cell start;
  Cell exit;
  std::vector<Lock> locks;
  std::vector<MonsterSpawn> monsters;
  std::vector<ItemSpawn> items;
  std::vector<Fixture> fixtures;

  bool operator==(const Level&) const = default;

  /// Rock outside the level.
  [[nodiscard]] CellKind at(Cell cell) const {
    return inside(cell) ? cells[index_of(cell)] : CellKind::Rock;
  }
  void set(Cell cell, CellKind kind) { cells[index_of(cell)] = kind; }

  /// The cells whose kind passes `test`.
  template <typename Test>
  [[nodiscard]] Bitboard where(const Test& test) const {
    Bitboard found;
    for (int i = 0; i < kCells; ++i) {
      found.rows[i / kSide] |= static_cast<std::uint32_t>(test(cells[i])) << (i % kSide);
    }
    return found;
  }
};

struct Dungeon {
  /// Says what the kinds of its monsters and items are. It is no part of the canonical bytes.
  Ruleset rules;
  /// Levels in use. A generated dungeon has all 32; below an imported one they are solid rock.
  int depth = kLevels;
  std::array<Level, kLevels> levels;

  bool operator==(const Dungeon&) const = default;

  /// Rock outside the dungeon.
  [[nodiscard]] CellKind at(Place place) const {
    return inside(place) ? levels[place.level].at(place.cell) : CellKind::Rock;
  }
  [[nodiscard]] Place start_of(int level) const { return {levels[level].start, level}; }
  [[nodiscard]] Place goal() const { return {levels[depth - 1].exit, depth - 1}; }
};

}  // namespace undercroft
