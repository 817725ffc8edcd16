// People: the default avatar, and the pictures that the views make of any avatar.
#pragma once

#include <compare>
#include <cstdint>

#include "engine/avatar.h"
#include "view/art/cutout.h"
#include "view/looks.h"

namespace undercroft::view {

inline constexpr float kPersonHeight = 0.7F;

/// One of the kLooks default figures.
Avatar adventurer(std::uint32_t look);

/// Which side shows of something that is turned this many degrees clockwise from facing away.
Facing facing_of(float turned_degrees);

/// The frame that a walker shows after so many cells.
BodyFrame gait_frame(Gait gait, float cells_walked);

struct FigurePose {
  BodyFrame frame = BodyFrame::Stand;
  Facing body = Facing::Front;
  Facing head = Facing::Front;
  bool lying = false;
  bool stone = false;

  auto operator<=>(const FigurePose&) const = default;
};

/// A head on a body, anchored between the feet and scaled so that it stands kPersonHeight tall.
Cutout figure_of(const Avatar& avatar, const FigurePose& pose);

}  // namespace undercroft::view
