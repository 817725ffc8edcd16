#include "replica/game/fighter.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "replica/core/attack_cue.h"

namespace undercroft {
namespace {

using event::CueKind;

// Long enough for a record to get through, and short enough to end before the next blow.
constexpr int kAttackPoseTicks = 2;
constexpr Millis kSitAfterMs = 1500;

}  // namespace

void Fighter::attack(Ticket ticket, Tag target) {
  if (attack_) {
    events_.answer(attack_->ticket, fail_as(code::kStopped, "another attack took its place"));
  }
  attack_ = {ticket, target};
  attack_when_ready();
}

void Fighter::attack_when_ready() {
  assert(attack_);
  const Monster* target = world_.monster(attack_->target);
  const Gear gear = world_.gear_of(self_.id);
  const auto reaches = [&](Reach reach) {
    return can_hit(world_.terrain(), gear, reach, self_.body().place, target->stance.place);
  };
  const Ticket ticket = attack_->ticket;
  if (target == nullptr) {
    events_.answer(ticket, roster_.stance_of(attack_->target)
                               ? fail_as(code::kFriend, "friends cannot be hurt")
                               : fail_as(code::kNoTarget, "no living monster has that tag"));
  } else if (!reaches(Reach::Close) && !reaches(Reach::Ranged)) {
    events_.answer(ticket, fail_as(code::kOutOfReach, "the target is out of reach"));
  } else if (clock_.now_ms() < ready_ms_) {
    return;
  } else {
    self_.body().weapon = angle_between(walker_.position().point, point_of(target->stance));
    strike(ticket, reaches(Reach::Close) ? Reach::Close : Reach::Ranged, target);
  }
  attack_.reset();
}

void Fighter::swing(Ticket ticket, const action::Swing& swing) {
  if (clock_.now_ms() < ready_ms_) {
    events_.answer(ticket,
                   fail_as(code::kRecovering, "you are still recovering from the last blow"));
    return;
  }
  const Stance& me = self_.body();
  const Gear gear = world_.gear_of(self_.id);
  const Monster* target = nullptr;
  std::optional<int> least;
  for (int level = 0; level < kLevels; ++level) {
    if (!has_level(world_.terrain().levels_in_view(me.place.level), level)) continue;
    for (const Monster& monster : world_.monsters(level)) {
      const auto error =
          aim_error(world_.terrain(), gear, swing.reach, me, swing.pitch, monster.stance);
      if (!error || (least && *least <= *error)) continue;
      least = error;
      target = &monster;
    }
  }
  strike(ticket, swing.reach, target);
}

void Fighter::strike(Ticket ticket, Reach reach, const Monster* target) {
  assert(clock_.now_ms() >= ready_ms_);
  const Blow blow = blow_of(world_.rules(), world_.gear_of(self_.id), reach);
  ready_ms_ = clock_.now_ms() + blow.recovery_ms;
  attack_pose_ = reach == Reach::Close ? Pose::Strike : Pose::Shoot;
  attack_pose_ticks_ = kAttackPoseTicks;
  self_.body().pose = attack_pose_;
  event::Cue cue = attack_cue(world_.terrain(), self_.tag, self_.body(), blow.range);
  if (target != nullptr) cue.to = target->stance.place;
  events_.cue(cue);
  if (target == nullptr) {
    events_.answer(ticket, Tag::None);
    return;
  }
  assert(target->health > 0);
  // The write may remove the monster, and so leave `target` dangling.
  const Tag tag = target->tag;
  fact::Wound wound = world_.facts().get(fact::Wound{tag, self_.writer});
  wound.damage += std::min(blow.damage, target->health);
  editor_.write(wound);
  commits_.answer_when_stored(ticket, tag);
}

void Fighter::revive(Ticket ticket, Tag player) {
  const std::optional<Stance> stance = roster_.stance_of(player);
  const fact::Vitals vitals = world_.vitals(player);
  const Place here = self_.body().place;
  if (!stance || vitals.health > 0) {
    events_.answer(ticket, fail_as(code::kNotFallen, "no fallen friend has that tag"));
  } else if (!within_reach(world_.terrain(), here, stance->place)) {
    events_.answer(ticket, fail_as(code::kOutOfReach, "you must stand beside them"));
  } else {
    editor_.write(fact::Revival{player, vitals.falls});
    revivals_.push_back({ticket, player, vitals.falls});
  }
}

void Fighter::check_revivals() {
  const fact::Vitals mine = world_.vitals(self_.tag);
  if (mine.health == 0 && world_.facts().get(fact::Revival{self_.tag}).fall >= mine.falls) {
    stand_up();
    events_.note("A friend has revived you.");
  }
  std::erase_if(revivals_, [&](const PendingRevival& revival) {
    const fact::Vitals theirs = world_.vitals(revival.player);
    if (theirs.health > 0 || theirs.falls != revival.fall) {
      commits_.answer_when_stored(revival.ticket);
    } else if (!roster_.stance_of(revival.player)) {
      events_.answer(revival.ticket, fail_as(code::kStone, "they have turned to stone"));
    } else {
      return false;
    }
    return true;
  });
}

void Fighter::wake(Ticket ticket) {
  if (!fallen()) {
    events_.answer(ticket, fail_as(code::kNotFallen, "you have not fallen"));
    return;
  }
  wake_at_stairs();
  commits_.answer_when_stored(ticket);
}

void Fighter::wake_at_stairs() {
  const Dungeon& dungeon = world_.dungeon();
  const int stairs = world_.vitals(self_.tag).stairs;
  walker_.wake_at(dungeon.start_of(std::min(stairs, dungeon.depth - 1)));
  stand_up();
  events_.note("You wake at the last stairs.");
}

void Fighter::stand_up() {
  fallen_for_ms_ = 0;
  const int restored = max_health() * world_.rules().player.wake_health_percent / 100;
  editor_.change_vitals([&](fact::Vitals& vitals) { vitals.health = std::max(restored, 1); });
  self_.body().pose = Pose::Stand;
}

void Fighter::cancel_all(const Error& why) {
  for (const PendingRevival& revival : std::exchange(revivals_, {})) {
    events_.answer(revival.ticket, tl::unexpected(why));
  }
  if (attack_) events_.answer(std::exchange(attack_, std::nullopt)->ticket, tl::unexpected(why));
}

void Fighter::handle_attack(const Monster& monster) {
  if (fallen() || info_.peaceful) return;
  const int damage = damage_from(world_.terrain(), monster, self_.body(), world_.gear_of(self_.id));
  if (damage == 0) return;
  walker_.halt({"you were hurt on the way", code::kHurt});
  hurt(damage, monster.stance.place);
}

void Fighter::land_after_falling(int levels) {
  const Place here = self_.body().place;
  events_.cue({CueKind::Dropped, self_.tag, here, here, levels});
  const int damage = levels * world_.rules().player.fall_damage;
  if (!info_.peaceful) hurt(std::min(damage, health() - 1), here);
}

void Fighter::hurt(int amount, Place from) {
  amount = std::min(amount, health());
  if (amount <= 0) return;
  healing_for_ms_ = 0;
  events_.cue({CueKind::Hurt, self_.tag, self_.body().place, from, amount});
  editor_.change_vitals([&](fact::Vitals& vitals) {
    vitals.health -= amount;
    if (vitals.health == 0) ++vitals.falls;
  });
  if (!fallen()) return;
  self_.body().pose = Pose::Fallen;
  if (attack_) {
    events_.answer(std::exchange(attack_, std::nullopt)->ticket,
                   fail_as(code::kFallen, "you have fallen"));
  }
}

void Fighter::heal(int amount) {
  if (unhurt()) return;
  editor_.change_vitals([&](fact::Vitals& vitals) {
    vitals.health = std::min(max_health(), vitals.health + amount);
  });
}

Millis Fighter::wakes_in_ms() const {
  return fallen() ? (world_.rules().player.wake_ticks * kTickMs) - fallen_for_ms_ : 0;
}

void Fighter::tick() {
  Stance& stance = self_.body();
  if (fallen()) {
    stance.pose = Pose::Fallen;
    fallen_for_ms_ += kTickMs;
    if (wakes_in_ms() <= 0) wake_at_stairs();
    return;
  }
  const Millis heal_every_ms = world_.rules().player.heal_ticks * kTickMs;
  const bool healing = heal_every_ms > 0 &&
                       world_.terrain()[stance.place.level].sanctuary.has(stance.place.cell) &&
                       health() < max_health();
  healing_for_ms_ = healing ? healing_for_ms_ + kTickMs : 0;
  if (healing && healing_for_ms_ % heal_every_ms == 0) heal(1);

  // Peers read an attack from a change of pose, so the next one waits until the pose has ended.
  const bool was_attacking = stance.pose == Pose::Strike || stance.pose == Pose::Shoot;
  if (attack_ && !was_attacking) attack_when_ready();
  if (attack_pose_ticks_ > 0) {
    --attack_pose_ticks_;
    stance.pose = attack_pose_;
  } else if (walker_.moving()) {
    stance.pose = Pose::Walk;
  } else {
    stance.pose = healing_for_ms_ >= kSitAfterMs ? Pose::Sit : Pose::Stand;
  }
}

}  // namespace undercroft
