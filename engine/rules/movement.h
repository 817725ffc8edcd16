// How a person moves. Steering from the window and walking by command use this one function.
#pragma once

#include <optional>

#include "engine/rules/being.h"
#include "engine/world/terrain.h"

namespace undercroft {

/// One standing place a tick.
inline constexpr int kWalkPerTick = Point::kPerCell / 3;

/// The angle from one point to another; north when they are the same.
Angle angle_between(Point from, Point to);
/// The offset that is `length` long in that direction.
Point offset_along(Angle angle, int length);

/// A person's exact position, which their record rounds to a standing place.
struct Position {
  Point point;
  int level = 0;

  [[nodiscard]] Place place() const {
    return {{point.x / Point::kPerCell, point.y / Point::kPerCell}, level};
  }
  [[nodiscard]] std::uint8_t spos() const {
    return static_cast<std::uint8_t>((point.y / kWalkPerTick % 3 * 3) +
                                     (point.x / kWalkPerTick % 3));
  }
};

struct Moved {
  Position to;
  std::optional<Cell> door;  ///< A shut door that was walked into.
  int levels_fallen = 0;     ///< `to` is then on the cell where the fall ended.
};

/// Tries to move by `offset`, which is at most kWalkPerTick long. Slopes shorten the move. The
/// walker keeps a little clear of walls and slides along them and round their corners, never
/// passes between two blocked cells that touch at a corner, and does not enter a cell of
/// `monsters` (leaving one is allowed). Heading for the centre of a cell that `can_step` allows
/// always gets there.
Moved move_person(const Terrain& terrain, const Bitboard& monsters, Position from, Point offset);

/// Whether a step to the neighbouring cell `to` is free, given the cells that are `open`. A
/// diagonal step needs both cells beside it open too.
bool can_step(const Bitboard& open, Cell from, Cell to);

/// The direction that a move really takes from a cell of this kind: diagonal steps turn east and
/// west aside.
Direction forced_direction(CellKind kind, Direction wanted);

}  // namespace undercroft
