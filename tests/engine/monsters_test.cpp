#include "engine/rules/monsters.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "engine/rules/combat.h"
#include "engine/rules/movement.h"
#include "tests/engine/random_terrain.h"
#include "tests/support/drawn_dungeon.h"

namespace undercroft {
namespace {

using enum MonsterKind;

bool is_attack(Pose pose) { return pose == Pose::Strike || pose == Pose::Shoot; }

/// Level 0 of a dungeon, with players who stand still.
struct Arena {
  explicit Arena(Terrain ground) : terrain(std::move(ground)) {}
  explicit Arena(const test::Drawing& drawing) : terrain(test::drawn_dungeon({drawing})) {}

  void add(MonsterKind kind, Cell cell) {
    monsters.push_back({.kind = kind, .home = cell, .stance = {.place = {cell, 0}}, .mine = true});
  }
  void add_player(Cell cell) { players.push_back({.place = {cell, 0}}); }
  [[nodiscard]] Cell cell(int monster = 0) const { return monsters[monster].stance.place.cell; }

  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      const std::vector<Monster> before = monsters;
      std::vector<Prey> prey;
      for (const Stance& player : players) prey.push_back({player});
      run_monsters(terrain, 0, monsters, prey, peaceful, rng);
      for (std::size_t i = 0; i < monsters.size(); ++i) {
        const Pose pose = monsters[i].stance.pose;
        poses.insert(pose);
        visited.set(monsters[i].stance.place.cell);
        if (!is_attack(pose) || before[i].stance.pose == pose) continue;
        for (const Stance& player : players)
          damage += damage_from(terrain, monsters[i], player, {});
      }
    }
  }

  Terrain terrain;
  std::vector<Monster> monsters;
  std::vector<Stance> players;
  bool peaceful = false;
  Rng rng{1};

  int damage = 0;
  Bitboard visited;
  std::set<Pose> poses;
};

test::Drawing hall() {
  test::Drawing rows(9, "#....................#");
  rows.front() = rows.back() = "#";
  return rows;
}

Arena random_arena(Rng& rng) {
  using enum CellKind;
  Arena arena(test::random_terrain(rng, {Rock, Rock, Water, Door, Grate, Chasm, Sanctuary}));
  const Bitboard ground = arena.terrain[0].walk - arena.terrain[0].sanctuary;
  for (int i = 0; i < 4; ++i) arena.add_player(random_cell(rng, arena.terrain[0].walk));
  for (std::size_t i = 0; i < 3 * kStandardMonsters.size(); ++i) {
    arena.add(static_cast<MonsterKind>(i / 3), random_cell(rng, ground));
    arena.monsters.back().provoked = rng.percent(30);
  }
  return arena;
}

RC_GTEST_PROP(Monsters, MoveAPlaceAtATimeOverTheirOwnGroundAndIntoNobody, (std::uint64_t seed)) {
  Rng rng(seed);
  Arena arena = random_arena(rng);
  const LevelBoards& boards = arena.terrain[0];
  for (int tick = 0; tick < 100; ++tick) {
    for (Monster& monster : arena.monsters) {
      if (!rng.percent(3)) continue;
      monster.mine = !monster.mine;
      monster.mind = {};
    }
    const std::vector<Monster> before = arena.monsters;
    arena.run(1);
    for (std::size_t i = 0; i < before.size(); ++i) {
      const Monster& monster = arena.monsters[i];
      RC_ASSERT(monster.mine || monster.stance == before[i].stance);
      const Point from = point_of(before[i].stance);
      const Point to = point_of(monster.stance);
      RC_ASSERT(distance({from.x, from.y}, {to.x, to.y}) <= kWalkPerTick);

      const Place place = monster.stance.place;
      if (place == before[i].stance.place) continue;
      RC_ASSERT((arena.terrain.rules().of(monster.kind).flies ? boards.fly : boards.walk)
                    .has(place.cell));
      RC_ASSERT(monster.provoked || !boards.sanctuary.has(place.cell));
      RC_ASSERT(std::ranges::count(arena.players, place, &Stance::place) == 0);
      const auto shares = [&](const Monster& other) { return other.stance.place == place; };
      RC_ASSERT(std::ranges::count_if(arena.monsters, shares) == 1);
    }
  }
}

RC_GTEST_PROP(Monsters, WindUpFullyAndHoldAnAttackThroughHandOvers, (std::uint64_t seed)) {
  Rng rng(seed);
  Arena arena = random_arena(rng);
  std::vector<int> ticks_in_pose(arena.monsters.size());
  for (int tick = 0; tick < 150; ++tick) {
    const std::vector<Monster> before = arena.monsters;
    arena.run(1);
    for (std::size_t i = 0; i < before.size(); ++i) {
      const Stance& was = before[i].stance;
      const Stance& is = arena.monsters[i].stance;
      ++ticks_in_pose[i];
      if (rng.percent(5)) arena.monsters[i].mind = {};
      if (was.pose == Pose::WindUp) RC_ASSERT(is.weapon == was.weapon && is.place == was.place);
      if (is.pose == was.pose) continue;
      RC_ASSERT(is_attack(is.pose) == (was.pose == Pose::WindUp));
      if (is_attack(is.pose))
        RC_ASSERT(ticks_in_pose[i] >= arena.terrain.rules().of(before[i].kind).wind_up_ticks);
      if (is_attack(was.pose)) RC_ASSERT(ticks_in_pose[i] >= kAttackTicks);
      ticks_in_pose[i] = 0;
    }
  }
}

class EveryMonster : public testing::TestWithParam<std::string_view> {
 protected:
  static MonsterKind kind() { return *kind_named<MonsterKind>(kStandardMonsters, GetParam()); }
};
INSTANTIATE_TEST_SUITE_P(Kinds, EveryMonster, testing::ValuesIn(kStandardMonsters),
                         [](const auto& named) { return std::string(named.param); });

TEST_P(EveryMonster, MovesAboutWhenAlone) {
  Arena arena(hall());
  arena.add(kind(), {10, 4});
  arena.run(100);
  EXPECT_GE(arena.visited.count(), 3);
}

TEST_P(EveryMonster, HarmsAPlayerWhoCornersItUnlessTheWorldIsPeaceful) {
  for (const bool peaceful : {false, true}) {
    Arena arena({"#..#"});
    arena.peaceful = peaceful;
    arena.add(kind(), {1, 0});
    arena.add_player({2, 0});
    arena.run(30);
    EXPECT_EQ(arena.damage > 0, !peaceful);
    EXPECT_EQ(arena.poses.contains(Pose::WindUp), !peaceful);
  }
}

TEST_P(EveryMonster, LeavesAPlayerOnTheStartAlone) {
  Arena arena({"....", ".@..", "...."});
  arena.add(kind(), {2, 1});
  arena.add_player({1, 1});
  arena.run(200);
  EXPECT_FALSE(arena.poses.contains(Pose::WindUp));
}

TEST_P(EveryMonster, MovesOffASharedSpawnCellAndLeavesASanctuary) {
  Arena arena({".......", "..___..", "..___..", "..___..", "......."});
  for (int i = 0; i < 3; ++i) arena.add(kind(), {3, 2});
  arena.run(600);
  EXPECT_EQ((std::set{arena.cell(0), arena.cell(1), arena.cell(2)}).size(), 3U);
  for (int i = 0; i < 3; ++i) EXPECT_FALSE(arena.terrain[0].sanctuary.has(arena.cell(i)));
}

TEST(Monsters, AProvokedOneFollowsIntoASanctuary) {
  Arena arena({"#...____"});
  arena.add(Skeleton, {1, 0});
  arena.monsters[0].provoked = true;
  arena.add_player({7, 0});
  arena.run(60);
  EXPECT_EQ(arena.cell(), (Cell{6, 0}));
  EXPECT_GT(arena.damage, 0);
}

TEST(Monsters, ABeetleGoesRoundARoomAlongItsWall) {
  Arena arena(hall());
  arena.add(Beetle, {1, 4});
  arena.run(600);
  EXPECT_EQ(arena.visited.count(), (2 * 20) + (2 * 5));
  EXPECT_FALSE(arena.visited.has({2, 2}));
}

TEST(Monsters, FlyersCrossWaterAndWalkersDoNot) {
  for (const MonsterKind kind : {Bat, Wraith, Wolf}) {
    Arena arena({"#.~~~.."});
    arena.add(kind, {1, 0});
    arena.add_player({6, 0});
    arena.run(60);
    EXPECT_EQ(arena.damage > 0, kind != Wolf) << arena.terrain.rules().of(kind).name;
  }
}

TEST(Monsters, AWolfHuntsRoundCornersButOpensNoDoor) {
  for (const char* middle : {"####.", "####+"}) {
    Arena arena({"#....", middle, "#...."});
    arena.add(Wolf, {1, 0});
    arena.add_player({1, 2});
    arena.run(35);
    EXPECT_EQ(arena.damage > 0, middle[4] == '.');
  }
}

TEST(Monsters, ASpiderLiesStillUntilSomeoneComesNear) {
  Arena arena(hall());
  arena.add(Spider, {10, 4});
  arena.add_player({15, 4});
  arena.run(20);
  EXPECT_EQ(arena.poses, std::set{Pose::Lurk});
  arena.players[0].place.cell.x = 13;
  arena.run(12);
  EXPECT_GT(arena.damage, 0);
}

TEST(Monsters, AnArcherShootsAndBacksAway) {
  Arena arena(hall());
  arena.add(Archer, {10, 4});
  arena.add_player({9, 4});
  arena.run(100);
  EXPECT_GE(distance(arena.cell(), {9, 4}), 2);
  EXPECT_GT(arena.damage, 0);
  EXPECT_FALSE(arena.poses.contains(Pose::Strike));
}

TEST(Monsters, AKoboldFetchesAMonsterThatCouldNotSeeThePlayer) {
  for (const bool kobold : {false, true}) {
    Arena arena({"#.............", "#.............", "############..", "#######......."});
    arena.add(Spider, {7, 3});
    if (kobold) arena.add(Kobold, {5, 0});
    arena.add_player({1, 0});
    arena.run(140);
    EXPECT_EQ(distance(arena.cell(), {1, 0}) <= 2, kobold);
  }
}

TEST(Monsters, AnOgreKeepsItsPostUntilItIsWounded) {
  Arena arena(hall());
  arena.add(Ogre, {4, 4});
  arena.add_player({11, 4});
  arena.run(600);
  EXPECT_EQ(arena.damage, 0);
  arena.monsters[0].provoked = true;
  arena.run(100);
  EXPECT_GT(arena.damage, 0);
}

TEST(Monsters, TheGuardianShootsFromAfarAndStrikesFromNear) {
  Arena arena(hall());
  arena.add(Guardian, {4, 4});
  arena.add_player({9, 4});
  arena.run(200);
  EXPECT_TRUE(arena.poses.contains(Pose::Shoot));
  EXPECT_TRUE(arena.poses.contains(Pose::Strike));
}

TEST(Monsters, APeacefulOneTurnsAwayFromAPlayerInAHallway) {
  Arena arena({"#............"});
  arena.peaceful = true;
  arena.add(Ogre, {2, 0});
  arena.monsters[0].stance.body = angle_of(Direction::West);
  arena.add_player({1, 0});
  arena.run(60);
  EXPECT_GE(arena.cell().x, 5);
}

TEST(Monsters, PeacefulOnesSqueezePastAPlayerWhoCornersThem) {
  Arena arena({"#+.........."});
  arena.peaceful = true;
  arena.add(Ogre, {2, 0});
  arena.add(Rat, {3, 0});
  arena.add_player({4, 0});
  Cell& player = arena.players[0].place.cell;
  for (int tick = 0; tick < 100 && player.x > 2; ++tick) {
    arena.run(1);
    if (const Cell next = player + Direction::West;
        next != arena.cell(0) && next != arena.cell(1)) {
      player = next;
    }
  }
  EXPECT_EQ(player.x, 2);
}

}  // namespace
}  // namespace undercroft
