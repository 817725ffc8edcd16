// Plans that nobody built: caves, and a chasm with ledges and bridges.
#include "generator/themes/themes.h"

namespace undercroft::generator {
namespace {

using enum CellKind;

/// Winding hollows that fill about half of the level.
Bitboard hollows(Rng& rng) {
  Bitboard cells = noise(rng, 1);
  cells |= noise(rng, 4);
  return smoothed(cells & kInterior, 3) & kInterior;
}

/// A few rounded patches.
Bitboard patches(Rng& rng) {
  Bitboard cells = noise(rng, 1);
  cells -= noise(rng, 2);
  return smoothed(cells, 2);
}

/// Where the chasm is in each row, from its western to its eastern cell.
struct Span {
  int first;
  int last;
};

std::array<Span, kSide> meander(Rng& rng) {
  // In quarters of a cell, so that the course bends gently.
  int middle = 4 * rng.between(10, 21);
  int drift = rng.between(-3, 3);
  int reach = 9;
  std::array<Span, kSide> course{};
  for (int y = 0; y < kSide; ++y) {
    const int pull = (middle < 4 * 11 ? 1 : 0) - (middle > 4 * 20 ? 1 : 0);
    drift = std::clamp(drift + rng.between(-1, 1) + pull, -4, 4);
    middle = std::clamp(middle + drift, 4 * 8, 4 * 23);
    reach = std::clamp(reach + rng.between(-2, 2), 6, 13);
    const int tapered = std::min(reach, 3 + (3 * std::min(y, kSide - 1 - y)));
    course[y] = {(middle - tapered) / 4, (middle + tapered) / 4};
  }
  return course;
}

}  // namespace

void lay_out_caves(Draft& draft, Rng& rng) {
  const Bitboard cave = hollows(rng);
  draft.paint(cave, Floor);
  draft.paint((cave - core_of(cave)) & patches(rng), Scree);
  // Lakes lie in the widest parts, and keep a shore all round.
  const Bitboard deep = core_of(core_of(cave));
  Bitboard lakes;
  for (int i = 0; i < 3; ++i) {
    if (const auto spring = pick(rng, deep - lakes)) {
      lakes |= within_steps(Bitboard::of(*spring), deep, rng.between(2, 5)).spread();
    }
  }
  draft.paint(lakes, Water);
  const Bitboard stalagmites = (core_of(cave) - around(lakes)) & noise(rng, 5);
  draft.paint(stalagmites, Pillar);
}

void lay_out_chasm(Draft& draft, Rng& rng) {
  const Axes axes{rng.percent(50)};
  const std::array<Span, kSide> course = meander(rng);
  Bitboard rift;
  for (int y = 1; y < kSide - 1; ++y) {
    for (int x = course[y].first; x <= course[y].last; ++x) rift.set(axes(Cell{x, y}));
  }

  // Rock comes down to the brink in places, so the way along keeps changing banks.
  const Bitboard brink = around(rift);
  Bitboard ledges = brink.spread() | (hollows(rng) - around(around(brink)));
  ledges |= around(around(brink)) & patches(rng);
  std::vector<int> crossings;
  bool west = rng.percent(50);
  for (int y = rng.between(3, 5); y < kSide - 3; y += rng.between(7, 8)) {
    crossings.push_back(y);
    const int edge = west ? course[y].first : course[y].last;
    const Rect spur{edge - (west ? 6 : -1), y + 3, edge + (west ? -1 : 6), y + 4};
    if (rng.percent(55)) ledges -= box(axes(spur));
    west = !west;
  }
  draft.paint(ledges, Floor);
  draft.paint((ledges - brink) & patches(rng), Scree);
  draft.paint(rift, Chasm);

  for (const int y : crossings) {
    const Span span = course[y];
    draft.paint(box(axes(Rect{span.first, y, span.last, y})), Bridge);
    draft.set(axes(Cell{span.first - 1, y}), axes.swapped ? SlopeSouth : SlopeEast);
    draft.set(axes(Cell{span.last + 1, y}), axes.swapped ? SlopeNorth : SlopeWest);
    draft.add(FixtureKind::Brazier, axes(Cell{span.first - 1, y - 1}));
    draft.guard_spots.set(axes(Cell{span.last + 2, y}));
  }
  draft.fixed |= rift;
}

}  // namespace undercroft::generator
