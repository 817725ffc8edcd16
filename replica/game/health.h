// This player's health: wounds, healing, falling, and getting up again.
#pragma once

#include "replica/game/posture.h"
#include "replica/game/walker.h"

namespace undercroft {

class Health {
 public:
  Health(Self& self, const Roster& roster, const World& world, WorldEditor& editor,
         CommitQueue& commits, EventQueue& events, Walker& walker, const Posture& posture)
      : self_(self),
        roster_(roster),
        world_(world),
        editor_(editor),
        commits_(commits),
        events_(events),
        walker_(walker),
        posture_(posture) {}

  void hurt(int amount, Place from);
  void heal(int amount);
  /// By that share of full health, and by at least a point.
  void heal_percent(int percent);
  void wake(Ticket ticket);
  /// Stands up if a friend has revived this player.
  void check_revival();
  void tick();

  [[nodiscard]] int points() const { return world_.vitals(self_.tag).health; }
  [[nodiscard]] bool fallen() const { return points() == 0; }
  [[nodiscard]] bool unhurt() const { return points() >= full(); }
  /// It has been healing in a sanctuary for a while.
  [[nodiscard]] bool resting() const;
  [[nodiscard]] Millis wakes_in_ms() const;
  /// For how long nothing hurts this player, who has woken and done nothing since.
  [[nodiscard]] Millis grace_ms() const;
  void end_grace() { grace_ticks_ = 0; }

 private:
  [[nodiscard]] int full() const { return full_health(world_.rules(), world_.progress().deepest); }
  void stand_up();
  void wake_at_stairs();
  /// If everyone on this level is down, undoes their blows on its living monsters.
  void let_monsters_recover();

  Self& self_;
  const Roster& roster_;
  const World& world_;
  WorldEditor& editor_;
  CommitQueue& commits_;
  EventQueue& events_;
  Walker& walker_;
  const Posture& posture_;
  Millis fallen_for_ms_ = 0;
  Millis healing_for_ms_ = 0;
  bool monsters_have_recovered_ = false;  ///< Since this player fell.
  int grace_ticks_ = 0;
  std::uint32_t actions_at_waking_ = 0;
};

}  // namespace undercroft
