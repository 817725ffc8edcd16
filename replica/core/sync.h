// Brings every replica's facts to every other, in two ways.
//
// Push: a peer sends its own changes to all, once they are stored; at once to those who can see
// them, and gathered otherwise.
//
// Pull: a peer tells its fellows each shard's digest on meeting, and again when a shard that has
// changed has settled. A fellow that has never had that digest sends its inventory of the shard and
// gets what it lacks. That one exchange serves late joining, reconnecting, healing a split, and a
// writer that crashed having told only some. A world at rest costs nothing.
#pragma once

#include <array>
#include <vector>

#include "replica/core/context.h"

namespace undercroft {

class Sync {
 public:
  explicit Sync(Context& context) : context_(context) {}

  /// Puts every digest into the first message to a fellow.
  void greet(Fellow& fellow, wire::Message& hello) const;
  /// Acts on a message's digests, inventories and end of a pull. False if they make no sense.
  bool receive(Fellow& fellow, const wire::Message& message);

  /// Passes on this peer's own changes, which are now stored.
  void push(const FactSet& stored);
  void tick();
  void lost_fellow();
  /// Sends all that is owed, gathered or not.
  void pay_everyone();

  /// Whether this replica has had everything that one fellow had when they met.
  [[nodiscard]] bool caught_up() const { return caught_up_; }

 private:
  struct ShardWatch {
    std::uint64_t digest = 0;
    Millis changed_ms = 0;
  };

  void pay(Fellow& fellow);
  void tell_digests();
  void pull();
  void answer_pull(const Fellow& fellow, const wire::Message& request);

  Context& context_;
  std::array<ShardWatch, kShards> shards_{};
  Millis alert_until_ms_ = 0;
  bool caught_up_ = false;
};

}  // namespace undercroft
