// What a tile or an object stands for, going by its properties and by Mana's conventions.
#pragma once

#include <optional>
#include <variant>

#include "engine/world/dungeon.h"
#include "formats/maps/tiled_map.h"

namespace undercroft::formats::tiled {

using Kind = std::variant<CellKind, MonsterKind, ItemKind, FixtureKind>;

/// The wall that a fixture hangs on, by `Direction`.
inline constexpr auto kSideNames = std::to_array<std::string_view>(
    {"north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"});

/// The side of a fixture that has no `side` property: the first with a wall, so that a torch can be
/// moved without editing it.
Direction usual_side(const Level& level, FixtureKind kind, Cell cell);

/// Spaces or hyphens may stand for a name's underscores.
std::optional<Kind> kind_named(const Rules& rules, std::string_view typed);

struct Meaning {
  std::optional<Kind> kind;
  /// The level, counted from the lowest, that whoever steps here is then on.
  std::optional<int> mana_level;
};

/// A tile with none of the known properties means nothing, except in a Collision layer: there the
/// first tile of a tileset is open and the others block.
Result<Meaning> meaning_of(const Map& map, const Rules& rules, Gid gid, bool in_collision_layer);

}  // namespace undercroft::formats::tiled
