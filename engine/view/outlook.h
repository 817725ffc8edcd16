// Where to point a camera when nobody has said.
#pragma once

#include "engine/view/scene.h"

namespace undercroft {

/// Standing in the middle of `place`, and facing the way that shows the most.
Camera camera_at(const Terrain& terrain, Place place);

/// Flying outside the dungeon, with `level` and its neighbours in view.
Camera camera_outside(int level);

}  // namespace undercroft
