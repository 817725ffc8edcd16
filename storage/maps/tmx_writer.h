// A dungeon as a Tiled map. Each level is a group of a Collision layer and its objects, and the
// tileset is in the map itself, so that an import needs no other file.
#pragma once

#include "base/bytes.h"
#include "engine/view/image.h"
#include "engine/world/dungeon.h"

namespace undercroft::storage::tiled {

/// The map looks for the picture of its tiles beside itself, under this name.
inline constexpr const char* kTilesFileName = "undercroft-tiles.png";

Bytes write_map(const Dungeon& dungeon);
Image draw_tiles();

}  // namespace undercroft::storage::tiled
