// What we keep beside one of ENet's peer slots: the frames that wait for room in the window.
#pragma once

#include <enet/enet.h>

#include <array>
#include <list>
#include <optional>

#include "net/core/wire.h"
#include "net/wire/envelope.h"
#include "net/wire/pacer.h"

namespace undercroft::net {

/// ENet's packets point back at it, so the slot must be reset before this goes.
class Connection {
 public:
  Connection(ConnectionId id, ENetPeer& peer, bool dialled, const Secrets& secrets);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// Turns off what ENet would do by itself: pinging, and throttling unreliable packets.
  void take_over();
  /// False if too much is waiting.
  bool queue(Frame frame, Millis now);
  /// Hands ENet what the window and the rate allow. False if that is nothing.
  bool feed(Millis now);
  /// Call before ENet acts on it.
  void note(const Acknowledgement& acknowledgement, Millis now);
  /// Replaces ENet's times for sending again. Returns how long until this connection needs service.
  std::optional<Millis> schedule();

  [[nodiscard]] ConnectionId id() const { return id_; }
  [[nodiscard]] ENetPeer& peer() const { return peer_; }
  [[nodiscard]] const TagKey& sending_key() const { return sending_key_; }
  [[nodiscard]] const TagKey& receiving_key() const { return receiving_key_; }
  [[nodiscard]] bool is_open() const { return peer_.state == ENET_PEER_STATE_CONNECTED; }
  [[nodiscard]] bool is_drained() const { return waiting_bytes_ == 0 && in_flight_bytes_ == 0; }

 private:
  void hand_over(Lane lane, ByteView bytes);

  ConnectionId id_;
  ENetPeer& peer_;
  TagKey sending_key_;
  TagKey receiving_key_;
  std::array<std::list<Bytes>, kLaneCount> waiting_;
  std::size_t waiting_bytes_ = 0;
  std::size_t in_flight_bytes_ = 0;
  Pacer pacer_;
  Allowance allowance_{kReliableFramesOut};
  bool held_by_rate_ = false;
};

/// Visits the commands that ENet has sent to `peer`, and that await acknowledgement.
template <typename Visit>
void for_each_unacknowledged(ENetPeer& peer, Visit visit) {
  ENetList* const list = &peer.sentReliableCommands;
  for (ENetListNode* node = enet_list_begin(list); node != enet_list_end(list); node = node->next) {
    visit(*reinterpret_cast<ENetOutgoingCommand*>(node));
  }
}

}  // namespace undercroft::net
