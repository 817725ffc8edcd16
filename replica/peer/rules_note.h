// What whoever makes a world with rules of its own is told about them.
#pragma once

#include <string>

#include "engine/world/dungeon.h"

namespace undercroft {

/// Says on which levels each added kind lies, since `like` also copies a kind's depths, and may so
/// put it far down or nowhere.
std::string describe_own_rules(const Dungeon& dungeon);

}  // namespace undercroft
