// What a level holds: items, monsters and scenery. Danger and reward rise with depth.
#include "generator/passes/passes.h"
#include "generator/themes/themes.h"

namespace undercroft::generator {
namespace {

using enum CellKind;

/// A piece of gear lies on every `interval`-th level from `first`, until a party has one each.
struct GearRun {
  ItemKind kind;
  int first;
  int interval;
};
constexpr int kGearCopies = 4;
constexpr auto kGearRuns = std::to_array<GearRun>({
    {ItemKind::Sword, 0, 1},
    {ItemKind::Leather, 1, 1},
    {ItemKind::Bow, 2, 2},
    {ItemKind::Axe, 7, 2},
    {ItemKind::Mail, 10, 2},
    {ItemKind::Crossbow, 15, 2},
    {ItemKind::Runeblade, 20, 2},
    {ItemKind::Plate, 21, 2},
});

/// The levels on which a kind of monster is born. It is most common midway between them.
struct Habitat {
  MonsterKind kind;
  int first;
  int last;
};
constexpr auto kHabitats = std::to_array<Habitat>({
    {MonsterKind::Rat, 0, 11},
    {MonsterKind::Beetle, 0, 15},
    {MonsterKind::Bat, 1, 23},
    {MonsterKind::Kobold, 2, 21},
    {MonsterKind::Skeleton, 4, 31},
    {MonsterKind::Archer, 6, 35},
    {MonsterKind::Spider, 9, 37},
    {MonsterKind::Wolf, 12, 41},
    {MonsterKind::Ogre, 16, 45},
    {MonsterKind::Wraith, 21, 47},
});

/// One entry for each chance that a kind has of being drawn, from the weakest kind up.
std::vector<MonsterKind> monster_lottery(const Draft& draft) {
  std::vector<MonsterKind> tickets;
  for (const Habitat& habitat : kHabitats) {
    const int inside_by = std::min(draft.depth - habitat.first, habitat.last - draft.depth);
    if (inside_by < 0) continue;
    const int chances = 2 + std::min(inside_by, 3);
    const bool native = habitat.kind == style_of(draft.level.theme).native;
    tickets.insert(tickets.end(), native ? 2 * chances : chances, habitat.kind);
  }
  return tickets;
}

ItemKind treasure(const Draft& draft, Rng& rng, int luck) {
  const int roll = rng.below(100) + (2 * draft.depth) + luck;
  if (roll >= 175) return ItemKind::Crown;
  return roll >= 100 ? ItemKind::Gem : ItemKind::Gold;
}

/// What a party needs from this level, the best first.
std::vector<ItemKind> supplies(const Draft& draft, Rng& rng) {
  std::vector<ItemKind> items;
  for (const GearRun& run : kGearRuns) {
    const int since = draft.depth - run.first;
    if (since >= 0 && since % run.interval == 0 && since / run.interval < kGearCopies) {
      items.push_back(run.kind);
    }
  }
  if (draft.depth >= 6 && rng.percent(20 + draft.depth)) items.push_back(ItemKind::Elixir);
  items.insert(items.end(), 2, ItemKind::Potion);
  return items;
}

Bitboard dead_ends(const Draft& draft) { return draft.walk() - with_neighbours(draft.walk(), 2); }

/// Dead ends that take a walk to reach, unlike a niche in a wall.
Bitboard blind_alleys(const Draft& draft) {
  const Bitboard corridors = draft.walk() - with_neighbours(draft.walk(), 3) - roomy(draft.walk());
  return dead_ends(draft) & with_neighbours(corridors, 1);
}

/// Up to `most` fixtures on `sites`, none within `spacing` of another.
template <typename KindOf>
void scatter(Draft& draft, Rng& rng, Bitboard sites, int most, int spacing, const KindOf& kind_of) {
  sites &= draft.vacant();
  for (int i = 0; i < most; ++i) {
    const auto cell = pick(rng, sites);
    if (!cell) return;
    draft.add(kind_of(i), *cell);
    sites -= box(Rect::around(*cell, spacing));
  }
}

}  // namespace

void place_items(Draft& draft, Rng& rng) {
  const Bitboard open = draft.in_the_open();
  if (draft.depth == 0) {
    const Bitboard near = within_steps(Bitboard::of(draft.level.start), open, 3);
    for (const ItemKind kind : {ItemKind::Potion, ItemKind::Gold, ItemKind::Gold}) {
      if (const auto cell = pick(rng, near & draft.vacant())) draft.add(kind, *cell);
    }
  }
  const Bitboard alleys = blind_alleys(draft);
  const Bitboard by_walls = draft.walk() - with_neighbours(draft.walk(), 3);
  for (const ItemKind kind : supplies(draft, rng)) {
    for (const Bitboard& sites : {draft.prize_spots, alleys, by_walls, open}) {
      const auto cell = pick(rng, sites & open & draft.vacant());
      if (!cell) continue;
      draft.add(kind, *cell);
      break;
    }
  }
  const auto heap = [&](const Bitboard& sites, int luck) {
    (sites & draft.vacant()).for_each([&](Cell cell) {
      draft.add(treasure(draft, rng, luck), cell);
    });
  };
  heap(draft.prize_spots, 40);
  heap(alleys, 0);
  for (int loose = 2 + (draft.depth / 16); loose > 0; --loose) {
    if (const auto cell = pick(rng, by_walls & draft.vacant())) heap(Bitboard::of(*cell), 0);
  }
}

void place_monsters(Draft& draft, Rng& rng) {
  constexpr int kSafeCells = 7;
  constexpr int kSafeStepsInView = 13;
  const Cell start = draft.level.start;
  const Bitboard unsafe =
      box(Rect::around(start, kSafeCells)) |
      within_steps(Bitboard::of(start), ~draft.solid() - draft.of(Door), kSafeStepsInView);
  const Bitboard lairs = draft.vacant() - unsafe;
  const Bitboard roaming = lairs & draft.in_the_open();
  const std::vector<MonsterKind> tickets = monster_lottery(draft);
  const int wanted = 10 + (draft.depth * 9 / (kLevels - 1)) + rng.below(3);

  Bitboard crowded;
  while (std::ssize(draft.level.monsters) < wanted) {
    MonsterKind kind = one_of(rng, tickets);
    std::optional<Cell> cell = pick(rng, (lairs & draft.guard_spots) - draft.taken);
    // A guard is the stronger of two.
    if (cell) kind = std::max(kind, one_of(rng, tickets));
    if (!cell) cell = pick(rng, roaming - crowded);
    if (!cell) cell = pick(rng, roaming - draft.taken);
    if (!cell) return;
    draft.add(kind, *cell);
    crowded |= box(Rect::around(*cell, 2));
  }
}

void furnish(Draft& draft, Rng& rng) {
  const Style& style = style_of(draft.level.theme);
  // Later digging may have taken the wall from behind a torch, or the floor from under a barrel.
  std::erase_if(draft.level.fixtures, [&](const Fixture& fixture) {
    return !draft.walk().has(fixture.cell) ||
           (traits(fixture.kind).on_wall && draft.level.at(fixture.cell + fixture.side) != Rock);
  });

  // No two junctions in a row look alike.
  std::array landmarks{FixtureKind::Obelisk, FixtureKind::Idol, FixtureKind::Fountain,
                       FixtureKind::Brazier};
  shuffle(rng, landmarks);
  const Bitboard through = draft.walk() - dead_ends(draft);
  const Bitboard junctions = with_neighbours(through, 3) - roomy(draft.walk());
  scatter(draft, rng, junctions, std::ssize(landmarks), 6, [&](int i) { return landmarks[i]; });

  const Bitboard by_wall = with_neighbours(draft.of(Rock), 1) & draft.walk();
  for (const Cell stairs : {draft.level.start, draft.level.exit}) {
    const Bitboard beside = box(Rect::around(stairs, 1)) - Bitboard::of(stairs) - draft.taken;
    const Bitboard ground = beside & (draft.vacant() | draft.of(Sanctuary));
    if (const auto cell = pick(rng, ground & by_wall)) {
      draft.add(FixtureKind::Torch, *cell);
    } else if (const auto open_cell = pick(rng, ground)) {
      draft.add(FixtureKind::Brazier, *open_cell);
    }
  }
  Bitboard lit;
  for (const Fixture& fixture : draft.level.fixtures) {
    if (traits(fixture.kind).light_radius > 0) lit |= box(Rect::around(fixture.cell, 3));
  }
  scatter(draft, rng, by_wall - lit - dead_ends(draft), kCells, style.light_spacing,
          [&](int) { return style.light; });

  const Bitboard corners =
      draft.walk() - with_neighbours(draft.walk(), 3) - between(draft.walk(), ~draft.walk());
  const bool graves = draft.level.theme == Theme::Catacombs;
  scatter(draft, rng, graves ? dead_ends(draft) : corners, graves ? 18 : 6, 2,
          [&](int i) { return style.clutter[i % 3 / 2]; });
}

}  // namespace undercroft::generator
