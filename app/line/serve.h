// The line protocol on the standard streams.
#pragma once

#include "replica/peer.h"

namespace undercroft::line {

/// Opens a world, with the options that the first peer was given.
using OpenWorld = std::function<Result<std::unique_ptr<Peer>>(const NextWorld&)>;

/// Prints READY, then serves until `quit`, the end of input, `os::quit_requested` or the
/// peer's failure. The peer has left when it returns. A `headless` one's notes are logged too.
Result<void> serve_standard_streams(std::unique_ptr<Peer> first, const OpenWorld& open,
                                    bool headless);

/// The invite for standard output: without its key if that is systemd's journal, which others read.
std::string printable_invite(const std::string& invite);

}  // namespace undercroft::line
