// This player's blows and health. Its own view decides both, so nothing here waits for the network.
#pragma once

#include <optional>
#include <vector>

#include "replica/core/commit_queue.h"
#include "replica/core/event_queue.h"
#include "replica/core/roster.h"
#include "replica/core/tick_clock.h"
#include "replica/core/world_editor.h"
#include "replica/core/world_info.h"
#include "replica/game/walker.h"

namespace undercroft {

class Fighter {
 public:
  Fighter(const WorldInfo& info, const TickClock& clock, Self& self, const Roster& roster,
          const World& world, WorldEditor& editor, CommitQueue& commits, EventQueue& events,
          Walker& walker)
      : info_(info),
        clock_(clock),
        self_(self),
        roster_(roster),
        world_(world),
        editor_(editor),
        commits_(commits),
        events_(events),
        walker_(walker) {}

  void attack(Ticket ticket, Tag target);
  void swing(Ticket ticket, const action::Swing& swing);
  void revive(Ticket ticket, Tag player);
  void wake(Ticket ticket);
  /// Ends the waiting attack and revivals with this error.
  void cancel_all(const Error& why);

  /// A monster has just struck or shot, perhaps at this player.
  void handle_attack(const Monster& monster);
  void land_after_falling(int levels);
  void heal(int amount);

  /// Stands up if a friend has revived this player, and answers the revivals that have ended.
  void check_revivals();
  /// Also sets the pose for this tick's record.
  void tick();

  [[nodiscard]] bool fallen() const { return health() == 0; }
  [[nodiscard]] bool unhurt() const { return health() >= max_health(); }
  [[nodiscard]] Millis wakes_in_ms() const;

 private:
  /// Waits for the last blow's recovery to end.
  struct PendingAttack {
    Ticket ticket{};
    Tag target{};
  };
  /// Waits for that player's own peer to write that they are up.
  struct PendingRevival {
    Ticket ticket{};
    Tag player{};
    std::uint32_t fall = 0;
  };

  [[nodiscard]] int health() const { return world_.vitals(self_.tag).health; }
  [[nodiscard]] int max_health() const {
    return full_health(world_.rules(), world_.progress().deepest);
  }
  void attack_when_ready();
  /// Starts the blow or shot, and lands it if there is a target.
  void strike(Ticket ticket, Reach reach, const Monster* target);
  void hurt(int amount, Place from);
  void stand_up();
  void wake_at_stairs();

  const WorldInfo& info_;
  const TickClock& clock_;
  Self& self_;
  const Roster& roster_;
  const World& world_;
  WorldEditor& editor_;
  CommitQueue& commits_;
  EventQueue& events_;
  Walker& walker_;
  std::optional<PendingAttack> attack_;
  std::vector<PendingRevival> revivals_;
  Millis ready_ms_ = 0;  ///< When the last blow's recovery ends.
  Pose attack_pose_ = Pose::Stand;
  int attack_pose_ticks_ = 0;
  Millis fallen_for_ms_ = 0;
  Millis healing_for_ms_ = 0;
};

}  // namespace undercroft
