#include "app/window/play/tutor.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "app/window/play/interactions.h"

namespace undercroft::window {
namespace {

constexpr int kKillsOfAVeteran = 25;
constexpr float kLessonSeconds = 4;
constexpr int kMostShowings = 3;
constexpr int kFriendApartCells = 5;

/// In the order of Role.
constexpr std::array kAbilityHints{"Shield: draw the monsters to you",
                                   "Mark a monster, or rope a distant friend",
                                   "Heal whoever stands in your ward", "Flare: stagger them"};

bool stands_at_an_edge(const Snapshot& snapshot, const MonsterView& monster) {
  const Monster shoved{.kind = monster.kind, .stance = monster.stance};
  return shove_from(*snapshot.terrain, snapshot.me.stance, shoved, {}).into.has_value();
}

/// The most urgent first.
std::vector<Lesson> useful_lessons(const Snapshot& snapshot) {
  const Rules& rules = *snapshot.rules;
  const PlayerView& me = snapshot.me;
  const MonsterView* beside = monster_within(snapshot, 1);
  const bool near = monster_within(snapshot, 3) != nullptr;
  const bool in_range =
      monster_within(snapshot, blow_of(rules, me.gear, Reach::Ranged).range) != nullptr;
  const bool can_shove = beside != nullptr && rules.shove.recovery_ticks > 0;
  const bool hurt = 3 * me.health < 2 * snapshot.full_health;

  std::vector<Lesson> lessons;
  const auto add = [&](bool useful, Control control, const char* text) {
    if (useful) lessons.push_back({control, text});
  };
  add(2 * me.health < snapshot.full_health && best_drink(snapshot), Control::Drink,
      "Drink a potion");
  add(can_shove && stands_at_an_edge(snapshot, *beside), Control::Shove, "Shove it over the edge");
  add(near, Control::Strike, "Strike");
  add(near && rules.guard.protection_percent > 0, Control::Guard,
      "Guard. Raise it just before the blow to parry");
  add(can_shove, Control::Shove, "Shove: it breaks off an attack");
  add(in_range && !near, Control::Shoot, "Shoot");
  if (me.role && snapshot.ready_in.ability_ms == 0) {
    add(me.role == Role::Healer ? hurt : near, Control::Ability,
        kAbilityHints[static_cast<int>(*me.role)]);
  }
  add(in_range && Pouch().ready(snapshot), Control::Throw, "Throw what you have found");
  add(!in_range && std::ranges::any_of(snapshot.players,
                                       [&](const PlayerView& player) {
                                         return player.state == PlayerState::Present &&
                                                distance(player.stance.place.cell,
                                                         me.stance.place.cell) > kFriendApartCells;
                                       }),
      Control::Ping, "Show your friends a place");
  return lessons;
}

}  // namespace

const std::optional<Lesson>& Tutor::advance(const Snapshot& snapshot, float seconds) {
  seconds_left_ -= seconds;
  const bool wanted =
      snapshot.me.state == PlayerState::Present && snapshot.me.deeds.kills < kKillsOfAVeteran;
  if (!wanted || seconds_left_ <= 0) lesson_.reset();
  useful_ = wanted ? useful_lessons(snapshot) : std::vector<Lesson>();
  for (const Lesson& lesson : useful_) {
    if (lesson_ || showings_[lesson.text] >= kMostShowings) continue;
    ++showings_[lesson.text];
    seconds_left_ = kLessonSeconds;
    lesson_ = lesson;
  }
  return lesson_;
}

void Tutor::note_uses(const std::function<bool(Control)>& was_pressed) {
  if (lesson_ && was_pressed(lesson_->control))
    useful_.push_back(*std::exchange(lesson_, std::nullopt));
  for (const Lesson& lesson : useful_) {
    if (was_pressed(lesson.control)) showings_[lesson.text] = kMostShowings;
  }
}

}  // namespace undercroft::window
