#include "engine/world/light.h"

#include "engine/world/sight.h"

namespace undercroft {
namespace {

/// Light is summed in finer steps than it is told in, so that faint sources add up too.
constexpr int kShadesPerStep = 16;
using Glow = std::array<int, kCells>;

void add_source(Glow& glow, const Bitboard& clear, Cell source, int radius) {
  const int peak = std::min(radius + 2, kBrightest) * kShadesPerStep;
  const int dark = (radius + 1) * (radius + 1);
  field_of_view(clear, source).for_each([&](Cell cell) {
    const Cell gap = cell - source;
    const int left = dark - (gap.x * gap.x) - (gap.y * gap.y);
    if (left > radius) glow[index_of(cell)] += std::max(1, peak * left * left / (dark * dark));
  });
}

/// What falls through the `openings` of a level that is lit by `above`: a pool under each, with a
/// dimmer rim.
Glow spill(const Glow& above, const Bitboard& openings) {
  Glow below{};
  const auto brighten = [&below](Cell cell, int shade) {
    if (inside(cell)) below[index_of(cell)] = std::max(below[index_of(cell)], shade);
  };
  openings.for_each([&](Cell opening) {
    const int shade = std::min(above[index_of(opening)], kBrightest * kShadesPerStep);
    brighten(opening, shade * 2 / 3);
    for (const Direction side : kCardinals) brighten(opening + side, shade / 3);
  });
  return below;
}

}  // namespace

LightMap light_map(const Terrain& terrain, int level, std::span<const Place> carried) {
  Glow glow{};
  const int top = std::countr_zero(terrain.levels_in_view(level));
  for (int lit = top; lit <= level; ++lit) {
    if (lit > top) glow = spill(glow, terrain[lit - 1].fall);
    for (const Fixture& fixture : terrain.dungeon().levels[lit].fixtures) {
      const int radius = traits(fixture.kind).light_radius;
      if (radius > 0) add_source(glow, terrain[lit].sight, fixture.cell, radius);
    }
    for (const Place torch : carried) {
      if (torch.level == lit) add_source(glow, terrain[lit].sight, torch.cell, kCarriedTorchRadius);
    }
  }
  LightMap light{};
  for (int i = 0; i < kCells; ++i) {
    light[i] = static_cast<std::uint8_t>(
        std::min((glow[i] + kShadesPerStep - 1) / kShadesPerStep, kBrightest));
  }
  return light;
}

Bitboard visible_cells(const Terrain& terrain, Place eye, const LightMap& light) {
  const Bitboard& clear = terrain[eye.level].sight;
  Bitboard lit;
  field_of_view(clear, eye.cell).for_each([&](Cell cell) {
    if (light[index_of(cell)] > 0) lit.set(cell);
  });
  // A wall with no lit ground near it on this side is lit from behind, and shows nothing.
  return lit & (lit & clear).spread().spread();
}

}  // namespace undercroft
