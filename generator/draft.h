// A level while the passes work on it: its cells, the same as bitboards, and the marks that one
// pass leaves for the next.
#pragma once

#include <array>
#include <optional>

#include "engine/world/dungeon.h"
#include "generator/shapes.h"

namespace undercroft::generator {

struct SetPiece;

/// One storey of a set piece, and how it lies on the level.
struct Placement {
  const SetPiece* piece = nullptr;
  int storey = 0;
  Cell corner;
  bool transposed = false;
  bool mirrored_x = false;
  bool mirrored_y = false;
};

/// What a level must contain because of the level above it.
struct LevelConstraints {
  Cell start;
  Bitboard open_above;  ///< Under a fall or a bridge, so neither rock nor water.
  std::optional<Cell> ladder;
  std::optional<Placement> storey;
};

class Draft {
 public:
  Draft(int level_number, Theme theme, const LevelConstraints& from_above,
        const Rules& world_rules);

  [[nodiscard]] const Bitboard& of(CellKind kind) const { return kinds_[static_cast<int>(kind)]; }
  [[nodiscard]] const Bitboard& walk() const { return walk_; }
  [[nodiscard]] Bitboard fall() const { return of(CellKind::Chasm) | of(CellKind::Shaft); }
  [[nodiscard]] Bitboard solid() const { return of(CellKind::Rock) | of(CellKind::Pillar); }
  /// Level ground with nothing on it yet.
  [[nodiscard]] Bitboard vacant() const {
    return (of(CellKind::Floor) | of(CellKind::Scree)) - taken;
  }
  /// What can be reached from the start with every key, but no secret door.
  [[nodiscard]] Bitboard in_the_open() const {
    return flood(level.start, walk_ - of(CellKind::SecretDoor));
  }

  /// Both leave the outer ring alone.
  void set(Cell cell, CellKind kind);
  void paint(const Bitboard& cells, CellKind kind);

  /// Does nothing where the cell is taken, or a hanging fixture finds no wall.
  void add(FixtureKind kind, Cell cell);
  void add(ItemKind kind, Cell cell);
  void add(MonsterKind kind, Cell cell);
  /// Removes the fixtures and marks on these cells, to build something else there.
  void demolish(const Bitboard& cells);

  int depth;
  const LevelConstraints& above;
  const Rules& rules;
  /// The next level's constraints, as far as they are known.
  LevelConstraints below;
  /// Change its cells only through `set` and `paint`.
  Level level;

  Bitboard fixed;            ///< No later pass digs or fills here.
  Bitboard doorways;         ///< Fixed walls that a later pass may turn into doors.
  Bitboard secret_doorways;  ///< The doorways that would be secret doors.
  Bitboard spanning;         ///< The set piece that continues on the level below.
  Bitboard taken;            ///< Has a fixture, an item or a monster.
  Bitboard prize_spots;      ///< Preferred for an item.
  Bitboard guard_spots;      ///< Preferred for a monster.

 private:
  std::array<Bitboard, kCellKinds.size()> kinds_{};
  Bitboard walk_;
};

}  // namespace undercroft::generator
