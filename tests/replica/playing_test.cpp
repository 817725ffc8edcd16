// The rules as a player meets them, through the replica.
#include <gtest/gtest.h>

#include "tests/replica/table.h"
#include "tests/support/rulesets.h"

namespace undercroft::test {
namespace {

using namespace action;

TEST(Walking, AStepMovesOneCellAndABlockedOneStillTurnsYou) {
  Table table(1);
  EXPECT_EQ(table.play(0, Step{Direction::SouthEast}), "ok");
  EXPECT_EQ(table.play(0, Step{Direction::West}), "ok");
  EXPECT_EQ(table.play(0, Step{Direction::South}), "ok");
  EXPECT_EQ(table.play(0, Step{Direction::West}), "blocked");
  EXPECT_EQ(table.view(0).me.stance.place, (Place{{1, 3}, 0}));
  EXPECT_EQ(table.view(0).me.stance.body, angle_of(Direction::West));
}

TEST(Items, APotionIsNotDrunkAtFullHealth) {
  Table table(1);
  ASSERT_EQ(table.play(0, Take{kPotion}), "ok");
  EXPECT_EQ(table.play(0, Use{kPotion}), "no-use");
  EXPECT_EQ(table.holder(0, kPotion), table.id_of(0));
}

TEST(Reach, NothingIsTakenAndNobodyRevivedBetweenWallsThatTouchAtACorner) {
  auto dungeon = drawn_dungeon({{"######",  //
                                 "#..@##",  //
                                 "#.##.#",  //
                                 "#...*#",  //
                                 "######"}});
  dungeon->levels[0].items = {{ItemKind::Potion, {4, 2}}};
  Table table(2, dungeon);
  ASSERT_EQ(table.play(1, Goto{{4, 2}}), "ok");
  const Tag fallen = tags::player(table.id_of(1));
  table.write(1, fact::Vitals{fallen, 9, 0, 1});
  table.run_for(1000);
  EXPECT_EQ(table.play(0, Take{kPotion}), "out-of-reach");
  EXPECT_EQ(table.play(0, Revive{fallen}), "out-of-reach");
  ASSERT_EQ(table.play(0, Goto{{3, 3}}), "ok");
  EXPECT_EQ(table.play(0, Take{kPotion}), "ok");
  EXPECT_EQ(table.play(0, Revive{fallen}), "ok");
}

TEST(Walking, SteeringMovesBetweenTicksAndTurnsBodyHeadAndWeaponApart) {
  Table table(2);
  const Point before = table.view(0).position.point;
  table.machine(0).turn([](PeerCore& core) { core.steer({64, 100, 10, 200}); });
  table.run_for(16);
  table.machine(0).turn([](PeerCore&) {});
  EXPECT_GT(table.view(0).position.point.x, before.x);
  table.run_for(2 * kTickMs);
  const Stance seen = table.sees(1, 0).stance;
  EXPECT_EQ(std::tuple(seen.body, seen.head, seen.weapon), std::tuple(64, 10, 200));
}

TEST(Walking, AKeyThatAnyoneFindsOpensItsDoorForAllEvenAfterTheyLeave) {
  Table table(2);
  EXPECT_EQ(table.play(0, Goto{{4, 4}, 1}), "no-way");
  ASSERT_EQ(table.play(1, Goto{{3, 3}}), "ok");
  EXPECT_EQ(table.play(1, Step{Direction::South}), "locked");
  ASSERT_EQ(table.play(1, Take{kKey}), "ok");
  EXPECT_EQ(table.play(1, Drop{kKey}), "party-key");
  table.machine(1).quit();
  table.run_for(1000);
  EXPECT_EQ(table.play(0, Goto{{4, 4}, 1}), "ok");
  EXPECT_EQ(table.play(0, Climb{}), "no-stairs");
  ASSERT_EQ(table.play(0, Goto{{3, 5}}), "ok");
  EXPECT_EQ(table.play(0, Climb{}), "ok");
  EXPECT_EQ(table.view(0).me.stance.place, (Place{{3, 5}, 0}));
}

TEST(Walking, AFallHurtsAndANewcomerStartsAtTheDeepestStairs) {
  Table table(1, two_levels(), false);
  ASSERT_EQ(table.play(0, Goto{{4, 2}}), "ok");
  EXPECT_EQ(table.play(0, Step{Direction::East}), "ok");
  EXPECT_EQ(table.view(0).me.stance.place, (Place{{5, 2}, 1}));
  EXPECT_LT(table.view(0).me.health, full_health(*Ruleset(), 0));
  EXPECT_EQ(table.view(table.join()).me.stance.place, (Place{{3, 5}, 1}));
}

TEST(Walking, StopEndsAGoto) {
  Table table(1);
  const Ticket far = table.act(0, Goto{{24, 5}});
  table.run_for(500);
  table.machine(0).turn([](PeerCore& core) { core.stop(); });
  EXPECT_EQ(table.outcome(0, far), "stopped");
}

TEST(Walking, WhatOnePlayerExploresIsOnEveryonesMap) {
  Table table(2);
  EXPECT_FALSE((*table.view(1).explored)[0].has({24, 5}));
  ASSERT_EQ(table.play(0, Goto{{26, 5}}), "ok");
  ASSERT_TRUE(table.settle());
  EXPECT_TRUE((*table.view(1).explored)[0].has({24, 5}));
}

TEST(Winning, ReachingTheGoalWinsForEveryoneAndIsRemembered) {
  Table table(2);
  ASSERT_EQ(table.play(0, Goto{{4, 2}}), "ok");
  ASSERT_EQ(table.play(0, Step{Direction::East}), "ok");
  ASSERT_EQ(table.play(0, Goto{{7, 5}}), "ok");
  table.run_for(2000);
  EXPECT_TRUE(table.was_told(1, "You have won"));
  table.machine(0).crash();
  table.machine(1).crash();
  table.start(1);
  EXPECT_TRUE(table.view(1).won);
}

TEST(Talking, SayCarriesOnlyInRangeAndShoutToEveryone) {
  Table table(3);
  ASSERT_EQ(table.play(2, Goto{{24, 5}}), "ok");
  table.run_for(1000);
  table.play(0, Say{"psst\r\nOK"});
  table.play(0, Say{"oi", true});
  table.run_for(1000);
  const auto heard = [&](int peer, const std::string& text) {
    return table.heard<event::Chat>(peer,
                                    [&](const event::Chat& chat) { return chat.text == text; });
  };
  EXPECT_TRUE(heard(1, "psst  OK"));
  EXPECT_FALSE(heard(2, "psst  OK"));
  EXPECT_TRUE(heard(2, "oi"));
  EXPECT_EQ(table.play(0, Say{std::string(kMaxChatLength + 1, 'a')}), "too-long");
}

TEST(Fighting, AWeaponIsUsedOnceTakenAndFriendsCannotBeHurt) {
  const auto dungeon = two_levels();
  dungeon->rules = rules_from("party.toughness_percent = [100]\nproperties.percent = 0");
  Table table(2, dungeon);
  ASSERT_EQ(table.play(0, Take{kSword}), "ok");
  table.run_for(500);
  EXPECT_EQ(table.sees(1, 0).gear.blade, ItemKind::Sword);
  EXPECT_EQ(table.play(0, Attack{table.view(1).me.tag}), "friend");
  const Tag ogre = table.answer_to(0, table.act(0, Spawn{MonsterKind::Ogre})).value();
  ASSERT_EQ(table.play(0, Attack{ogre}), "ok");
  EXPECT_EQ(table.view(0).monsters.at(0).health,
            full_health(*Ruleset(), MonsterKind::Ogre, 0) -
                blow_of(*Ruleset(), {ItemKind::Sword}, Reach::Close).damage);
}

class Falling : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(table.play(0, Take{kPotion}), "ok");
    ASSERT_EQ(table.play(0, Goto{{27, 5}}), "ok");
    table.play(0, Spawn{MonsterKind::Ogre});
    ASSERT_TRUE(table.run_until([&] { return table.sees(1, 0).state == PlayerState::Fallen; }));
  }
  Table table{2, two_levels(), false};
};

TEST_F(Falling, APlayerWakesAtTheLastStairsAndMayDrinkAgain) {
  EXPECT_EQ(table.play(0, Use{kPotion}), "fallen");
  ASSERT_TRUE(table.run_until([&] { return table.view(0).me.health > 0; },
                              (Ruleset()->player.wake_ticks * kTickMs) + 1000));
  EXPECT_EQ(table.view(0).me.stance.place, (Place{{1, 1}, 0}));
  const int before = table.view(0).me.health;
  EXPECT_EQ(table.play(0, Use{kPotion}), "ok");
  EXPECT_GT(table.view(0).me.health, before + 1);
  EXPECT_EQ(table.play(0, Use{kPotion}), "not-carried");
}

TEST(TheFallen, AreToldOfRevivalOnlyIfAFriendIsStanding) {
  const auto fall = [](Table& table, int peer) {
    const Tag player = tags::player(table.id_of(peer));
    table.write(peer, fact::Vitals{player, 8, 5, 0});
    table.write(peer, fact::Vitals{player, 9, 0, 1});
    table.run_for(1000);
  };
  Table alone(1);
  alone.join({.headless = true});
  fall(alone, 0);
  EXPECT_TRUE(alone.was_told(0, "You have fallen. You will wake at the stairs."));

  Table party(2);
  fall(party, 0);
  EXPECT_TRUE(party.was_told(0, "A friend can revive you"));
  fall(party, 1);
  EXPECT_TRUE(party.was_told(1, "Everyone has fallen. You will wake at the stairs."));
  EXPECT_FALSE(party.was_told(1, "revive"));
}

TEST_F(Falling, AFriendBesideThemRevivesThem) {
  const Tag fallen = table.view(0).me.tag;
  EXPECT_EQ(table.play(1, Revive{fallen}), "out-of-reach");
  table.machine(1).turn([&](PeerCore& core) {
    Replica& replica = *core.replica();
    replica.write(fact::Wound{replica.world().monsters(0)[0].tag, {}, 999});
  });
  ASSERT_EQ(table.play(1, Goto{{28, 5}}), "ok");
  EXPECT_EQ(table.play(1, Revive{fallen}), "ok");
  EXPECT_EQ(table.view(0).me.state, PlayerState::Present);
  EXPECT_EQ(table.view(0).me.stance.place, (Place{{27, 5}, 0}));
}

TEST(Monsters, APeersOwnAreNotMultipliedByARestart) {
  Table table(1);
  const int bringer = table.join({.monsters = 5});
  table.machine(bringer).crash();
  table.start(bringer);
  ASSERT_TRUE(table.settle());
  EXPECT_EQ(table.view(0).monsters.size(), 5U);
}

}  // namespace
}  // namespace undercroft::test
