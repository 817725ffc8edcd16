// An attack has no message of its own: it is read from the attacker's pose.
#pragma once

#include "engine/world/terrain.h"
#include "replica/actions.h"

namespace undercroft {

constexpr bool begins_attack(Pose before, Pose after) {
  return after != before && (after == Pose::Strike || after == Pose::Shoot);
}

/// The cue for a being whose pose has just become Strike or Shoot. A shot that nothing stops
/// flies for `range` cells.
event::Cue attack_cue(const Terrain& terrain, Tag tag, const Stance& stance, int range);

}  // namespace undercroft
