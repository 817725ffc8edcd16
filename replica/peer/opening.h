// Peer::host and Peer::join for a party that comes from another world.
#pragma once

#include "replica/peer.h"
#include "replica/peer/peer_core.h"

namespace undercroft {

/// A world that is not stored yet gets the handover's key.
Result<std::unique_ptr<Peer>> host_with(const Handover& handover, const PeerOptions& options,
                                        const HostOptions& world);
Result<std::unique_ptr<Peer>> join_with(const Handover& handover, const PeerOptions& options,
                                        const std::vector<net::HostPort>& addresses);

}  // namespace undercroft
