// This player's attacks: blows, shots, shoves, and landing on a monster from above.
#pragma once

#include <optional>

#include "replica/core/world_info.h"
#include "replica/game/blows.h"

namespace undercroft {

class Fighter {
 public:
  Fighter(const WorldInfo& info, const TickClock& clock, const Self& self, const Roster& roster,
          const World& world, WorldEditor& editor, CommitQueue& commits, EventQueue& events,
          Knocks& knocks, Walker& walker, Posture& posture, Health& health, Blows& blows)
      : info_(info),
        clock_(clock),
        self_(self),
        roster_(roster),
        world_(world),
        editor_(editor),
        commits_(commits),
        events_(events),
        knocks_(knocks),
        walker_(walker),
        posture_(posture),
        health_(health),
        blows_(blows) {}

  void attack(Ticket ticket, Tag target);
  void swing(Ticket ticket, const action::Swing& swing);
  void shove(Ticket ticket, std::optional<Tag> target);
  /// Hits the monsters at the landing place, which break the fall. With none, it hurts.
  void land_after_falling(int levels);
  /// Ends the waiting attack with this error.
  void cancel(const Error& why);
  void tick();

  [[nodiscard]] Millis shove_in_ms() const;

 private:
  /// Waits for the last blow's recovery to end.
  struct PendingAttack {
    Ticket ticket{};
    Tag target{};
  };

  [[nodiscard]] Result<const Monster*> find_target(Tag tag) const;
  /// As it is met from this player's level.
  [[nodiscard]] Stance stance_of(const Monster& monster) const;
  /// The monster that an attack along the weapon would hit, or null.
  [[nodiscard]] const Monster* aimed_at(const Gear& gear, Reach reach, int pitch) const;
  void attack_when_ready();
  /// Starts the blow or shot, and lands it if there is a target.
  void strike(Ticket ticket, Reach reach, const Monster* target);
  [[nodiscard]] std::vector<Tag> swept_by(const Blow& blow, const Gear& gear, Tag target) const;
  void push(const Monster& monster);

  const WorldInfo& info_;
  const TickClock& clock_;
  const Self& self_;
  const Roster& roster_;
  const World& world_;
  WorldEditor& editor_;
  CommitQueue& commits_;
  EventQueue& events_;
  Knocks& knocks_;
  Walker& walker_;
  Posture& posture_;
  Health& health_;
  Blows& blows_;
  std::optional<PendingAttack> attack_;
  Millis shove_ms_ = 0;  ///< When the last shove's recovery ends.
};

}  // namespace undercroft
