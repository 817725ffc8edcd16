// The same generated levels in our form and in libtcod's, for the benchmarks that compare the two.
#pragma once

#include <libtcod/fov.h>

#include <memory>
#include <vector>

#include "engine/world/terrain.h"
#include "generator/generator.h"

namespace undercroft::bench {

struct TcodLevel {
  LevelBoards boards;
  std::unique_ptr<TCOD_Map, decltype(&TCOD_map_delete)> map{TCOD_map_new(kSide, kSide),
                                                            &TCOD_map_delete};
  std::vector<Cell> spots;  ///< Every 16th cell that can be walked on.
};

/// The 32 levels of one dungeon, with every door open.
inline std::vector<TcodLevel> tcod_levels() {
  Terrain terrain(std::make_shared<Dungeon>(generate_dungeon(42)));
  std::vector<TcodLevel> levels(kLevels);
  for (int depth = 0; depth < kLevels; ++depth) {
    terrain.open(depth, ~Bitboard{});
    TcodLevel& level = levels[depth];
    level.boards = terrain[depth];
    int walkable = 0;
    (~Bitboard{}).for_each([&](Cell cell) {
      const bool walk = level.boards.walk.has(cell);
      TCOD_map_set_properties(level.map.get(), cell.x, cell.y, level.boards.sight.has(cell), walk);
      if (walk && walkable++ % 16 == 0) level.spots.push_back(cell);
    });
  }
  return levels;
}

}  // namespace undercroft::bench
