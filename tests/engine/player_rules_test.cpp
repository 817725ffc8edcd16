// Movement, combat and items.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "engine/rules/combat.h"
#include "engine/rules/movement.h"
#include "tests/engine/random_terrain.h"
#include "tests/support/drawn_dungeon.h"

namespace undercroft {
namespace {

using test::drawn_dungeon;
using test::random_terrain;
using enum CellKind;

constexpr Angle kEast = 64;

Position centre_of(Cell cell) { return {point_of({.place = {cell, 0}}), 0}; }

/// Stops early at a fall.
Moved walk(const Terrain& terrain, Position from, Angle heading, int ticks,
           const Bitboard& monsters = {}) {
  Moved moved{.to = from};
  for (int tick = 0; tick < ticks && moved.levels_fallen == 0; ++tick) {
    moved = move_person(terrain, monsters, moved.to, offset_along(heading, kWalkPerTick));
  }
  return moved;
}

TEST(Angles, GoClockwiseFromNorthAndSurviveARoundTrip) {
  EXPECT_EQ(offset_along(0, 100), (Point{0, -100}));
  EXPECT_EQ(offset_along(kEast, 100), (Point{100, 0}));
  EXPECT_EQ(angle_between({5, 5}, {0, 10}), 160);
  for (int angle = 0; angle < 256; ++angle) {
    EXPECT_EQ(angle_between({}, offset_along(static_cast<Angle>(angle), kWalkPerTick)), angle);
  }
}

RC_GTEST_PROP(Walking, NeverEntersAWallAMonsterOrACrackNorExceedsItsSpeed, (std::uint64_t seed)) {
  Rng rng(seed);
  const Terrain terrain = random_terrain(rng, {Rock, Water, Door, Grate, Scree});
  Position at = centre_of(random_cell(rng, terrain[0].walk));
  const Bitboard monsters = random_terrain(rng, {Floor, Floor, Rock})[0].walk;
  const Bitboard blocking = ~monsters - Bitboard::of(at.place().cell);
  const Bitboard open = terrain[0].walk - blocking;
  Angle heading = 0;
  for (int tick = 0; tick < 500; ++tick) {
    if (rng.percent(20)) heading = static_cast<Angle>(rng.next());
    const Position next = walk(terrain, at, heading, 1, blocking).to;
    const Cell from = at.place().cell;
    const Cell to = next.place().cell;
    RC_ASSERT(next.point.x >= 0 && next.point.y >= 0 && open.has(to));
    RC_ASSERT(open.has({from.x, to.y}) || open.has({to.x, from.y}));
    const Point gone{next.point.x - at.point.x, next.point.y - at.point.y};
    RC_ASSERT((gone.x * gone.x) + (gone.y * gone.y) <= kWalkPerTick * kWalkPerTick);
    at = next;
  }
}

RC_GTEST_PROP(Walking, GetsToTheCentreOfAnyCellThatItMayStepTo, (std::uint64_t seed)) {
  Rng rng(seed);
  const Terrain terrain = random_terrain(rng, {Rock, Rock, Water, SlopeEast, Scree});
  Position at = centre_of(random_cell(rng, terrain[0].walk));
  for (int round = 0; round < 100; ++round) {
    at = walk(terrain, at, static_cast<Angle>(rng.next()), 2).to;
    const Cell to = at.place().cell + static_cast<Direction>(rng.below(8));
    if (!can_step(terrain[0].walk, at.place().cell, to)) continue;
    const Point goal = centre_of(to).point;
    for (int tick = 0; tick < 20; ++tick) {
      const Point left{goal.x - at.point.x, goal.y - at.point.y};
      const bool near = (left.x * left.x) + (left.y * left.y) <= kWalkPerTick * kWalkPerTick;
      const Point stride = offset_along(angle_between(at.point, goal), kWalkPerTick);
      at = move_person(terrain, {}, at, near ? left : stride).to;
    }
    RC_ASSERT(at.point == goal);
  }
}

TEST(Walking, TakesThreeTicksACellAndLongerOnlyAlongASlope) {
  const auto gone = [](const char* row) {
    return walk(Terrain(drawn_dungeon({{row}})), centre_of({0, 0}), kEast, 9).to.place().cell.x;
  };
  EXPECT_EQ(gone("......"), 3);
  EXPECT_EQ(gone("nnnnnn"), 3);
  EXPECT_EQ(gone("eeeeee"), 2);
  EXPECT_EQ(gone(",,,,,,"), 2);
}

TEST(Walking, SlidesAlongAWallWithoutOpeningItsDoors) {
  const Terrain terrain(drawn_dungeon({{"#+++++", "......"}}));
  const Moved moved = walk(terrain, centre_of({0, 1}), kEast - 12, 10);
  EXPECT_EQ(moved.to.place().cell, (Cell{3, 1}));
  EXPECT_FALSE(moved.door);
}

TEST(Walking, SlipsRoundACornerIntoAHallway) {
  const Terrain terrain(drawn_dungeon({{".###", "...."}}));
  const Position clipping{{Point::kPerCell / 2, Point::kPerCell + 50}, 0};
  EXPECT_EQ(walk(terrain, clipping, kEast, 9).to.place().cell, (Cell{3, 1}));
}

TEST(Walking, StopsAtAShutDoorAndNamesIt) {
  const Moved moved = walk(Terrain(drawn_dungeon({{".L."}})), centre_of({0, 0}), kEast, 6);
  EXPECT_EQ(moved.to.place().cell, (Cell{0, 0}));
  EXPECT_EQ(moved.door, (Cell{1, 0}));
}

TEST(Walking, MayLeaveAMonstersCell) {
  const Terrain terrain(drawn_dungeon({{"...."}}));
  const Bitboard monsters = Bitboard::of({0, 0}) | Bitboard::of({2, 0});
  EXPECT_EQ(walk(terrain, centre_of({0, 0}), kEast, 9, monsters).to.place().cell, (Cell{1, 0}));
}

TEST(Walking, FallsUntilThereIsAFloor) {
  const Terrain terrain(drawn_dungeon({{".:."}, {"#O#"}, {"#.#"}}));
  const Moved moved = walk(terrain, centre_of({0, 0}), kEast, 6);
  EXPECT_EQ(moved.levels_fallen, 2);
  EXPECT_EQ(moved.to.place(), (Place{{1, 0}, 2}));
}

TEST(Walking, DiagonalStepsTurnOnlyEastAndWestAside) {
  EXPECT_EQ(forced_direction(StepsNorthEast, Direction::East), Direction::NorthEast);
  EXPECT_EQ(forced_direction(StepsNorthEast, Direction::West), Direction::SouthWest);
  EXPECT_EQ(forced_direction(StepsSouthEast, Direction::East), Direction::SouthEast);
  EXPECT_EQ(forced_direction(StepsSouthEast, Direction::West), Direction::NorthWest);
  EXPECT_EQ(forced_direction(StepsSouthEast, Direction::North), Direction::North);
  EXPECT_EQ(forced_direction(Floor, Direction::East), Direction::East);
}

class Combat : public testing::Test {
 protected:
  static Stance at(int x, int y, int level = 0) {
    return {.place = {{x, y}, level}, .weapon = kEast};
  }
  static Monster attacker(MonsterKind kind, Pose pose, int x) {
    Monster monster{.kind = kind, .stance = at(x, 1)};
    monster.stance.pose = pose;
    return monster;
  }

  Terrain terrain_{drawn_dungeon({{".O..........", "......_.....", "............"}, {"...."}})};
};

TEST_F(Combat, ABowOutrangesTheSlingAndABladeReachesOneCell) {
  const Place from{{0, 1}, 0};
  EXPECT_TRUE(can_hit(terrain_, {}, Reach::Close, from, {{1, 2}, 0}));
  EXPECT_FALSE(can_hit(terrain_, {}, Reach::Close, from, {{2, 1}, 0}));
  EXPECT_FALSE(can_hit(terrain_, {}, Reach::Ranged, from, {{8, 1}, 0}));
  EXPECT_TRUE(can_hit(terrain_, {.bow = ItemKind::Bow}, Reach::Ranged, from, {{8, 1}, 0}));
}

TEST_F(Combat, AFreeShotHitsTheNearestInItsPathAndNothingAsideOrBehind) {
  const auto error = [&](const Stance& target) {
    return aim_error(terrain_, {}, Reach::Ranged, at(2, 1), 0, target);
  };
  ASSERT_TRUE(error(at(4, 1)) && error(at(6, 1)));
  EXPECT_LT(*error(at(4, 1)), *error(at(6, 1)));
  EXPECT_FALSE(error(at(4, 2)));
  EXPECT_FALSE(error(at(0, 1)));
}

TEST_F(Combat, AShotDownAShaftMustBeAimedDown) {
  EXPECT_TRUE(aim_error(terrain_, {}, Reach::Ranged, at(0, 0), -30, at(1, 0, 1)));
  EXPECT_FALSE(aim_error(terrain_, {}, Reach::Ranged, at(0, 0), 10, at(1, 0, 1)));
}

TEST_F(Combat, ABlowMissesWhoeverStepsBackOrBehind) {
  const Monster ogre = attacker(MonsterKind::Ogre, Pose::Strike, 2);
  EXPECT_GT(damage_from(terrain_, ogre, at(3, 1), {}), 0);
  EXPECT_EQ(damage_from(terrain_, ogre, at(4, 1), {}), 0);
  EXPECT_EQ(damage_from(terrain_, ogre, at(1, 1), {}), 0);
}

TEST_F(Combat, AnArrowMissesWhoeverStepsAside) {
  const Monster archer = attacker(MonsterKind::Archer, Pose::Shoot, 0);
  EXPECT_GT(damage_from(terrain_, archer, at(5, 1), {}), 0);
  EXPECT_EQ(damage_from(terrain_, archer, at(5, 2), {}), 0);
}

TEST_F(Combat, OnlyAProvokedMonsterHarmsSomeoneInASanctuary) {
  Monster wolf = attacker(MonsterKind::Wolf, Pose::Strike, 5);
  EXPECT_EQ(damage_from(terrain_, wolf, at(6, 1), {}), 0);
  wolf.provoked = true;
  EXPECT_GT(damage_from(terrain_, wolf, at(6, 1), {}), 0);
}

TEST_F(Combat, GearFromDeeperDownIsBetter) {
  using enum ItemKind;
  const Monster ogre = attacker(MonsterKind::Ogre, Pose::Strike, 2);
  const auto damage = [&](const Gear& gear) { return damage_from(terrain_, ogre, at(3, 1), gear); };
  Gear worse;
  for (const Gear& better :
       {Gear{Sword, Bow, Leather}, Gear{Axe, Crossbow, Mail}, Gear{Runeblade, Crossbow, Plate}}) {
    EXPECT_LT(damage(better), damage(worse));
    EXPECT_GT(blow_of(terrain_.rules(), better, Reach::Close).damage,
              blow_of(terrain_.rules(), worse, Reach::Close).damage);
    EXPECT_EQ(blow_of(terrain_.rules(), better, Reach::Ranged).damage >
                  blow_of(terrain_.rules(), worse, Reach::Ranged).damage,
              better.bow != worse.bow);
    worse = better;
  }
}

TEST(Loot, IsRicherInTheDeepAndNeverAKey) {
  const auto kinds_on = [](int level) {
    std::set<std::optional<ItemKind>> kinds;
    for (std::uint64_t tag = 1; tag < 500; ++tag) {
      kinds.insert(loot_of(*Ruleset(), Tag{tag}, MonsterKind::Kobold, level));
    }
    return kinds;
  };
  using enum ItemKind;
  EXPECT_EQ(kinds_on(0), (std::set<std::optional<ItemKind>>{std::nullopt, Potion, Gold}));
  EXPECT_EQ(kinds_on(30),
            (std::set<std::optional<ItemKind>>{std::nullopt, Potion, Elixir, Gold, Gem}));
}

}  // namespace
}  // namespace undercroft
