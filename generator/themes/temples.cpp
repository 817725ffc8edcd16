// Plans with an axis or a centre: pillared halls, and the sanctum at the bottom of the dungeon.
#include "generator/themes/themes.h"

namespace undercroft::generator {
namespace {

using enum CellKind;

/// Draws on both sides of the nave at once.
struct Mirror {
  Draft& draft;
  Axes axes;

  [[nodiscard]] std::array<Rect, 2> both(Rect west) const {
    const int across = 2 * kMiddle.x;
    return {axes(west), axes(Rect{across - west.right, west.top, across - west.left, west.bottom})};
  }
  void fill(Rect west, CellKind kind) const {
    for (const Rect rect : both(west)) draft.paint(box(rect), kind);
  }
  void pillars(Rect west) const {
    for (const Rect rect : both(west)) draft.paint(lattice(rect, 2), Pillar);
  }
};

void build_side_hall(const Mirror& mirror, Rng& rng, Rect hall) {
  const Rect inner = hall.grown(-1);
  const int design = rng.below(3);
  if (design == 0) {
    for (const Rect rect : mirror.both(hall)) {
      mirror.draft.paint(rounded(rect), Floor);
      const Rect ring = rect.grown(-1);
      mirror.draft.paint((lattice(ring, 2) - box(ring.grown(-1))) & core_of(rounded(rect)), Pillar);
      mirror.draft.add(FixtureKind::Brazier, rect.centre());
    }
    return;
  }
  mirror.fill(hall, Floor);
  mirror.pillars(inner);
  if (design == 1 && hall.width() >= 7 && hall.height() >= 7) {
    mirror.fill(inner.grown(-1), Water);
  }
}

void build_nave(const Mirror& mirror, Rng& rng, int half_width) {
  Draft& draft = mirror.draft;
  const Axes axes = mirror.axes;
  const int left = kMiddle.x - half_width;
  draft.paint(rounded(axes(Rect{left, kSite.top, kMiddle.x + half_width, kSite.bottom})), Floor);
  mirror.pillars({left + 1, 4, left + 1, 26});

  // A dais at each end, and between them a pool or a screen that sends one round by the aisles.
  mirror.fill({left + 2, 6, kMiddle.x, 6}, axes.swapped ? SlopeWest : SlopeNorth);
  mirror.fill({left + 2, 24, kMiddle.x, 24}, axes.swapped ? SlopeEast : SlopeSouth);
  draft.add(FixtureKind::Altar, axes(Cell{kMiddle.x, 3}));
  draft.add(FixtureKind::Idol, axes(Cell{kMiddle.x, 27}));
  draft.guard_spots.set(axes(Cell{kMiddle.x, 5}));
  draft.prize_spots.set(axes(Cell{kMiddle.x, 2}));
  if (rng.percent(50)) {
    mirror.fill({left + 3, 11, kMiddle.x, 19}, Water);
  } else {
    const int screen = odd_between(rng, 11, 17) + 1;
    mirror.fill({left, screen, kMiddle.x, screen}, Grate);
    mirror.pillars({left + 1, screen, kMiddle.x, screen});
  }
}

/// The cell that far from the middle.
Cell out_from_middle(Direction direction, int steps) {
  const Cell step = offset_of(direction);
  return kMiddle + Cell{step.x * steps, step.y * steps};
}

}  // namespace

void lay_out_halls(Draft& draft, Rng& rng) {
  const Mirror mirror{draft, {rng.percent(50)}};
  const int half_width = 4;
  const int wall = kMiddle.x - half_width - 1;
  build_nave(mirror, rng, half_width);

  std::optional<int> hall_before;
  for (int top = odd_between(rng, 1, 3); top + 4 <= kSite.bottom;) {
    const int bottom = std::min(top + odd_between(rng, 5, 9) - 1, kSite.bottom);
    const Rect hall{odd_between(rng, 1, 3), top, wall - 1 - (rng.percent(30) ? 2 : 0), bottom};
    build_side_hall(mirror, rng, hall);
    const int gate = std::clamp(hall.centre().y | 1, 3, 27);
    if (!hall_before || rng.percent(75)) mirror.fill({hall.right + 1, gate, wall, gate}, Floor);
    if (hall_before) mirror.fill({5, *hall_before + 1, 5, top - 1}, Floor);
    hall_before = bottom;
    top = bottom + 1 + odd_between(rng, 1, 3);
  }
}

void lay_out_sanctum(Draft& draft, Rng& rng) {
  // From the outside in: an ambulatory, a wall, a ring of chapels, a wall, a moat and the temple.
  const Bitboard precinct = disc(kMiddle, 7);
  const Bitboard cloister = disc(kMiddle, 11);
  draft.paint(disc(kMiddle, 14) - around(cloister), Floor);
  draft.paint(cloister - around(precinct), Floor);
  draft.paint(precinct, Water);
  draft.paint(disc(kMiddle, 5), Floor);
  draft.fixed |= around(precinct);

  // The one bridge faces away from the stairs, and no outer gate faces the bridge.
  const Cell from = draft.level.start - kMiddle;
  Direction front = from.y < 0 ? Direction::South : Direction::North;
  if (rng.percent(50)) front = from.x < 0 ? Direction::East : Direction::West;
  for (const Direction side : kCardinals) {
    const Direction corner = turned(side, 1);
    draft.set(out_from_middle(side, 8), side == front ? Door : Grate);
    if (side != front) draft.set(out_from_middle(side, 12), Door);
    draft.add(FixtureKind::Brazier, out_from_middle(corner, 2));
    draft.add(FixtureKind::Idol, out_from_middle(side, 10));
    draft.set(out_from_middle(corner, 7), Pillar);
    for (const int eighths : {-2, 2}) {
      const Cell aside = offset_of(turned(side, eighths));
      draft.set(out_from_middle(side, 4) + aside + aside, Pillar);
    }

    // A treasury fills each corner of the level.
    const Cell treasury = out_from_middle(corner, 13);
    const Bitboard room = box(Rect::around(treasury, 1));
    draft.paint(around(room), Rock);
    draft.paint(room, Floor);
    draft.prize_spots.set(treasury);
    draft.guard_spots.set(out_from_middle(corner, 12));
  }
  for (const int steps : {6, 7}) draft.set(out_from_middle(front, steps), Bridge);
  draft.level.exit = kMiddle;
  draft.set(kMiddle, Goal);
  draft.add(MonsterKind::Guardian, out_from_middle(front, 1));
  draft.add(ItemKind::Crown, out_from_middle(turned(front, 4), 2));
}

}  // namespace undercroft::generator
