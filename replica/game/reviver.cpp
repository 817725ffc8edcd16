#include "replica/game/reviver.h"

#include <utility>

namespace undercroft {

Result<void> Reviver::check_can_revive(Tag player) const {
  const std::optional<Stance> stance = roster_.stance_of(player);
  if (!stance || world_.vitals(player).health > 0) {
    return fail_as(code::kNotFallen, "no fallen friend has that tag");
  }
  if (!within_reach(world_.terrain(), self_.body().place, stance->place)) {
    return fail_as(code::kOutOfReach, "you must stand beside them");
  }
  return {};
}

Result<void> Reviver::check_undisturbed(const Kneeling& kneeling) const {
  if (world_.tally(self_.tag).harm != kneeling.harm) {
    return fail_as(code::kHurt, "you were hurt before they were up");
  }
  // A key that is let go a moment late still moves the player a little.
  const Point now = walker_.position().point;
  const int moved = std::abs(now.x - kneeling.point.x) + std::abs(now.y - kneeling.point.y);
  if (moved > Point::kPerCell || posture_.actions() != kneeling.actions) {
    return fail_as(code::kStopped, "you stopped before they were up");
  }
  if (!roster_.stance_of(kneeling.revival.player)) {
    return fail_as(code::kStone, "they have turned to stone");
  }
  return check_can_revive(kneeling.revival.player);
}

void Reviver::revive(Ticket ticket, Tag player) {
  if (const Result<void> allowed = check_can_revive(player); !allowed) {
    return events_.answer(ticket, fail(allowed));
  }
  interrupt({"another revival took its place", code::kStopped});
  const Rules& rules = world_.rules();
  const int quicker = figure_of(rules, world_.gear_of(self_.id).talents, Talent::Medic);
  kneeling_ = {.revival = {ticket, player, world_.vitals(player).falls},
               .ticks_needed = lowered_by(rules.player.revive_ticks, quicker),
               .point = walker_.position().point,
               .harm = world_.tally(self_.tag).harm,
               .actions = posture_.actions()};
  finish_if_due();
}

void Reviver::finish_if_due() {
  if (kneeling_->ticks < kneeling_->ticks_needed) return;
  const Revival revival = std::exchange(kneeling_, std::nullopt)->revival;
  editor_.write(fact::Revival{revival.player, revival.fall});
  editor_.change_tally([](fact::Tally& tally) { add_to_total(tally.rescues, 1); });
  written_.push_back(revival);
}

void Reviver::tick() {
  if (!kneeling_) return;
  if (const Result<void> going_on = check_undisturbed(*kneeling_); !going_on) {
    return interrupt(going_on.error());
  }
  ++kneeling_->ticks;
  finish_if_due();
}

void Reviver::check_revivals() {
  std::erase_if(written_, [&](const Revival& revival) {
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

void Reviver::interrupt(const Error& why) {
  if (!kneeling_) return;
  events_.answer(std::exchange(kneeling_, std::nullopt)->revival.ticket, tl::unexpected(why));
}

void Reviver::cancel_all(const Error& why) {
  interrupt(why);
  for (const Revival& revival : std::exchange(written_, {})) {
    events_.answer(revival.ticket, tl::unexpected(why));
  }
}

std::optional<int> Reviver::percent() const {
  if (!kneeling_) return std::nullopt;
  return 100 * kneeling_->ticks / kneeling_->ticks_needed;
}

}  // namespace undercroft
