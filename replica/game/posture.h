// What this player's hands are doing: the pose that shows an action, and the wait after an attack.
#pragma once

#include <algorithm>
#include <optional>

#include "replica/core/self.h"
#include "replica/core/tick_clock.h"

namespace undercroft {

class Posture {
 public:
  Posture(const TickClock& clock, Self& self) : clock_(clock), self_(self) {}

  /// Shows an action for long enough that a record gets through.
  void show(Pose pose) {
    self_.body().pose = shown_ = pose;
    shown_ticks_ = kActionTicks;
    ++actions_;
  }
  /// A blow or shot. No other can follow for that long, and no guard for the first half of it.
  void begin_attack(Pose pose, Millis recovery_ms) {
    show(pose);
    attack_ms_ = clock_.now_ms() + recovery_ms;
    guard_ms_ = clock_.now_ms() + (recovery_ms / 2);
  }
  /// Sets the pose for this tick's record: that of an action, or else `otherwise`.
  void tick(Pose otherwise) {
    self_.body().pose = shown_ticks_ > 0 && otherwise != Pose::Fallen ? shown_ : otherwise;
    shown_ticks_ = std::max(shown_ticks_ - 1, 0);
  }

  [[nodiscard]] Millis attack_in_ms() const {
    return std::max<Millis>(attack_ms_ - clock_.now_ms(), 0);
  }
  [[nodiscard]] bool can_guard() const { return clock_.now_ms() >= guard_ms_; }
  /// Rises with each action.
  [[nodiscard]] std::uint32_t actions() const { return actions_; }

 private:
  static constexpr int kActionTicks = 2;

  const TickClock& clock_;
  Self& self_;
  Pose shown_ = Pose::Stand;
  int shown_ticks_ = 0;
  std::uint32_t actions_ = 0;
  Millis attack_ms_ = 0;
  Millis guard_ms_ = 0;
};

}  // namespace undercroft
