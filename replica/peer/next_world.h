// "New dungeon, same party": how a peer that has left one world opens the next.
//
// Everyone keeps their port, so the addresses that worked still do. They also search for each
// other there, which keeps the routers between them open.
#pragma once

#include "replica/peer.h"
#include "replica/peer/peer_core.h"

namespace undercroft {

struct Sequel {
  Handover handover;
  Snapshot last;  ///< Of the world that is left.
  bool asks_router = false;
  std::string stun_server;
};

NextWorld host_next_world(const Sequel& sequel, const std::string& seed);
NextWorld join_next_world(const Sequel& sequel);

}  // namespace undercroft
