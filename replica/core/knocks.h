// Staggers and shoves. Like a blow, a knock is decided by the view of whoever deals it.
//
// It shows there at once, and is sent to everyone who can see that level. The monster's owner makes
// it so. Records that the owner sent before then are ignored, so an interrupted blow never lands on
// the player who interrupted it.
#pragma once

#include <map>

#include "replica/core/event_queue.h"
#include "replica/core/outbox.h"
#include "replica/core/ownership.h"

namespace undercroft {

namespace wire {
class Knock;
}

class Knocks {
 public:
  Knocks(const TickClock& clock, const Roster& roster, const Ownership& ownership, World& world,
         EventQueue& events, Outbox& outbox)
      : clock_(clock),
        roster_(roster),
        ownership_(ownership),
        world_(world),
        events_(events),
        outbox_(outbox) {}

  /// Staggers a living monster on `cell` for that long.
  void knock(const Monster& monster, int ticks, Cell cell);
  /// Shows it falling `into` a cell. The caller kills it.
  void plunge(const Monster& monster, Cell into);
  /// Whether it has staggered too lately to be staggered again by a weapon.
  [[nodiscard]] bool is_steady(Tag monster) const;

  /// False if the message is invalid.
  bool receive(const wire::Knock& knock);
  /// Call it for each of a monster's records. False if that is older than this peer's knock.
  bool admits_record(Tag monster, Pose pose);
  void tick();

 private:
  void send(Tag monster, Place place, int ticks, bool falls);
  void show_stagger(const Monster& monster, int ticks);

  const TickClock& clock_;
  const Roster& roster_;
  const Ownership& ownership_;
  World& world_;
  EventQueue& events_;
  Outbox& outbox_;
  std::map<Tag, Millis> steady_until_ms_;
  std::map<Tag, Millis> unconfirmed_until_ms_;  ///< Of this peer's knocks on others' monsters.
};

}  // namespace undercroft
