// Plans with an axis or a centre: pillared halls, and the sanctum at the bottom of the dungeon.
#include "generator/themes/themes.h"

namespace undercroft::generator {
namespace {

using enum CellKind;

constexpr int kNaveHalfWidth = 4;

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

void build_nave(const Mirror& mirror, Rng& rng) {
  Draft& draft = mirror.draft;
  const Axes axes = mirror.axes;
  const int left = kMiddle.x - kNaveHalfWidth;
  draft.paint(
      rounded(axes(Rect{left, kBuildArea.top, kMiddle.x + kNaveHalfWidth, kBuildArea.bottom})),
      Floor);
  mirror.pillars({left + 1, 4, left + 1, 26});

  // A dais at each end, and between them a pool, a view of the level below, or a screen.
  mirror.fill({left + 2, 6, kMiddle.x, 6}, axes.swapped ? SlopeWest : SlopeNorth);
  mirror.fill({left + 2, 24, kMiddle.x, 24}, axes.swapped ? SlopeEast : SlopeSouth);
  draft.add(FixtureKind::Altar, axes(Cell{kMiddle.x, 3}));
  draft.add(FixtureKind::Idol, axes(Cell{kMiddle.x, 27}));
  draft.guard_spots.set(axes(Cell{kMiddle.x, 5}));
  draft.prize_spots.set(axes(Cell{kMiddle.x, 2}));
  const bool may_open = draft.depth + 2 < kLevels;
  if (rng.percent(65)) {
    mirror.fill({left + 3, 10, kMiddle.x, 20}, may_open && rng.percent(50) ? Shaft : Water);
    mirror.fill({left + 3, kMiddle.y, kMiddle.x, kMiddle.y}, Bridge);
  } else {
    const int screen = odd_between(rng, 11, 17) + 1;
    mirror.fill({left, screen, kMiddle.x, screen}, Grate);
    mirror.pillars({left + 1, screen, kMiddle.x, screen});
  }
}

/// A dome over the middle of the nave, on a ring of pillars.
void build_rotunda(Draft& draft, Rng& rng) {
  draft.demolish(disc(kMiddle, 8));
  draft.paint(around(disc(kMiddle, 7)) - box(Rect{0, 14, kSide, 16}) - box(Rect{14, 0, 16, kSide}),
              Rock);
  draft.paint(disc(kMiddle, 7), Floor);
  for (const Cell pillar : {Cell{2, 5}, Cell{5, 2}, Cell{4, 4}}) {
    for (const Cell quarter : {Cell{1, 1}, Cell{1, -1}, Cell{-1, 1}, Cell{-1, -1}}) {
      draft.set(kMiddle + Cell{pillar.x * quarter.x, pillar.y * quarter.y}, Pillar);
    }
  }
  draft.paint(disc(kMiddle, 3), draft.depth + 2 < kLevels && rng.percent(50) ? Shaft : Water);
  draft.paint(box(Axes{rng.percent(50)}(Rect{12, kMiddle.y, 18, kMiddle.y})), Bridge);
  draft.paint(disc(kMiddle, 1), Bridge);
  draft.add(FixtureKind::Brazier, kMiddle);
  draft.fixed |= disc(kMiddle, 4);
}

/// The cell that far from the middle.
Cell out_from_middle(Direction direction, int steps) {
  const Cell step = offset_of(direction);
  return kMiddle + Cell{step.x * steps, step.y * steps};
}

}  // namespace

void lay_out_halls(Draft& draft, Rng& rng) {
  const Mirror mirror{draft, {rng.percent(50)}};
  const int wall = kMiddle.x - kNaveHalfWidth - 1;
  build_nave(mirror, rng);

  std::optional<int> hall_before;
  for (int top = odd_between(rng, 1, 3); top + 4 <= kBuildArea.bottom;) {
    const int bottom = std::min(top + odd_between(rng, 5, 9) - 1, kBuildArea.bottom);
    const Rect hall{odd_between(rng, 1, 3), top, wall - 1 - (rng.percent(30) ? 2 : 0), bottom};
    build_side_hall(mirror, rng, hall);
    const int gate = std::clamp(hall.centre().y | 1, 3, 27);
    if (!hall_before || rng.percent(75)) mirror.fill({hall.right + 1, gate, wall, gate}, Floor);
    if (hall_before) mirror.fill({5, *hall_before + 1, 5, top - 1}, Floor);
    hall_before = bottom;
    top = bottom + 1 + odd_between(rng, 1, 3);
  }
  if (rng.percent(40)) build_rotunda(draft, rng);
  draft.fixed |= draft.fall();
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
    draft.paint(Bitboard::of(out_from_middle(corner, 7)).spread() - around(precinct), Pillar);
    draft.add(FixtureKind::Crystal, out_from_middle(corner, 10));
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
    draft.add(FixtureKind::Tomb, out_from_middle(corner, 14));
  }
  for (const int steps : {6, 7}) draft.set(out_from_middle(front, steps), Bridge);
  draft.level.exit = kMiddle;
  draft.set(kMiddle, Goal);
  draft.add(draft.rules.dungeon.guardian, out_from_middle(front, 1));
  draft.add(draft.rules.dungeon.prize, out_from_middle(turned(front, 4), 2));
}

}  // namespace undercroft::generator
