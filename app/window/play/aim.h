// What the player is aiming at, for a throw, an ability or a ping.
#pragma once

#include "replica/snapshot.h"
#include "view/scene.h"

namespace undercroft::window {

/// From the player's eye to the furthest spot that they may mean.
struct Sightline {
  Spot from;
  Spot to;
};
Sightline sightline_along(Spot eye, float yaw_degrees, float pitch_degrees);

struct Aimed {
  Place place;  ///< The monster's, or else the last in range before the line is blocked.
  Tag monster = Tag::None;  ///< The first of each that the line passes.
  Tag player = Tag::None;
};
Aimed aimed_at(const Snapshot& snapshot, Sightline line, int range);

/// The use of the player's ability that suits what they aim at.
action::UseAbility ability_towards(const Snapshot& snapshot, Sightline line);

}  // namespace undercroft::window
