// The peers that this one is linked to, and where their players are.
//
// A LinkedPeer holds only what several parts read. What one part alone needs to know about each
// peer, it keeps in a PerPeer of its own.
#pragma once

#include <cassert>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "replica/core/self.h"

namespace undercroft {

/// Another peer, for as long as its link lasts.
struct LinkedPeer {
  PlayerId id{};
  Tag tag{};
  std::size_t slot = 0;          ///< Its index in every PerPeer. It is reused after the link ends.
  bool greeted = false;          ///< Its replica is running, and has said hello.
  bool entered = false;          ///< It has caught up, and takes its share of the monsters.
  std::optional<Stance> stance;  ///< Nothing for a peer without a body.
};

/// A player who is in the world now.
struct Body {
  Tag tag{};
  Stance stance;
};

class Roster {
 public:
  explicit Roster(const Self& self) : self_(self) {}

  /// These two move the other peers in memory.
  const LinkedPeer& add(const PlayerId& id);
  std::optional<LinkedPeer> remove(const PlayerId& id);

  /// In the order of their ids.
  [[nodiscard]] std::span<const LinkedPeer> peers() const { return peers_; }
  [[nodiscard]] const LinkedPeer* find(const PlayerId& id) const;
  [[nodiscard]] LinkedPeer* find(const PlayerId& id);
  /// Of this peer's player or a linked peer's. Nothing for a player who is stone.
  [[nodiscard]] std::optional<Stance> stance_of(Tag player) const;
  /// This peer's player first, if it has one, and then those of the linked peers.
  [[nodiscard]] std::vector<Body> bodies() const;
  /// Null unless that player is linked, and has a body.
  [[nodiscard]] const LinkedPeer* find_player(Tag player) const;

 private:
  const Self& self_;
  std::vector<LinkedPeer> peers_;
};

/// One State for each linked peer, found without a search.
template <typename State>
class PerPeer {
 public:
  State& add(const LinkedPeer& peer) {
    if (peer.slot >= slots_.size()) slots_.resize(peer.slot + 1);
    assert(!slots_[peer.slot]);
    return slots_[peer.slot].emplace(State{});
  }
  void remove(const LinkedPeer& peer) {
    assert(holds(peer));
    slots_[peer.slot].reset();
  }

  State& operator[](const LinkedPeer& peer) {
    assert(holds(peer));
    return *slots_[peer.slot];
  }
  const State& operator[](const LinkedPeer& peer) const {
    assert(holds(peer));
    return *slots_[peer.slot];
  }

 private:
  [[nodiscard]] bool holds(const LinkedPeer& peer) const {
    return peer.slot < slots_.size() && slots_[peer.slot].has_value();
  }

  std::vector<std::optional<State>> slots_;
};

}  // namespace undercroft
