// Nodes on a network that exists only in memory, under a clock that the test turns. It shows what
// loopback cannot: who can reach whom, and exactly how long things take.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <set>

#include "net/core/node.h"
#include "tests/net/heard.h"

namespace undercroft::net {

class PaperNetwork;

/// One machine, and the Wire of the node that runs on it.
class Machine final : public Wire, public Heard {
 public:
  Machine(PaperNetwork& network, Address at, const std::string& name, const WorldKey& world_key);

  std::optional<ConnectionId> connect(Address to) override;
  void send(ConnectionId connection, Frame frame) override;
  void close(ConnectionId connection) override;
  void send_datagram(Address to, ByteView bytes) override;
  void set_secrets(const Secrets& /*secrets*/) override {}

  [[nodiscard]] std::optional<Route> route_to(const Machine& other) const;

  Address address;
  PublicKey key;
  Node node;
  bool running = true;
  bool plugged_in = true;
  /// Every frame that it has been sent.
  std::vector<Bytes> frames_seen;

 private:
  friend class PaperNetwork;
  struct Far {
    Address address;
    Address own_address;
    /// Reliable frames that a cut holds up, as ENet would by sending them again.
    std::vector<WireEvent> held;
  };

  void pass(ConnectionId connection);

  PaperNetwork& network_;
  std::map<ConnectionId, Far> connections_;
  std::multimap<Millis, WireEvent> inbox_;
};

class PaperNetwork : public testing::Test {
 protected:
  Machine& start(const std::string& name);
  Machine& join(const std::string& name, const Machine& member);
  /// The same identity at a new address, with the contacts that it had stored.
  Machine& restart(const std::string& name, const Machine& before);
  Address fresh_address();
  /// Removes every machine.
  void clear();

  /// Nothing passes between the two, or everything does again.
  void wall(const Machine& first, const Machine& second);
  void open_wall(const Machine& first, const Machine& second);

  void run_for(Millis duration_ms);
  /// How long it took for `condition` to hold; kNever if that is more than `limit_ms`.
  Millis time_until(const std::function<bool()>& condition, Millis limit_ms = 60'000);
  Millis time_to_link(const std::vector<Machine*>& group);

  WorldKey key_ = generate_world_key();
  Millis now_ = 1'000'000;
  Millis delay_ms_ = 20;

 private:
  friend class Machine;
  /// False if it cannot get there now.
  bool carry(const Machine& from, Address to, const WireEvent& event);
  void step();

  std::list<Machine> machines_;
  std::set<std::pair<const Machine*, const Machine*>> walls_;
  std::uint32_t addresses_given_ = 0;
  std::uint64_t connections_made_ = 0;
};

}  // namespace undercroft::net
