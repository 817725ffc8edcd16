// The answers to a fight: guards, shoves, staggers, drops, weapons and things to throw.
#include "tests/replica/arena.h"

namespace undercroft::test {
namespace {

using event::CueKind;

constexpr std::string_view kNoProperties = "[properties]\npercent = 0\n";

TEST(Guard, RaisedEarlyItLetsAPartThroughAndRaisedLateItParries) {
  Arena table(1, arena({{7, 2}}));
  table.walk(0, {6, 2});
  table.await_pose(0, Pose::WindUp);
  const int before = table.health(0);
  table.run_for(300);
  EXPECT_EQ(table.play(0, action::Guard{}), "ok");
  EXPECT_EQ(table.health(0), before - 3);
  EXPECT_TRUE(table.saw(0, CueKind::Blocked));

  table.await_pose(0, Pose::WindUp);
  table.run_for(800);
  EXPECT_EQ(table.play(0, action::Guard{}), "ok");
  EXPECT_EQ(table.health(0), before - 3);
  EXPECT_TRUE(table.saw(0, CueKind::Parried));
  EXPECT_EQ(table.monster(0)->stance.pose, Pose::Stagger);
}

TEST(Guard, StopsNothingFromBehind) {
  Arena table(1, arena({{7, 2}}));
  table.walk(0, {6, 2});
  const Angle west = angle_of(Direction::West);
  table.machine(0).turn([&](PeerCore& core) { core.steer({west, 0, west, west, true}); });
  table.await_pose(0, Pose::Strike);
  EXPECT_EQ(table.health(0), 90);
}

TEST(Guard, TappedAgainAndAgainItNeverParries) {
  Arena table(1, arena({{7, 2}}));
  table.walk(0, {6, 2});
  const Angle east = angle_of(Direction::East);
  for (int tap = 0; tap < 60; ++tap) {
    table.machine(0).turn([&](PeerCore& core) { core.steer({east, 0, east, east, tap % 3 != 2}); });
    table.run_for(kTickMs);
  }
  EXPECT_LT(table.health(0), 100);
  EXPECT_FALSE(table.saw(0, CueKind::Parried));
}

TEST(Shove, BreaksOffAnAttackAndMustThenRecover) {
  Arena table(1, arena({{6, 2}}));
  table.walk(0, {5, 2});
  table.await_pose(0, Pose::WindUp);
  const int before = table.health(0);
  EXPECT_EQ(table.play(0, action::Shove{kDummy}), "ok");
  EXPECT_EQ(table.monster(0)->stance.place.cell, (Cell{8, 2}));
  EXPECT_EQ(table.play(0, action::Shove{kDummy}), "out-of-reach");
  EXPECT_EQ(table.play(0, action::Shove{}), "recovering");
  table.run_for(1200);
  EXPECT_EQ(table.health(0), before);
}

TEST(Shove, DownAShaftKillsForEveryoneAndLeavesTheLootOnTheEdge) {
  Arena table(2, arena({{9, 1}}));
  table.walk(1, {8, 1});
  EXPECT_EQ(table.play(1, action::Shove{kDummy}), "ok");
  ASSERT_TRUE(table.settle());
  for (const int peer : {0, 1}) {
    EXPECT_EQ(table.monster(peer), nullptr);
    EXPECT_EQ(table.world(peer).item(tags::loot(kDummy))->place, (Place{{9, 1}, 0}));
    EXPECT_TRUE(table.saw(peer, CueKind::Plunged));
  }
  EXPECT_EQ(table.sees(0, 1).deeds.kills, 1);
}

TEST(Shove, MovesNoHeavyMonsterAndDropsNoFlyer) {
  for (const char* trait : {"heavy = true", "flies = true"}) {
    Arena table(1, arena({{9, 1}}, trait));
    table.walk(0, {8, 1});
    EXPECT_EQ(table.play(0, action::Shove{kDummy}), "ok");
    ASSERT_NE(table.monster(0), nullptr) << trait;
    EXPECT_EQ(table.monster(0)->stance.place.cell == (Cell{9, 1}), trait[0] == 'h');
  }
}

TEST(SlowLine, HitsAndShovesLandAtOnceForWhoeverDoesNotRunTheMonster) {
  Arena table(2, arena({{6, 2}}));
  table.network().weather = {.latency_ms = 150};
  table.run_for(3000);
  const int guest = table.monster(0)->mine ? 1 : 0;
  table.walk(guest, {5, 2});
  ASSERT_FALSE(table.monster(guest)->mine);

  table.act(guest, action::Attack{kDummy});
  EXPECT_TRUE(table.heard<event::Cue>(
      guest, [](const event::Cue& cue) { return cue.kind == CueKind::Hit && cue.own; }));
  table.await_pose(guest, Pose::WindUp);
  // So late that the owner strikes before it hears of the shove.
  table.run_for(800);
  table.act(guest, action::Shove{kDummy});
  for (int tick = 0; tick < 6; ++tick) {
    EXPECT_EQ(table.monster(guest)->stance.pose, Pose::Stagger);
    EXPECT_EQ(table.monster(guest)->stance.place.cell, (Cell{8, 2}));
    table.run_for(kTickMs);
  }
  EXPECT_EQ(table.health(guest), 100);
  EXPECT_EQ(table.monster(1 - guest)->stance.place.cell, (Cell{8, 2}));
}

/// The dummies' health after one attack on the first from (6, 2), with that weapon.
std::pair<int, int> health_after_a_blow(std::string_view weapon, Cell first, Cell second) {
  const auto dungeon = arena({first, second}, kNoProperties);
  const Tag item = lay_item(*dungeon, weapon);
  Arena table(1, dungeon);
  EXPECT_EQ(table.play(0, action::Take{item}), "ok");
  table.walk(0, {6, 2});
  EXPECT_EQ(table.play(0, action::Attack{kDummy}), "ok");
  return {table.monster(0)->health, table.monster(0, kSecondDummy)->health};
}

TEST(Weapons, DifferInReachAndArc) {
  EXPECT_EQ(health_after_a_blow("axe", {7, 2}, {7, 3}), std::pair(90, 90));
  EXPECT_EQ(health_after_a_blow("dagger", {7, 2}, {7, 3}), std::pair(96, 100));
  EXPECT_EQ(health_after_a_blow("spear", {8, 2}, {7, 3}), std::pair(94, 100));
  EXPECT_EQ(health_after_a_blow("dagger", {8, 2}, {7, 3}), std::pair(98, 100));  // By the sling.
}

TEST(Weapons, EveryPropertyThatIsFoundChangesItsWeapon) {
  const Rules& rules = *Ruleset();
  const auto figures = [&](ItemKind kind, std::optional<Property> property) {
    const Blow blow = blow_of(rules, {.blade = kind, .blade_property = property}, Reach::Close);
    return std::tuple(blow.damage, blow.recovery_ms, blow.range, blow.stagger_ticks,
                      blow.drain_percent);
  };
  std::set<Property> found;
  for (const ItemKind kind : rules.item_kinds()) {
    for (int seed = 0; seed < 50 && rules.of(kind).use == ItemUse::Blade; ++seed) {
      const std::optional<Property> property = property_of(rules, kind, seed);
      if (!property) continue;
      found.insert(*property);
      EXPECT_NE(figures(kind, property), figures(kind, {})) << rules.label(kind, property);
    }
  }
  EXPECT_EQ(found.size(), kPropertyNames.size());
}

TEST(Weapons, AMaceStaggersButNotForGood) {
  const auto dungeon = arena({{7, 2}}, kNoProperties);
  const Tag mace = lay_item(*dungeon, "mace");
  Arena table(1, dungeon);
  table.play(0, action::Take{mace});
  table.walk(0, {6, 2});
  table.play(0, action::Attack{kDummy});
  EXPECT_EQ(table.monster(0)->stance.pose, Pose::Stagger);
  table.play(0, action::Attack{kDummy});
  EXPECT_NE(table.monster(0)->stance.pose, Pose::Stagger);
}

TEST(Weapons, ArrowsRunOutAndASanctuaryGivesNewOnes) {
  const auto dungeon =
      arena({{9, 2}}, "roam_ms = 2000\nchase_ms = 2000\n" + std::string(kNoProperties));
  const Tag bow = lay_item(*dungeon, "bow");
  Arena table(1, dungeon, true);
  table.play(0, action::Take{bow});
  table.walk(0, {4, 2});
  const auto arrows = [&] { return arrows_left(*dungeon->rules, table.view(0).me.gear); };
  const int full = arrows();
  for (int shot = 0; shot < full; ++shot) {
    ASSERT_EQ(table.play(0, action::Swing{Reach::Ranged, 60}), "ok");
    table.run_for(1000);
  }
  EXPECT_EQ(arrows(), 0);
  EXPECT_EQ(blow_of(*dungeon->rules, table.view(0).me.gear, Reach::Ranged).damage, 2);
  table.walk(0, {2, 2});
  table.run_for(1000);
  EXPECT_EQ(arrows(), full);
}

TEST(Height, DroppingOntoAMonsterHitsItInPlaceOfTheFall) {
  const auto dungeon = arena({});
  dungeon->levels[1].monsters = {{MonsterKind::Rat, {11, 1}}};
  Arena table(1, dungeon);
  const Tag below = tags::born_monster(1, 0);
  const int full = table.monster(0, below)->health;
  table.walk(0, {9, 1});
  table.play(0, action::Step{Direction::East});
  EXPECT_EQ(table.place(0).level, 1);
  EXPECT_EQ(table.monster(0, below)->health, full - 9);
  EXPECT_EQ(table.health(0), 100);
}

TEST(Height, ArchersAndFlyersAnswerAShotFromTheLevelAbove) {
  for (const MonsterKind kind : {MonsterKind::Archer, MonsterKind::Wraith}) {
    const auto dungeon =
        drawn_dungeon({{"##########", "#@.:::::.#", "#..:::::.#", "#..:::::>#", "##########"},
                       {"##########", "#*.......#", "#........#", "#.......<#", "##########"}});
    dungeon->levels[1].monsters = {{kind, {5, 2}}};
    Arena table(1, dungeon);
    table.walk(0, {2, 2});
    const int full = table.health(0);
    ASSERT_TRUE(table.run_until(
        [&] { return table.play(0, action::Attack{tags::born_monster(1, 0)}) == "ok"; }));
    EXPECT_TRUE(table.run_until([&] { return table.health(0) < full; }, 15'000))
        << static_cast<int>(kind);
    EXPECT_EQ(table.place(0).level, 0);
  }
}

TEST(Throwing, FireBurnsTheMonstersInItAndIsUsedUp) {
  const auto dungeon = arena({{7, 2}}, "roam_ms = 2000\nchase_ms = 2000");
  const Tag pot = lay_item(*dungeon, "firepot");
  Arena table(2, dungeon);
  table.play(0, action::Take{pot});
  EXPECT_EQ(table.play(0, action::Throw{pot, {{15, 2}}}), "out-of-reach");
  EXPECT_EQ(table.play(0, action::Throw{pot, {{7, 2}}}), "ok");
  table.run_for(500);
  EXPECT_EQ(table.view(1).zones.size(), 1U);
  table.run_for(6000);
  EXPECT_EQ(table.monster(1)->health, 80);
  EXPECT_THAT(table.view(1).zones, testing::IsEmpty());
  EXPECT_THAT(table.carried(0), testing::IsEmpty());
}

TEST(Throwing, LightMakesShotsHitHarder) {
  const auto dungeon = arena({{7, 2}});
  const Tag stone = lay_item(*dungeon, "glowstone");
  Arena table(1, dungeon);
  table.play(0, action::Take{stone});
  EXPECT_EQ(table.play(0, action::Throw{stone, {{7, 2}}}), "ok");
  table.play(0, action::Attack{kDummy});
  EXPECT_EQ(table.monster(0)->health, 97);
}

TEST(Throwing, SmokeHidesAPlayerFromAnArcher) {
  for (const bool smokes : {false, true}) {
    const auto dungeon = arena({}, "[monsters.archer]\nhabit = \"lurk\"");
    dungeon->levels[0].monsters = {{MonsterKind::Archer, {11, 2}}};
    const Tag bomb = lay_item(*dungeon, "smoke_bomb");
    Arena table(1, dungeon);
    table.play(0, action::Take{bomb});
    if (smokes) table.play(0, action::Throw{bomb, {{4, 2}}});
    table.walk(0, {5, 2});
    table.run_for(5000);
    EXPECT_EQ(table.health(0) == 100, smokes);
  }
}

}  // namespace
}  // namespace undercroft::test
