// Roles, their abilities and their talents.
#include "tests/replica/arena.h"

namespace undercroft::test {
namespace {

TEST(Roles, NewcomersTakeWhatThePartyLacksAndChangeOnlyInASanctuary) {
  Arena table(4, arena({}));
  std::set<std::optional<Role>> roles;
  for (int peer = 0; peer < 4; ++peer) roles.insert(table.view(peer).me.role);
  EXPECT_EQ(roles.size(), 4U);

  EXPECT_EQ(table.play(0, action::TakeRole{Role::Mage}), "ok");
  table.walk(0, {5, 2});
  EXPECT_EQ(table.play(0, action::TakeRole{Role::Healer}), "no-sanctuary");
  table.quit(0);
  table.resume(0);
  EXPECT_EQ(table.view(0).me.role, Role::Mage);
  EXPECT_GT(table.view(0).ready_in.ability_ms, 10'000);
  EXPECT_EQ(table.sees(1, 0).role, Role::Mage);
}

TEST(Roles, AWardensShieldDrawsTheAttacksFromAFriend) {
  Arena table(2, arena({{7, 2}}));
  table.walk(1, {6, 2});
  table.walk(0, {5, 1});
  ASSERT_EQ(table.play(0, action::UseAbility{}), "ok");
  EXPECT_EQ(table.play(0, action::UseAbility{}), "recovering");
  table.run_for(1500);
  const int friends_health = table.health(1);
  table.play(1, action::Goto{{6, 3}});
  table.run_for(5000);
  EXPECT_EQ(table.health(1), friends_health);
  EXPECT_LT(table.health(0), 100);
}

TEST(Roles, ARangersMarkHelpsAFriendMoreThanTheRanger) {
  const auto dungeon =
      arena({{7, 2}}, "roam_ms = 2000\nchase_ms = 2000\n[roles.ranger]\nstrength_percent = 100");
  Arena table(2, dungeon, true);
  ASSERT_EQ(table.view(1).me.role, Role::Ranger);
  for (const int peer : {0, 1}) table.walk(peer, {3, 2});
  ASSERT_EQ(table.play(1, action::UseAbility{kDummy}), "ok");
  table.run_for(300);
  table.play(0, action::Attack{kDummy});
  EXPECT_EQ(table.monster(0)->health, 96);
  table.run_for(300);
  table.play(1, action::Attack{kDummy});
  EXPECT_EQ(table.monster(1)->health, 93);
}

TEST(Roles, ARangersRopePullsAFriendUpAShaft) {
  Arena table(2, arena({}));
  table.walk(1, {9, 1});
  table.walk(0, {9, 1});
  table.play(0, action::Step{Direction::East});
  table.walk(0, {11, 1}, 1);
  table.run_for(500);
  ASSERT_EQ(table.play(1, action::UseAbility{table.tag_of(0)}), "ok");
  table.run_for(500);
  EXPECT_EQ(table.place(0), table.place(1));
}

TEST(Roles, AHealersWardHealsAFriendMoreThanTheHealer) {
  Arena table(2, arena({}));
  table.play(0, action::TakeRole{Role::Healer});
  for (const int peer : {0, 1}) {
    table.walk(peer, {6, 2});
    table.write(peer, fact::Vitals{table.tag_of(peer), 100, 10});
  }
  ASSERT_EQ(table.play(0, action::UseAbility{table.tag_of(1)}), "ok");
  table.run_for(8000);
  EXPECT_GT(table.health(0), 25);
  EXPECT_GT(table.health(1), table.health(0) + 15);
}

TEST(Roles, AMagesFlareStaggersAndWeakens) {
  Arena table(2, arena({{7, 2}}));
  table.play(0, action::TakeRole{Role::Mage});
  table.walk(1, {6, 2});
  ASSERT_EQ(table.play(0, action::UseAbility{kDummy}), "ok");
  EXPECT_EQ(table.monster(0)->stance.pose, Pose::Stagger);
  ASSERT_TRUE(table.run_until([&] { return table.health(1) < 100; }));
  EXPECT_EQ(table.health(1),
            100 - lowered_by(10, table.world(0).rules().of(Role::Mage).strength_percent));
}

/// The dummy's health after a warden with that talent has done `deed` during its wind-up.
int health_after(std::string_view talent, Millis wait_ms, const Action& deed) {
  Arena table(1, arena({{7, 2}}, fmt::format("[talents]\nlevels = [0]\n{} = 200", talent)));
  table.play(0, action::TakeTalent{*kind_named<Talent>(kTalentNames, talent)});
  table.walk(0, {6, 2});
  table.await_pose(0, Pose::WindUp);
  table.run_for(wait_ms);
  EXPECT_EQ(table.play(0, deed), "ok");
  return table.monster(0)->health;
}

TEST(Talents, ARiposteAndABashStrikeAStaggeringMonster) {
  EXPECT_EQ(health_after("riposte", 800, action::Guard{}), 91);
  EXPECT_EQ(health_after("riposte", 0, action::Shove{kDummy}), 100);
  EXPECT_EQ(health_after("bash", 0, action::Shove{kDummy}), 91);
  EXPECT_EQ(health_after("bash", 800, action::Guard{}), 100);
}

Talents only(Talent talent) {
  Talents talents;
  talents.add(talent);
  return talents;
}

TEST(Talents, ChangeBlowsArrowsAndAbilitiesByTheirFigures) {
  const Ruleset ruleset = rules_from(
      "talents = {duellist = 100, marksman = 50, quiver = 100, leech = 7, eager = 50, lasting = "
      "100, wide = 1, potent = 100}\n"
      "roles.mage = {recovery_ms = 10000, duration_ms = 4000, radius = 2, strength_percent = 20}");
  const Rules& rules = *ruleset;
  EXPECT_EQ(blow_of(rules, {.talents = only(Talent::Duellist)}, Reach::Close).damage, 6);
  EXPECT_EQ(blow_of(rules, {.talents = only(Talent::Duellist)}, Reach::Ranged).damage, 2);
  EXPECT_EQ(blow_of(rules, {.talents = only(Talent::Marksman)}, Reach::Ranged).damage, 3);
  EXPECT_EQ(blow_of(rules, {.talents = only(Talent::Leech)}, Reach::Close).drain_percent, 7);
  EXPECT_EQ(full_quiver(rules, {.talents = only(Talent::Quiver)}), 2 * full_quiver(rules, {}));
  EXPECT_EQ(ability_of(rules, Role::Mage, only(Talent::Eager)).recovery_ticks, 50);
  EXPECT_EQ(ability_of(rules, Role::Mage, only(Talent::Lasting)).zone.ticks_left, 80);
  EXPECT_EQ(ability_of(rules, Role::Mage, only(Talent::Wide)).zone.radius, 3);
  EXPECT_EQ(ability_of(rules, Role::Mage, only(Talent::Potent)).zone.strength, 40);
}

TEST(Talents, OpenWithDepthAreOneOfAPairAndGoWithTheRole) {
  Arena table(1, arena({}, "[talents]\nlevels = [1]"));
  EXPECT_EQ(table.play(0, action::TakeTalent{Talent::Bash}), "no-use");
  table.walk(0, {16, 2}, 1);
  EXPECT_TRUE(table.was_told(0, "riposte or bash"));
  EXPECT_EQ(table.play(0, action::TakeTalent{Talent::Medic}), "no-use");
  EXPECT_EQ(table.play(0, action::TakeTalent{Talent::Bash}), "ok");
  EXPECT_EQ(table.play(0, action::TakeTalent{Talent::Riposte}), "no-use");
  EXPECT_THAT(table.view(0).me.gear.talents.list(), testing::ElementsAre(Talent::Bash));

  table.walk(0, {15, 2}, 1);
  table.play(0, action::TakeRole{Role::Healer});
  EXPECT_THAT(table.view(0).me.gear.talents.list(), testing::IsEmpty());
}

}  // namespace
}  // namespace undercroft::test
