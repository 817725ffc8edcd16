// A dungeon as a Tiled map. Each level is a group of a Collision layer and its objects, and the
// tileset and the ruleset are in the map itself, so that an import needs no other file.
#pragma once

#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "engine/world/dungeon.h"
#include "formats/maps/tile_meaning.h"

namespace undercroft::formats::tiled {

inline constexpr int kTilePixels = 32;
inline constexpr int kTileColumns = 10;

/// The tileset starts with these. After them comes a level-change tile for each level.
std::vector<Kind> tile_kinds(const Rules& rules);
int tile_rows(const Rules& rules);

/// The map looks for the picture of its tiles beside itself, under the name `tiles_file`.
Bytes write_map(const Dungeon& dungeon, std::string_view tiles_file);

}  // namespace undercroft::formats::tiled
