// The window: a front end over one Peer.
#pragma once

#include <memory>

#include "replica/peer.h"

namespace undercroft::window {

bool display_available();

/// Plays on `peer`, or starts at the menu if that is null, until the window is closed or
/// `platform::quit_requested`. `options` serve whatever is hosted or joined from the menu.
Result<void> play(const PeerOptions& options, std::unique_ptr<Peer> peer);

}  // namespace undercroft::window
