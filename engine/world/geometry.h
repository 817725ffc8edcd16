// Coordinates. North is y - 1, and level 0 is the top.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

namespace undercroft {

inline constexpr int kSide = 32;
inline constexpr int kLevels = 32;
inline constexpr int kCells = kSide * kSide;

/// A square of one level, or the offset between two.
struct Cell {
  int x = 0;
  int y = 0;

  constexpr auto operator<=>(const Cell&) const = default;
  constexpr Cell operator+(Cell other) const { return {x + other.x, y + other.y}; }
  constexpr Cell operator-(Cell other) const { return {x - other.x, y - other.y}; }
};

/// A cell of the whole dungeon.
struct Place {
  Cell cell;
  int level = 0;

  constexpr auto operator<=>(const Place&) const = default;
};

constexpr bool inside(Cell cell) {
  return cell.x >= 0 && cell.x < kSide && cell.y >= 0 && cell.y < kSide;
}
constexpr bool inside(Place place) {
  return inside(place.cell) && place.level >= 0 && place.level < kLevels;
}
constexpr int index_of(Cell cell) { return (cell.y * kSide) + cell.x; }
constexpr Cell cell_at(int index) { return {index % kSide, index / kSide}; }

/// Steps between two cells when a diagonal counts as one.
constexpr int distance(Cell a, Cell b) {
  return std::max({a.x - b.x, b.x - a.x, a.y - b.y, b.y - a.y});
}

/// 256ths of a turn, clockwise from north.
using Angle = std::uint8_t;

enum class Direction : std::uint8_t {
  North,
  NorthEast,
  East,
  SouthEast,
  South,
  SouthWest,
  West,
  NorthWest
};

inline constexpr std::array kCardinals{Direction::North, Direction::East, Direction::South,
                                       Direction::West};

constexpr Cell offset_of(Direction direction) {
  constexpr std::array<Cell, 8> kOffsets{
      {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
  return kOffsets[static_cast<int>(direction)];
}
constexpr Cell operator+(Cell cell, Direction direction) { return cell + offset_of(direction); }
constexpr Angle angle_of(Direction direction) {
  return static_cast<Angle>(static_cast<int>(direction) * 32);
}
constexpr Direction nearest_direction(Angle angle) {
  return static_cast<Direction>(((angle + 16) / 32) & 7);
}
/// Clockwise by eighths of a turn; negative turns the other way.
constexpr Direction turned(Direction direction, int eighths) {
  return static_cast<Direction>((static_cast<int>(direction) + eighths) & 7);
}

}  // namespace undercroft
