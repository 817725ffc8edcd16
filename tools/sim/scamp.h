// A bot that plays to find faults, not to win: it snatches, drops, brawls and wanders off.
#pragma once

#include "replica/core/context.h"

namespace undercroft::sim {

Action next_mischief(const Context& player, Rng& rng);

}  // namespace undercroft::sim
