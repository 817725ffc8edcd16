#include "engine/world/paths.h"

#include <limits>

namespace undercroft {

DistanceMap distance_map(const Bitboard& open, const Bitboard& sources) {
  // Row y is at y + 1, between two empty rows, so that the flood needs no test for the edges.
  std::array<std::uint32_t, kSide + 2> unvisited{};
  std::ranges::copy((open - sources).rows, unvisited.begin() + 1);

  // An entry is steps * kCells + the cell's index. Each neighbour is written, and kept only if it
  // is new: a branch there would be a guess that the processor often gets wrong.
  std::array<std::uint32_t, kCells + 1> queue;
  std::size_t size = 0;
  sources.for_each([&](Cell cell) { queue[size++] = index_of(cell); });

  DistanceMap steps;
  steps.fill(kUnreached);
  for (std::size_t next = 0; next < size; ++next) {
    const std::uint32_t entry = queue[next];
    steps[entry % kCells] = static_cast<std::uint16_t>(entry / kCells);
    const std::uint32_t row = (entry % kCells / kSide) + 1;
    const std::uint32_t bit = 1U << (entry % kSide);
    const auto visit = [&](std::uint32_t& cells, std::uint32_t neighbour, int offset) {
      queue[size] = entry + kCells + offset;
      size += (cells & neighbour) != 0 ? 1 : 0;
      cells &= ~neighbour;
    };
    visit(unvisited[row - 1], bit, -kSide);
    visit(unvisited[row], bit >> 1, -1);
    visit(unvisited[row], bit << 1, 1);
    visit(unvisited[row + 1], bit, kSide);
  }
  return steps;
}

Cell nearest_cell(const Bitboard& wanted, Cell cell) {
  Cell nearest = cell;
  int least = std::numeric_limits<int>::max();
  wanted.for_each([&](Cell candidate) {
    const Cell gap = candidate - cell;
    if (const int squared = (gap.x * gap.x) + (gap.y * gap.y); squared < least) {
      least = squared;
      nearest = candidate;
    }
  });
  return nearest;
}

std::optional<std::vector<Place>> find_route(const Dungeon& dungeon, const Passable& passable,
                                             Place from, Place to) {
  if (!inside(from) || !inside(to)) return std::nullopt;
  struct Visit {
    Place place;
    std::size_t previous;
  };
  std::vector<Visit> visits{{from, 0}};
  Passable unvisited = passable;
  unvisited[from.level].clear(from.cell);

  for (std::size_t next = 0; next < visits.size(); ++next) {
    const Place here = visits[next].place;
    if (here == to) {
      std::vector<Place> route;
      for (std::size_t i = next; i != 0; i = visits[i].previous) route.push_back(visits[i].place);
      std::ranges::reverse(route);
      return route;
    }
    const auto visit = [&](Place place) {
      if (!inside(place) || !unvisited[place.level].has(place.cell)) return;
      unvisited[place.level].clear(place.cell);
      visits.push_back({place, next});
    };
    for (const Direction direction : kCardinals) visit({here.cell + direction, here.level});
    visit({here.cell, here.level + climb_of(dungeon.at(here))});
  }
  return std::nullopt;
}

}  // namespace undercroft
