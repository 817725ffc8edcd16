// A braided maze: a tree of corridors, most of whose dead ends are then opened into loops.
#include "generator/themes/themes.h"

namespace undercroft::generator {
namespace {

Cell two_steps(Cell from, Direction direction) { return from + direction + direction; }

/// Whether a step keeps about the same distance from the middle.
bool goes_round(Cell from, Direction direction) {
  return distance(two_steps(from, direction), kMiddle) == distance(from, kMiddle);
}

/// A depth-first walk over `nodes`. One that circles makes a labyrinth of rings; the other kind
/// likes to keep straight on.
Bitboard grow_tree(Rng& rng, Bitboard nodes, bool circles) {
  constexpr int kHabit = 6;
  Bitboard passages = Bitboard::of(kMiddle);
  nodes.clear(kMiddle);
  std::vector<Cell> trail{kMiddle};
  Direction heading = Direction::North;
  while (!trail.empty()) {
    const Cell here = trail.back();
    std::array<Direction, kCardinals.size() * kHabit> ballots{};
    int cast = 0;
    for (const Direction direction : kCardinals) {
      if (!nodes.has(two_steps(here, direction))) continue;
      int votes = direction == heading ? 2 : 1;
      if (circles) votes = goes_round(here, direction) ? kHabit : 1;
      while (votes-- > 0) ballots[cast++] = direction;
    }
    if (cast == 0) {
      trail.pop_back();
      continue;
    }
    heading = ballots[rng.below(cast)];
    trail.push_back(two_steps(here, heading));
    nodes.clear(trail.back());
    passages.set(here + heading);
    passages.set(trail.back());
  }
  return passages;
}

void braid(Rng& rng, Bitboard& passages) {
  (passages - with_neighbours(passages, 2)).for_each([&](Cell dead_end) {
    const Direction direction = one_of(rng, kCardinals);
    if (passages.has(two_steps(dead_end, direction))) passages.set(dead_end + direction);
  });
}

}  // namespace

void lay_out_maze(Draft& draft, Rng& rng) {
  const bool circles = rng.percent(50);
  const Bitboard nodes = lattice(kSite, 2) & (circles ? disc(kMiddle, 16) : kInterior);
  Bitboard passages = grow_tree(rng, nodes, circles);
  braid(rng, passages);
  draft.paint(passages, CellKind::Floor);

  // Courts give the eye something to steer by.
  if (circles) {
    draft.paint(box(Rect::around(kMiddle, 2)), CellKind::Floor);
    draft.add(FixtureKind::Obelisk, kMiddle);
    draft.guard_spots.set(kMiddle + Direction::South);
    draft.prize_spots.set(kMiddle + Direction::North);
    return;
  }
  for (const FixtureKind landmark :
       {FixtureKind::Fountain, FixtureKind::Brazier, FixtureKind::Idol}) {
    const Cell court{odd_between(rng, 3, 25) + 1, odd_between(rng, 3, 25) + 1};
    draft.paint(box(Rect::around(court, 1)), CellKind::Floor);
    draft.add(landmark, court);
  }
}

}  // namespace undercroft::generator
