// Our distance map beside libtcod's Dijkstra without diagonals, which must give the same distances.
#include "engine/world/paths.h"

#include <fmt/format.h>
#include <libtcod/path.h>

#include <cmath>

#include "tools/bench/bench.h"
#include "tools/bench/tcod_levels.h"

namespace undercroft::bench {
namespace {

using Dijkstra = std::unique_ptr<TCOD_Dijkstra, decltype(&TCOD_dijkstra_delete)>;

bool agree(const TcodLevel& level, const Dijkstra& dijkstra, Cell source) {
  const DistanceMap ours = distance_map(level.boards.walk, Bitboard::of(source));
  TCOD_dijkstra_compute(dijkstra.get(), source.x, source.y);
  for (int i = 0; i < kCells; ++i) {
    const float theirs = TCOD_dijkstra_get_distance(dijkstra.get(), cell_at(i).x, cell_at(i).y);
    if (ours[i] != (theirs < 0 ? kUnreached : std::lround(theirs))) return false;
  }
  return true;
}

std::vector<Row> measure_paths() {
  const std::vector<TcodLevel> levels = tcod_levels();
  std::vector<Dijkstra> dijkstras;
  bool same = true;
  double maps = 0;
  for (const TcodLevel& level : levels) {
    dijkstras.emplace_back(TCOD_dijkstra_new(level.map.get(), 0), &TCOD_dijkstra_delete);
    for (const Cell source : level.spots) same = same && agree(level, dijkstras.back(), source);
    maps += level.spots.size();
  }

  volatile float used = 0;
  const auto ours = [&] {
    for (const TcodLevel& level : levels) {
      for (const Cell source : level.spots) {
        used = distance_map(level.boards.walk, Bitboard::of(source))[index_of(level.spots[0])];
      }
    }
  };
  const auto theirs = [&] {
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const Cell asked = levels[i].spots[0];
      for (const Cell source : levels[i].spots) {
        TCOD_dijkstra_compute(dijkstras[i].get(), source.x, source.y);
        used = TCOD_dijkstra_get_distance(dijkstras[i].get(), asked.x, asked.y);
      }
    }
  };
  const std::vector<double> seconds = seconds_per_call({ours, theirs});
  const double ratio = seconds[1] / seconds[0];
  return {{"Distance map on our levels",
           fmt::format("{:.1f}x as fast: {:.2f} us beside {:.1f} us for libtcod's Dijkstra, {}",
                       ratio, seconds[0] / maps * 1e6, seconds[1] / maps * 1e6,
                       same ? "with equal distances" : "BUT THE DISTANCES DIFFER"),
           "at least 10x", same && ratio >= 10}};
}

const Registration path_rows("paths", measure_paths);

}  // namespace
}  // namespace undercroft::bench
