// What a cell can be. The order is part of the dungeon's canonical bytes: add rows at the end.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace undercroft {

enum class CellKind : std::uint8_t {
  Rock,
  Floor,
  Door,        ///< Opens when walked into, and stays open.
  LockedDoor,  ///< The same, once the party has its key.
  SecretDoor,  ///< A door that looks like a cracked wall.
  Entrance,    ///< The start of the top level.
  StairsDown,  ///< A level's exit, directly above the next level's StairsUp.
  StairsUp,
  Goal,        ///< The exit of the last level.
  LadderDown,  ///< A further way between two levels, directly above a LadderUp.
  LadderUp,
  Grate,
  Water,
  Chasm,  ///< No floor. The cell below can be walked on, or has no floor either.
  Shaft,  ///< A chasm with a built rim.
  Bridge,
  Sanctuary,  ///< Heals. Roaming monsters keep out; provoked ones follow.
  Pillar,
  SlopeNorth,  ///< Rises to the north, and slows movement along that axis.
  SlopeEast,
  SlopeSouth,
  SlopeWest,
  Scree,           ///< Slows movement along both axes.
  StepsNorthEast,  ///< Turns a move east into north-east, and west into south-west.
  StepsSouthEast,  ///< Turns a move east into south-east, and west into north-west.
};

struct CellTraits {
  char symbol;
  std::string_view name;
  bool walk;   ///< A person can stand here; in a door, once it is open.
  bool sight;  ///< Can be seen through; false for a door, which is so only once it is open.
  bool shot;   ///< Can be shot through, with the same rule for doors.
  bool fall;   ///< Stepping in drops you to the level below.
};

inline constexpr auto kCellKinds = std::to_array<CellTraits>({
    {'#', "rock", false, false, false, false},
    {'.', "floor", true, true, true, false},
    {'+', "door", true, false, false, false},
    {'L', "locked_door", true, false, false, false},
    {'S', "secret_door", true, false, false, false},
    {'@', "entrance", true, true, true, false},
    {'>', "stairs_down", true, true, true, false},
    {'<', "stairs_up", true, true, true, false},
    {'*', "goal", true, true, true, false},
    {'h', "ladder_down", true, true, true, false},
    {'H', "ladder_up", true, true, true, false},
    {'%', "grate", false, true, true, false},
    {'~', "water", false, true, true, false},
    {':', "chasm", false, true, true, true},
    {'O', "shaft", false, true, true, true},
    {'=', "bridge", true, true, true, false},
    {'_', "sanctuary", true, true, true, false},
    {'I', "pillar", false, false, false, false},
    {'n', "slope_north", true, true, true, false},
    {'e', "slope_east", true, true, true, false},
    {'s', "slope_south", true, true, true, false},
    {'w', "slope_west", true, true, true, false},
    {',', "scree", true, true, true, false},
    {'/', "steps_north_east", true, true, true, false},
    {'`', "steps_south_east", true, true, true, false},
});

constexpr const CellTraits& traits(CellKind kind) { return kCellKinds[static_cast<int>(kind)]; }

constexpr bool is_door(CellKind kind) {
  return kind == CellKind::Door || kind == CellKind::LockedDoor || kind == CellKind::SecretDoor;
}

/// Where climbing from this cell leads: 1 for the level below, -1 for the one above, 0 for nowhere.
constexpr int climb_of(CellKind kind) {
  if (kind == CellKind::StairsDown || kind == CellKind::LadderDown) return 1;
  if (kind == CellKind::StairsUp || kind == CellKind::LadderUp) return -1;
  return 0;
}

}  // namespace undercroft
