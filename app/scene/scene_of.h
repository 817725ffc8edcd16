// What the views are asked to draw for a snapshot, with everyone exactly where their record says.
#pragma once

#include "replica/snapshot.h"
#include "view/scene.h"

namespace undercroft {

/// The middle of a being's standing place, on the floor.
Spot spot_of(const Stance& stance);

/// The actors come in the snapshot's order: monsters, players, and last `me` if it has a body. So
/// do the zones.
Scene scene_of(const Snapshot& snapshot);

}  // namespace undercroft
