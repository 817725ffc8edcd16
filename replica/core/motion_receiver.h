// Moves other peers' players and monsters to where their records put them.
#pragma once

#include <optional>
#include <vector>

#include "replica/core/event_queue.h"
#include "replica/core/knocks.h"
#include "replica/core/ownership.h"
#include "replica/core/roster.h"
#include "replica/core/world.h"

namespace undercroft {

namespace wire {
class Message;
class Presence;
}  // namespace wire

class MotionReceiver {
 public:
  MotionReceiver(const Self& self, const Ownership& ownership, World& world, Knocks& knocks,
                 EventQueue& events)
      : self_(self), ownership_(ownership), world_(world), knocks_(knocks), events_(events) {}

  void add_peer(const LinkedPeer& peer) { received_.add(peer); }
  void remove_peer(const LinkedPeer& peer) { received_.remove(peer); }

  /// Marks the peer as entered, and sets its stance. False if the presence is invalid.
  bool receive_presence(LinkedPeer& peer, const wire::Presence& presence);
  /// False if there are more than pids can name.
  bool receive_aliases(const LinkedPeer& peer, const wire::Message& message);
  /// Returns the monsters that have just struck or shot; nothing if the batch is invalid.
  std::optional<std::vector<Monster>> receive_batch(LinkedPeer& peer, ByteView bytes);

  /// Where the peer's player was last seen, under the stamp of that record. It must have a body.
  [[nodiscard]] fact::Statue last_seen(const LinkedPeer& peer) const;

 private:
  struct ReceivedFromPeer {
    std::uint64_t stamp = 0;         ///< Of its newest batch.
    std::uint64_t stance_stamp = 0;  ///< Of the newest that had its player's record.
    std::vector<Tag> aliases;        ///< By pid, from 1.
  };

  const Self& self_;
  const Ownership& ownership_;
  World& world_;
  Knocks& knocks_;
  EventQueue& events_;
  PerPeer<ReceivedFromPeer> received_;
};

}  // namespace undercroft
