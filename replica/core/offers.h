// The offer of a new world to the party. It holds that world's key, so it is never stored or shown.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replica/core/event_queue.h"
#include "replica/core/outbox.h"
#include "replica/core/roster.h"
#include "replica/core/world.h"

namespace undercroft {

struct Offer {
  PlayerId from{};
  std::string key;              ///< As it came: the driver checks it.
  std::vector<PlayerId> party;  ///< The peers that were linked at the time.
};

class Offers {
 public:
  Offers(const Self& self, const Roster& roster, const World& world, const Names& names,
         EventQueue& events, Outbox& outbox)
      : self_(self),
        roster_(roster),
        world_(world),
        names_(names),
        events_(events),
        outbox_(outbox) {}

  /// To every linked peer.
  Offer send(const std::string& key);
  void receive(const LinkedPeer& peer, const std::string& key);
  /// The last that has come, unless someone who has its key has been shut out since.
  [[nodiscard]] std::optional<Offer> received() const;

 private:
  [[nodiscard]] std::vector<PlayerId> party() const;

  const Self& self_;
  const Roster& roster_;
  const World& world_;
  const Names& names_;
  EventQueue& events_;
  Outbox& outbox_;
  std::optional<Offer> received_;
};

}  // namespace undercroft
