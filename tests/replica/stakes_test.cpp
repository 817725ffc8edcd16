// What falling costs, and what stands between a party and the goal.
#include "tests/replica/arena.h"

namespace undercroft::test {
namespace {

TEST(Reviving, TakesSecondsAndCountsAsARescue) {
  Arena table(2, arena({}));
  for (const int peer : {0, 1}) table.walk(peer, {5, 2});
  table.knock_down(1);
  const Millis began_ms = table.now_ms();
  EXPECT_EQ(table.play(0, action::Revive{table.tag_of(1)}), "ok");
  EXPECT_GE(table.now_ms() - began_ms, 2500);
  EXPECT_EQ(table.health(1), 50);
  EXPECT_EQ(table.view(0).me.deeds.rescues, 1);
}

TEST(Reviving, IsEndedByAWoundOrByWalkingOff) {
  Arena table(2, arena({{7, 2}}));
  table.walk(1, {5, 2});
  table.knock_down(1);
  table.walk(0, {4, 2});
  const Ticket first = table.act(0, action::Revive{table.tag_of(1)});
  table.walk(0, {6, 2});
  EXPECT_EQ(table.outcome(0, first), "stopped");
  EXPECT_EQ(table.play(0, action::Revive{table.tag_of(1)}), "hurt");
  EXPECT_EQ(table.health(1), 0);
}

TEST(Waking, CostsOnlyThatPlayersPurseAndGivesTimeToLookAround) {
  const auto dungeon = arena({{4, 2}});
  const Tag crown = lay_item(*dungeon, "crown");
  Arena table(2, dungeon);
  table.play(1, action::Take{crown});
  table.play(0, action::Attack{kDummy});
  table.quit(1);
  table.knock_down(0);
  EXPECT_EQ(table.play(0, action::Wake{}), "ok");
  EXPECT_EQ(table.view(0).me.purse, 200);
  EXPECT_EQ(table.view(0).treasure, 250);
  EXPECT_EQ(table.sees(0, 1).purse, 250);

  table.walk(0, {4, 1});
  const int woke_with = table.health(0);
  table.run_for(5000);
  EXPECT_EQ(table.health(0), woke_with);
  EXPECT_TRUE(table.run_until([&] { return table.health(0) < woke_with; }, 10'000));
}

TEST(Waking, GivesNoSafetyToReviveBy) {
  Arena table(2, arena({}));
  for (const int peer : {0, 1}) table.knock_down(peer);
  table.play(0, action::Wake{});
  EXPECT_GT(table.view(0).grace_ms, 0);
  table.act(0, action::Revive{table.tag_of(1)});
  EXPECT_EQ(table.view(0).grace_ms, 0);
}

TEST(Purse, KeepsWhatAFriendFoundAndThenDropped) {
  const auto dungeon = arena({});
  const Tag gem = lay_item(*dungeon, "gem");
  Arena table(2, dungeon);
  for (int time = 0; time < 2; ++time) {
    table.play(0, action::Take{gem});
    table.play(0, action::Drop{gem});
  }
  ASSERT_TRUE(table.settle());
  EXPECT_EQ(table.view(1).treasure, 0);
  EXPECT_EQ(table.view(1).me.purse, 50);
}

TEST(Recovery, ComesOnlyWhenAllOnTheLevelAreDownAndUndoesOnlyTheirBlows) {
  Arena table(3, arena({{7, 2}}, "roam_ms = 2000\nchase_ms = 2000"), true);
  for (const int peer : {0, 1, 2}) {
    table.walk(peer, {3, 2});
    ASSERT_EQ(table.play(peer, action::Attack{kDummy}), "ok");
  }
  table.quit(2);
  table.knock_down(0);
  EXPECT_EQ(table.monster(1)->health, 94);
  table.knock_down(1);
  table.resume(2);
  ASSERT_TRUE(table.settle());
  for (const int peer : {0, 1, 2}) EXPECT_EQ(table.monster(peer)->health, 98);
}

TEST(Recovery, NeverRaisesAMonsterThatDiedAcrossASplit) {
  Arena table(2, arena({{7, 2}}, "roam_ms = 2000\nchase_ms = 2000"), true);
  for (const int peer : {0, 1}) table.walk(peer, {3, 2});
  for (int blow = 0; blow < 5; ++blow) table.play(0, action::Attack{kDummy});
  ASSERT_TRUE(table.settle());
  table.part(0, 1);
  ASSERT_TRUE(table.run_until([&] { return table.view(0).peers.empty(); }));
  table.knock_down(0);
  EXPECT_EQ(table.monster(0)->health, 100);
  ASSERT_TRUE(table.run_until([&] { return table.play(1, action::Attack{kDummy}) == "no-target"; },
                              120'000));

  table.network().mend_all();
  ASSERT_TRUE(table.run_until([&] { return table.monster(0) == nullptr && table.agreed(); }));
  EXPECT_NE(table.world(0).item(tags::loot(kDummy)), nullptr);
}

TEST(Goal, IsShutWhileTheGuardianLivesUnlessTheWorldIsPeaceful) {
  for (const bool peaceful : {false, true}) {
    const auto dungeon =
        arena({}, "[monsters.guardian]\nhealth = 2\ndamage = 1\nsight = 1\nshot_range = 0");
    dungeon->levels[1].monsters = {{MonsterKind::Guardian, {5, 1}}};
    Arena table(1, dungeon, peaceful);
    table.walk(0, {7, 3}, 1);
    table.walk(0, {1, 3}, 1);
    table.walk(0, {1, 2}, 1);
    EXPECT_EQ(table.view(0).won, peaceful);
    EXPECT_EQ(table.was_told(0, "The goal is shut"), !peaceful);
    if (peaceful) continue;
    ASSERT_TRUE(table.run_until(
        [&] { return table.play(0, action::Attack{tags::born_monster(1, 0)}) == "no-target"; }));
    table.run_for(500);
    EXPECT_TRUE(table.view(0).won);
  }
}

TEST(PartySize, MakesMonstersTougherAndMoreDangerousForThoseWhoAreTogether) {
  Arena table(2, arena({{7, 2}}, "",
                       "[party]\ntoughness_percent = [100, 300]\ndanger_percent = [100, "
                       "150]\nfull_from_level = 0"));
  table.walk(0, {6, 2});
  table.play(0, action::Attack{kDummy});
  EXPECT_EQ(table.monster(0)->health, 99);
  ASSERT_TRUE(table.run_until([&] { return table.health(0) < 100; }));
  EXPECT_EQ(table.health(0), 85);
  table.quit(1);
  table.run_for(200);
  table.play(0, action::Attack{kDummy});
  EXPECT_EQ(table.monster(0)->health, 96);
}

TEST(PartySize, AddsAThirdAsMuchOnTheTopLevelAsFurtherDown) {
  const PartyRules party{.danger_percent = {100, 250}, .full_from_level = 10};
  for (const auto& [level, percent] : {std::pair(0, 150), {5, 200}, {10, 250}, {31, 250}}) {
    EXPECT_EQ(percent_for_party(party, party.danger_percent, 8, level), percent);
    EXPECT_EQ(percent_for_party(party, party.danger_percent, 1, level), 100);
  }
}

TEST(PartySize, EachPlayerGetsALevelsRationsOnce) {
  Arena table(2, arena({}));
  for (const int peer : {0, 1}) table.walk(peer, {15, 2}, 1);
  table.walk(0, {2, 2});
  table.walk(0, {15, 2}, 1);
  for (const int peer : {0, 1}) EXPECT_EQ(std::ranges::count(table.carried(peer), "potion"), 1);
}

}  // namespace
}  // namespace undercroft::test
