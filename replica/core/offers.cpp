#include "replica/core/offers.h"

#include <algorithm>

#include "proto/replica.pb.h"

namespace undercroft {

Offer Offers::send(const std::string& key) {
  wire::Message message;
  message.set_offer(key);
  for (const LinkedPeer& peer : roster_.peers()) outbox_.send(peer, message);
  return {self_.id, key, party()};
}

void Offers::receive(const LinkedPeer& peer, const std::string& key) {
  received_ = {peer.id, key, party()};
  events_.note(names_.of(peer.id) +
               " has begun a new dungeon, and you can follow them. This world is kept either way.");
}

std::optional<Offer> Offers::received() const {
  const auto is_out = [this](const PlayerId& id) { return world_.is_shut_out(id); };
  return received_ && std::ranges::none_of(received_->party, is_out) ? received_ : std::nullopt;
}

std::vector<PlayerId> Offers::party() const {
  std::vector<PlayerId> ids;
  for (const LinkedPeer& peer : roster_.peers()) ids.push_back(peer.id);
  return ids;
}

}  // namespace undercroft
