#include "replica/core/roster.h"

#include <algorithm>

#include "replica/facts/tags.h"

namespace undercroft {

const LinkedPeer& Roster::add(const PlayerId& id) {
  assert(find(id) == nullptr);
  std::size_t slot = 0;
  while (std::ranges::find(peers_, slot, &LinkedPeer::slot) != peers_.end()) ++slot;
  return *peers_.insert(std::ranges::lower_bound(peers_, id, {}, &LinkedPeer::id),
                        {id, tags::player(id), slot});
}

std::optional<LinkedPeer> Roster::remove(const PlayerId& id) {
  const auto found = std::ranges::find(peers_, id, &LinkedPeer::id);
  if (found == peers_.end()) return std::nullopt;
  const LinkedPeer removed = *found;
  peers_.erase(found);
  return removed;
}

const LinkedPeer* Roster::find(const PlayerId& id) const {
  const auto found = std::ranges::find(peers_, id, &LinkedPeer::id);
  return found != peers_.end() ? &*found : nullptr;
}

LinkedPeer* Roster::find(const PlayerId& id) {
  const auto found = std::ranges::find(peers_, id, &LinkedPeer::id);
  return found != peers_.end() ? &*found : nullptr;
}

std::optional<Stance> Roster::stance_of(Tag player) const {
  if (player == self_.tag) return self_.stance;
  const LinkedPeer* peer = find_player(player);
  return peer != nullptr ? peer->stance : std::nullopt;
}

std::vector<Body> Roster::bodies() const {
  std::vector<Body> all;
  if (self_.stance) all.push_back({self_.tag, *self_.stance});
  for (const LinkedPeer& peer : peers_) {
    if (peer.stance) all.push_back({peer.tag, *peer.stance});
  }
  return all;
}

const LinkedPeer* Roster::find_player(Tag player) const {
  const auto found = std::ranges::find(peers_, player, &LinkedPeer::tag);
  return found != peers_.end() && found->stance ? &*found : nullptr;
}

}  // namespace undercroft
