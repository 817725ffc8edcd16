// Growing and checking our 32 levels, beside 32 maps of libtcod's bare BSP rooms and corridors with
// one Dijkstra each. That is a yardstick and not the same work.
#include "generator/generator.h"

#include <fmt/format.h>
#include <libtcod/bsp.h>
#include <libtcod/fov.h>
#include <libtcod/mersenne.h>
#include <libtcod/path.h>

#include <memory>

#include "generator/checker.h"
#include "tools/bench/bench.h"

namespace undercroft::bench {
namespace {

void carve(TCOD_Map& map, Cell from, Cell to) {
  for (int y = std::min(from.y, to.y); y <= std::max(from.y, to.y); ++y) {
    for (int x = std::min(from.x, to.x); x <= std::max(from.x, to.x); ++x) {
      TCOD_map_set_properties(&map, x, y, true, true);
    }
  }
}

/// Digs a room in each leaf, and a corridor across each cut. Returns the middles of the first room
/// and the last.
std::pair<Cell, Cell> dig(TCOD_Map& map, TCOD_bsp_t* node, TCOD_Random* random) {
  if (TCOD_bsp_is_leaf(node)) {
    const Cell size{TCOD_random_get_int(random, 3, node->w - 2),
                    TCOD_random_get_int(random, 3, node->h - 2)};
    const Cell corner{node->x + TCOD_random_get_int(random, 1, node->w - size.x - 1),
                      node->y + TCOD_random_get_int(random, 1, node->h - size.y - 1)};
    carve(map, corner, corner + size - Cell{1, 1});
    const Cell middle = corner + Cell{size.x / 2, size.y / 2};
    return {middle, middle};
  }
  const auto [first, from] = dig(map, TCOD_bsp_left(node), random);
  const auto [to, last] = dig(map, TCOD_bsp_right(node), random);
  carve(map, from, {to.x, from.y});
  carve(map, {to.x, from.y}, to);
  return {first, last};
}

/// Whether every map can be walked from its first room to its last.
bool tcod_dungeon(std::uint32_t seed) {
  using std::unique_ptr;
  const unique_ptr<TCOD_Random, decltype(&TCOD_random_delete)> random(
      TCOD_random_new_from_seed(TCOD_RNG_MT, seed), &TCOD_random_delete);
  bool connected = true;
  for (int level = 0; level < kLevels; ++level) {
    const unique_ptr<TCOD_Map, decltype(&TCOD_map_delete)> map(TCOD_map_new(kSide, kSide),
                                                               &TCOD_map_delete);
    const unique_ptr<TCOD_bsp_t, decltype(&TCOD_bsp_delete)> tree(
        TCOD_bsp_new_with_size(0, 0, kSide, kSide), &TCOD_bsp_delete);
    TCOD_bsp_split_recursive(tree.get(), random.get(), 4, 6, 6, 1.5F, 1.5F);
    const auto [start, exit] = dig(*map, tree.get(), random.get());
    const unique_ptr<TCOD_Dijkstra, decltype(&TCOD_dijkstra_delete)> dijkstra(
        TCOD_dijkstra_new(map.get(), 0), &TCOD_dijkstra_delete);
    TCOD_dijkstra_compute(dijkstra.get(), start.x, start.y);
    connected = connected && TCOD_dijkstra_get_distance(dijkstra.get(), exit.x, exit.y) > 0;
  }
  return connected;
}

std::vector<Row> measure_generator() {
  constexpr int kSeeds = 16;
  bool sound = true;
  const auto ours = [&sound] {
    for (int seed = 0; seed < kSeeds; ++seed) {
      sound = find_flaws(generate_dungeon(seed)).empty() && sound;
    }
  };
  const auto theirs = [&sound] {
    for (int seed = 0; seed < kSeeds; ++seed) sound = tcod_dungeon(seed) && sound;
  };
  const std::vector<double> seconds = seconds_per_call({ours, theirs});
  const double ratio = seconds[0] / seconds[1];
  return {
      {"Generate and check our 32 levels",
       fmt::format("{:.1f}x the time: {:.2f} ms beside {:.2f} ms for libtcod's BSP and Dijkstra{}",
                   ratio, seconds[0] / kSeeds * 1e3, seconds[1] / kSeeds * 1e3,
                   sound ? "" : ", BUT A LEVEL WAS FLAWED"),
       "at most 10x", sound && ratio <= 10}};
}

const Registration generator_rows("generator", measure_generator);

}  // namespace
}  // namespace undercroft::bench
