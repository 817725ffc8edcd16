// Smoothing, screen effects, interactions and sound, from a snapshot and without devices.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "app/window/play/aim.h"
#include "app/window/play/animator.h"
#include "app/window/play/interactions.h"
#include "app/window/play/tutor.h"
#include "app/window/sound/mixer.h"
#include "tests/support/drawn_dungeon.h"

namespace undercroft::window {
namespace {

constexpr float kStepSeconds = 1.F / 60;
constexpr Tag kMe{1};
constexpr Tag kFriend{2};
constexpr Tag kThing{3};

class World : public testing::Test {
 protected:
  World() {
    snapshot.terrain = std::make_shared<Terrain>(test::drawn_dungeon({
        {"########", "#@...:>#", "########"},
        {"########", "#*....<#", "########"},
    }));
    snapshot.me = {.id = {1}, .tag = kMe, .health = 20};
    snapshot.full_health = 20;
    stand_at({{2, 1}, 0});
  }

  void stand_at(Place place) {
    snapshot.me.stance.place = place;
    snapshot.position = {point_of(snapshot.me.stance), place.level};
  }
  PlayerView& add_friend(Place place) {
    return snapshot.players.emplace_back(PlayerView{{2}, kFriend, "bo", {}, {.place = place}});
  }
  MonsterView& add_rat(Place place) {
    return snapshot.monsters.emplace_back(
        MonsterView{kThing, MonsterKind::Rat, {.place = place}, 5, 5});
  }
  void frames(int count) {
    for (int i = 0; i < count; ++i) animator.advance(snapshot, settings, kStepSeconds);
  }
  float eye_depth() { return animator.camera(0, 0, settings).eye.depth; }

  Snapshot snapshot;
  Settings settings;
  Animator animator;
};

TEST_F(World, AnAimEndsAtAMonsterAWallOrItsRangeAndGoesDownAChasm) {
  const Spot eye{2.5F, 1.5F, -kEyeHeight};
  const Sightline east = sightline_along(eye, 90, 0);
  EXPECT_EQ(aimed_place(snapshot, east, 9), (Place{{6, 1}, 0}));
  EXPECT_EQ(aimed_place(snapshot, east, 2), (Place{{4, 1}, 0}));
  EXPECT_EQ(aimed_place(snapshot, sightline_along(eye, 90, -25), 9), (Place{{3, 1}, 0}));
  stand_at({{4, 1}, 0});
  EXPECT_EQ(aimed_place(snapshot, sightline_along({4.8F, 1.5F, -kEyeHeight}, 90, -60), 9),
            (Place{{5, 1}, 1}));

  stand_at({{2, 1}, 0});
  add_rat({{4, 1}, 0});
  EXPECT_EQ(aimed_place(snapshot, east, 9), (Place{{4, 1}, 0}));
}

TEST_F(World, ARangerMarksPastANearFriendAndRopesADistantOneOrOneBelow) {
  stand_at({{1, 1}, 0});
  Sightline east = sightline_along({1.5F, 1.5F, -kEyeHeight}, 90, 0);
  Place& friends_place = add_friend({{2, 1}, 0}).stance.place;
  add_rat({{6, 1}, 0});
  snapshot.me.role = Role::Healer;
  EXPECT_EQ(ability_towards(snapshot, east).target, kFriend);
  snapshot.me.role = Role::Ranger;
  EXPECT_EQ(ability_towards(snapshot, east).target, kThing);
  friends_place = {{4, 1}, 0};
  EXPECT_EQ(ability_towards(snapshot, east).target, kFriend);

  stand_at({{4, 1}, 0});
  snapshot.monsters.clear();
  friends_place = {{6, 1}, 1};
  east = sightline_along({4.5F, 1.5F, -kEyeHeight}, 90, 0);
  EXPECT_EQ(ability_towards(snapshot, east).target, Tag::None);
  east.any_level = true;
  EXPECT_EQ(ability_towards(snapshot, east).target, kFriend);
  add_rat({{6, 1}, 1});
  EXPECT_NEAR(pitch_to_target(snapshot, east), -26.6F, 0.1F);
}

TEST_F(World, AnOfferOrAVictoryIsPromptedOnlyUntilTheRecapHasBeenSeen) {
  snapshot.me.role = Role::Warden;
  snapshot.deepest = 3;
  snapshot.won = true;
  snapshot.offered_by = add_friend({{4, 1}, 0}).id;
  EXPECT_EQ(prompt_for(snapshot)->text, "bo offers a new dungeon");
  const RecapNews seen{true, snapshot.offered_by};
  EXPECT_EQ(prompt_for(snapshot, seen)->text, "Choose a talent");
  add_rat({{3, 1}, 0});
  EXPECT_FALSE(prompt_for(snapshot));
}

TEST_F(World, ThePouchKeepsToAKindUntilItRunsOut) {
  const ItemKind fire = snapshot.rules->item_named("firepot").value();
  const ItemKind smoke = snapshot.rules->item_named("smoke_bomb").value();
  Pouch pouch;
  EXPECT_FALSE(pouch.ready(snapshot));
  snapshot.items = {{Tag{10}, fire, snapshot.me.id}, {Tag{11}, smoke, snapshot.me.id}};
  pouch.choose(fire);
  pouch.choose_next(snapshot);
  EXPECT_EQ(pouch.ready(snapshot)->kind, smoke);
  snapshot.items.pop_back();
  EXPECT_EQ(pouch.ready(snapshot)->kind, fire);
}

TEST_F(World, TheTutorTeachesOneVerbAtATimeWhenItIsOfUseAndLeavesVeteransAlone) {
  Tutor tutor;
  const auto taught = [&] {
    const std::optional<Lesson>& lesson = tutor.advance(snapshot, kStepSeconds);
    return lesson ? std::optional(lesson->control) : std::nullopt;
  };
  EXPECT_EQ(taught(), std::nullopt);
  tutor.note_uses([](Control) { return true; });
  add_rat({{1, 1}, 0});
  for (const Control control : {Control::Strike, Control::Guard, Control::Shove}) {
    EXPECT_EQ(taught(), control);
    EXPECT_EQ(taught(), control);
    tutor.note_uses([control](Control it) { return it == control; });
  }
  EXPECT_EQ(taught(), std::nullopt);
  stand_at({{3, 1}, 0});
  snapshot.monsters[0].stance.place.cell.x = 4;
  EXPECT_EQ(tutor.advance(snapshot, kStepSeconds).value_or(Lesson{}).text,
            "Shove it over the edge");
  snapshot.me.deeds.kills = 100;
  EXPECT_EQ(Tutor().advance(snapshot, kStepSeconds).has_value(), false);
}

TEST_F(World, AShovedMonsterIsSeenToFall) {
  add_rat({{4, 1}, 0});
  frames(2);
  snapshot.monsters.clear();
  frames(1);
  animator.handle_cue({event::CueKind::Plunged, kThing, {{4, 1}, 0}, {{5, 1}, 0}}, snapshot);
  frames(30);
  ASSERT_EQ(animator.scene().plunging.size(), 1U);
  EXPECT_NEAR(animator.scene().plunging[0].feet.x, 5.5F, 0.01F);
  EXPECT_GT(animator.scene().plunging[0].feet.depth, 0.2F);
  frames(60);
  EXPECT_TRUE(animator.scene().plunging.empty());
}

TEST(Smoother, TenRecordsASecondBecomeAnEvenGlideThatEndsOnTheLast) {
  const auto record = [](int frame) {
    return Actor{.feet = {std::min(frame / 6, 20) / 3.F, 5, 0}};
  };
  Smoother smoother(record(0));
  float shown = 0;
  for (int frame = 0; frame < 180; ++frame) {
    Actor actor = record(frame);
    smoother.apply(actor, kStepSeconds);
    const float stride = actor.feet.x - std::exchange(shown, actor.feet.x);
    EXPECT_GE(stride, 0);
    EXPECT_LT(record(frame).feet.x - shown, 0.7F);
    if (frame > 40 && frame < 120) {
      EXPECT_NEAR(stride, 1.F / 18, 0.15F / 18);
    }
  }
  EXPECT_NEAR(shown, 20.F / 3, 0.001F);
  EXPECT_NEAR(smoother.cells_walked(), 20.F / 3, 0.001F);
}

TEST(Smoother, TakesTheSamePathAtAnyFrameRate) {
  Spring slow;
  Spring quick;
  slow.follow(1, 0.2F, 0.1F);
  for (int i = 0; i < 20; ++i) quick.follow(1, 0.2F, 0.005F);
  EXPECT_GT(slow.value, 0.1F);
  EXPECT_NEAR(slow.value, quick.value, 1e-4F);
}

TEST(Smoother, TurnsTheShortWayPastNorthAndDoesNotSlideAcrossTheLevel) {
  Smoother smoother({.feet = {1, 1, 0}, .head = 240});
  Actor actor{.feet = {20, 20, 0}, .head = 16};
  smoother.apply(actor, kStepSeconds);
  EXPECT_GT(actor.head, 240);
  EXPECT_EQ(actor.feet.x, 20);
  EXPECT_EQ(actor.cells_walked, 0);
}

TEST_F(World, YourOwnStepShowsAtOnceAndAFriendsGlides) {
  PlayerView& other = add_friend({{2, 1}, 0});
  frames(1);
  stand_at(other.stance.place = {{3, 1}, 0});
  frames(1);
  EXPECT_EQ(animator.you().feet.x, 3.5F);
  EXPECT_GT(animator.scene().actors[0].feet.x, 2.5F);
  EXPECT_LT(animator.scene().actors[0].feet.x, 3);
}

TEST_F(World, TheEyeFallsDownAChasmButNeverPassesThroughAFloor) {
  frames(60);
  stand_at({{5, 1}, 1});
  frames(1);
  EXPECT_NEAR(eye_depth(), -kEyeHeight, 0.05F);
  EXPECT_EQ(animator.screen_effects().darkness, 0);
  frames(60);
  EXPECT_FLOAT_EQ(eye_depth(), 1 - kEyeHeight);

  stand_at({{6, 1}, 0});
  frames(1);
  EXPECT_FLOAT_EQ(eye_depth(), -kEyeHeight);
  EXPECT_EQ(animator.screen_effects().darkness, 1);
}

TEST_F(World, AWoundFlashesSoundsAndShowsItsAmountAndDirection) {
  frames(1);
  animator.handle_cue({event::CueKind::Hurt, kMe, {{2, 1}, 0}, {{3, 1}, 0}, 4}, snapshot);
  EXPECT_EQ(animator.screen_effects().hurt_flash, 1);
  EXPECT_NEAR(animator.screen_effects().hurt_from_degrees.value(), 90, 0.01F);
  EXPECT_EQ(animator.damage_numbers().at(0).change, -4);
  EXPECT_EQ(animator.take_sounds().back().sound, Sound::Hurt);
  EXPECT_NE(animator.camera(0, 0, settings).yaw_degrees, 0);
  settings.bob = 0;
  EXPECT_EQ(animator.camera(0, 0, settings).yaw_degrees, 0);

  frames(120);
  EXPECT_EQ(animator.screen_effects().hurt_flash, 0);
  EXPECT_TRUE(animator.damage_numbers().empty() && animator.scene().effects.empty());
}

TEST_F(World, AHiddenAvatarGivesWayToTheDefaultFigure) {
  PlayerView& other = add_friend({{3, 1}, 0});
  other.avatar = std::make_shared<Avatar>();
  frames(1);
  EXPECT_EQ(animator.scene().actors[0].avatar, other.avatar);
  settings.hidden_avatars.insert(to_hex(other.id));
  frames(1);
  EXPECT_EQ(animator.scene().actors[0].avatar, nullptr);
}

TEST_F(World, TheInteractKeyPrefersWakingThenRevivingThenClimbingThenTaking) {
  EXPECT_FALSE(prompt_for(snapshot));
  stand_at({{6, 1}, 1});
  snapshot.items.push_back({kThing, ItemKind::Sword, std::nullopt, {{5, 1}, 1}});
  EXPECT_EQ(prompt_for(snapshot)->text, "Climb up to level 0");
  add_friend({{5, 1}, 1}).state = PlayerState::Fallen;
  EXPECT_EQ(std::get<action::Revive>(std::get<Action>(prompt_for(snapshot)->choice)).player,
            kFriend);
  snapshot.players.clear();
  stand_at({{4, 1}, 1});
  EXPECT_EQ(prompt_for(snapshot)->text, "Take the sword");
  snapshot.me.state = PlayerState::Fallen;
  EXPECT_TRUE(std::holds_alternative<action::Wake>(std::get<Action>(prompt_for(snapshot)->choice)));
}

TEST_F(World, TheFallenAreToldOfRevivalOnlyWhileAFriendIsStanding) {
  snapshot.wakes_in_ms = 11'500;
  EXPECT_EQ(advice_to_the_fallen(snapshot), "You wake in 12 s");
  add_friend({{3, 1}, 0}).state = PlayerState::Stone;
  EXPECT_EQ(advice_to_the_fallen(snapshot), "You wake in 12 s");
  add_friend({{4, 1}, 0}).state = PlayerState::Fallen;
  EXPECT_EQ(advice_to_the_fallen(snapshot), "So has everyone else. You wake in 12 s");
  add_friend({{5, 1}, 0});
  EXPECT_EQ(advice_to_the_fallen(snapshot), "A friend can revive you, or you wake in 12 s");
}

TEST_F(World, WhatYouWalkOverIsTakenOnceAndWhatYouDropStaysUntilYouComeBack) {
  AutoPickup pickup;
  snapshot.items.push_back({kThing, ItemKind::Potion, std::nullopt, {{3, 1}, 0}});
  EXPECT_TRUE(pickup.items_to_take(snapshot).empty());
  stand_at({{3, 1}, 0});
  EXPECT_EQ(pickup.items_to_take(snapshot), std::vector{kThing});
  EXPECT_TRUE(pickup.items_to_take(snapshot).empty());

  snapshot.items[0].holder = snapshot.me.id;
  pickup.items_to_take(snapshot);
  snapshot.items[0].holder.reset();
  for (const int x : {3, 2, 3, 2, 1, 2}) {
    stand_at({{x, 1}, 0});
    EXPECT_TRUE(pickup.items_to_take(snapshot).empty()) << x;
  }
  stand_at({{3, 1}, 0});
  EXPECT_EQ(pickup.items_to_take(snapshot), std::vector{kThing});
}

TEST_F(World, AnElixirIsNotChosenForASmallWound) {
  EXPECT_FALSE(best_drink(snapshot));
  snapshot.items = {{Tag{7}, ItemKind::Elixir, snapshot.me.id},
                    {Tag{8}, ItemKind::Potion, snapshot.me.id}};
  EXPECT_EQ(best_drink(snapshot), Tag{8});
  snapshot.full_health = snapshot.me.health + snapshot.rules->of(ItemKind::Elixir).power;
  EXPECT_EQ(best_drink(snapshot), Tag{7});
}

float peak_of(std::span<const float> samples, std::size_t first = 0, std::size_t step = 1) {
  float peak = 0;
  for (std::size_t i = first; i < samples.size(); i += step) {
    peak = std::max(peak, std::abs(samples[i]));
  }
  return peak;
}

TEST(Sounds, EachIsItsOwnAndAudibleAndStartsAndEndsWithoutAClick) {
  std::set<std::vector<float>> heard;
  for (int sound = 0; sound < kSounds; ++sound) {
    const std::vector<float> samples = synthesize(static_cast<Sound>(sound));
    ASSERT_GT(peak_of(samples), 0.05F) << sound;
    EXPECT_LT(peak_of(samples), 1) << sound;
    EXPECT_LT(std::abs(samples.front()) + std::abs(samples.back()), 0.001F) << sound;
    EXPECT_TRUE(heard.insert(samples).second) << sound;
  }
}

TEST(Sounds, ComeFromTheirSideAndFadeWithDistanceAndFloors) {
  const Spot here{10, 10, 3};
  const StereoGain east = stereo_gain_of({13, 10, 3}, here, 0);
  EXPECT_GT(east.right, 2 * east.left);
  EXPECT_NEAR(stereo_gain_of({13, 10, 3}, here, 180).left, east.right, 1e-4F);
  EXPECT_EQ(stereo_gain_of(here, here, 40).left, stereo_gain_of(here, here, 40).right);
  EXPECT_LT(stereo_gain_of({18, 10, 3}, here, 0).right, east.right);
  EXPECT_LT(stereo_gain_of({13, 10, 4}, here, 0).right, east.right);
  EXPECT_EQ(stereo_gain_of({30, 30, 3}, here, 0).right, 0);
}

TEST(Sounds, ManyAtOnceStayInTheirChannelAndInRangeAndDecay) {
  Mixer mixer;
  for (int i = 0; i < 500; ++i) mixer.play(Sound::Thud, {0, 1});
  std::vector<float> second(2 * kSampleRate);
  mixer.fill(second);
  EXPECT_EQ(peak_of(second, 0, 2), 0);
  EXPECT_GT(peak_of(second, 1, 2), 0.9F);
  EXPECT_LE(peak_of(second), 1);
  for (int i = 0; i < 4; ++i) mixer.fill(second);
  EXPECT_EQ(peak_of(second), 0);
}

}  // namespace
}  // namespace undercroft::window
