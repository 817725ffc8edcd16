// What a peer does before it has a replica: learn which world it has reached, and get its rules and
// its dungeon.
//
// Like the replica, it has no socket or clock.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "net/mesh.h"
#include "replica/replica.h"

namespace undercroft {

class Joiner {
 public:
  /// It adds to `progress` what the player should be shown.
  explicit Joiner(std::vector<std::string>& progress) : progress_(progress) {}

  /// Also keeps the event, for the replica to handle once there is one.
  Result<void> handle(net::MeshEvent event);

  /// Once a member has said hello. The name is that member's label for it: anything at all.
  [[nodiscard]] const std::optional<WorldInfo>& offer() const { return offer_; }

  /// Fetches the offered ruleset, unless it is built in, and then grows the dungeon from its seed.
  /// If that gives another digest, or there is no seed, the dungeon is fetched too.
  void obtain_dungeon();
  /// Null until it is here and verified.
  [[nodiscard]] const std::shared_ptr<const Dungeon>& dungeon() const { return dungeon_; }

  std::vector<Outgoing> poll_outgoing() { return std::exchange(outgoing_, {}); }
  std::vector<net::MeshEvent> take_backlog() { return std::exchange(backlog_, {}); }
  /// Whether any linked peer has the world to offer.
  [[nodiscard]] bool has_member() const { return !members_.empty(); }

 private:
  Result<void> receive(const net::Received& received);
  Result<void> receive_rules(ByteView compressed);
  Result<void> receive_dungeon(ByteView compressed);
  void grow_dungeon();
  void fetch(const Digest& digest, std::string progress);
  void ask();

  std::vector<std::string>& progress_;
  std::optional<WorldInfo> offer_;
  std::optional<Ruleset> rules_;
  std::shared_ptr<const Dungeon> dungeon_;
  std::optional<Digest> fetching_;
  std::vector<PlayerId> members_;  ///< Those who have said hello. The first is the one asked.
  std::vector<Outgoing> outgoing_;
  std::vector<net::MeshEvent> backlog_;
  std::size_t backlog_bytes_ = 0;
};

}  // namespace undercroft
