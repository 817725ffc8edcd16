// What a peer knows of its place in the network, and what follows for its invite.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "net/core/control.h"
#include "net/mesh.h"

namespace undercroft::net {

struct Standing {
  /// The addresses that the socket listens on, the likeliest first. Never empty.
  std::vector<Address> local;
  std::optional<Invite> advertised;
  /// The router's outer address: mapped by UPnP, or shown to work by someone who joined there.
  std::optional<Address> outer;
};

Reachability reachability_of(const Standing& standing, const WorldKey& key);
Whereabouts whereabouts_of(const Standing& standing);

}  // namespace undercroft::net
