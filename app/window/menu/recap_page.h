// The run's figures for each player, and the way on to a new dungeon with the same party.
#pragma once

#include <string>

#include "app/window/shell.h"
#include "replica/peer.h"

namespace undercroft::window {

class RecapPage {
 public:
  RecapPage(Shell& shell, Peer& peer) : shell_(shell), peer_(peer) {}

  struct Choice {
    NextWorld next_world;  ///< Set once the player has offered or accepted one.
    bool closed = false;
  };
  Choice draw(const Snapshot& snapshot);

 private:
  NextWorld draw_ways_on(const Snapshot& snapshot);

  Shell& shell_;
  Peer& peer_;
  std::string seed_;
  bool confirming_ = false;
};

}  // namespace undercroft::window
