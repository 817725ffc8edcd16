// The pages on which a player looks after their character: belongings, role, talents and travel.
#pragma once

#include <optional>

#include "app/window/play/interactions.h"
#include "app/window/shell.h"

namespace undercroft::window {

/// What the player did on a page in this frame.
struct PageChoice {
  std::optional<Action> action;
  bool closed = false;
};

PageChoice draw_belongings_page(const Snapshot& snapshot, Pouch& pouch);
/// The roles to change to, and the friends to travel to.
PageChoice draw_sanctuary_page(const Snapshot& snapshot, const Settings& settings);
PageChoice draw_talent_page(const Snapshot& snapshot);

}  // namespace undercroft::window
