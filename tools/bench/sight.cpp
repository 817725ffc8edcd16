// Our field of view beside the fastest of libtcod's that is symmetric on the same levels. Both have
// no limit of range, and include the walls.
#include "engine/world/sight.h"

#include <fmt/format.h>

#include "tools/bench/bench.h"
#include "tools/bench/tcod_levels.h"

namespace undercroft::bench {
namespace {

/// In the order of TCOD_fov_algorithm_t.
constexpr std::array<const char*, NB_FOV_ALGORITHMS> kAlgorithms{
    "basic",        "diamond",      "shadow",       "permissive 0",        "permissive 1",
    "permissive 2", "permissive 3", "permissive 4", "permissive 5",        "permissive 6",
    "permissive 7", "permissive 8", "restrictive",  "symmetric shadowcast"};

/// An algorithm counts as symmetric if at most one sighting in this many is one-sided, which
/// gives libtcod the benefit of the doubt.
constexpr long kSightingsPerFault = 100;

void look(const TcodLevel& level, Cell eye, int algorithm) {
  TCOD_map_compute_fov(level.map.get(), eye.x, eye.y, 0, true,
                       static_cast<TCOD_fov_algorithm_t>(algorithm));
}

struct Sightings {
  long all = 0;
  long one_sided = 0;
};

Sightings count_sightings(const std::vector<TcodLevel>& levels, int algorithm) {
  Sightings sightings;
  for (const TcodLevel& level : levels) {
    const Bitboard& clear = level.boards.sight;
    std::vector<Bitboard> seen_from(kCells);
    clear.for_each([&](Cell eye) {
      look(level, eye, algorithm);
      clear.for_each([&](Cell cell) {
        if (level.map->cells[index_of(cell)].fov) seen_from[index_of(eye)].set(cell);
      });
    });
    clear.for_each([&](Cell eye) {
      seen_from[index_of(eye)].for_each([&](Cell cell) {
        ++sightings.all;
        if (!seen_from[index_of(cell)].has(eye)) ++sightings.one_sided;
      });
    });
  }
  return sightings;
}

std::vector<Row> measure_sight() {
  const std::vector<TcodLevel> levels = tcod_levels();
  const auto from_every_spot = [&levels](const auto& job) {
    return [&levels, job] {
      for (const TcodLevel& level : levels) {
        for (const Cell eye : level.spots) job(level, eye);
      }
    };
  };
  volatile bool used = false;
  std::vector<std::function<void()>> jobs{from_every_spot([&](const TcodLevel& level, Cell eye) {
    used = field_of_view(level.boards.sight, eye).has(level.spots[0]);
  })};
  std::vector<std::string> rivals{""};
  for (int algorithm = 0; algorithm < NB_FOV_ALGORITHMS; ++algorithm) {
    const Sightings sightings = count_sightings(levels, algorithm);
    if (sightings.one_sided * kSightingsPerFault > sightings.all) continue;
    rivals.push_back(fmt::format("{} ({:.2f}% of its sightings one-sided)", kAlgorithms[algorithm],
                                 100.0 * sightings.one_sided / sightings.all));
    jobs.emplace_back(from_every_spot([&used, algorithm](const TcodLevel& level, Cell eye) {
      look(level, eye, algorithm);
      used = level.map->cells[index_of(level.spots[0])].fov;
    }));
  }

  double views = 0;
  for (const TcodLevel& level : levels) views += level.spots.size();
  const std::vector<double> seconds = seconds_per_call(jobs);
  const auto fastest = std::min_element(seconds.begin() + 1, seconds.end());
  const double ratio = *fastest / seconds[0];
  return {{"Sight on our levels",
           fmt::format("{:.1f}x as fast: {:.0f} ns beside {:.0f} ns for libtcod's {}", ratio,
                       seconds[0] / views * 1e9, *fastest / views * 1e9,
                       rivals[fastest - seconds.begin()]),
           "at least 2x", ratio >= 2}};
}

const Registration sight_rows("sight", measure_sight);

}  // namespace
}  // namespace undercroft::bench
