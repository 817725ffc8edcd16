// What a player carries in their left hand. It gives light, and shows their role on any avatar.
#pragma once

#include <optional>

#include "engine/ruleset/roles.h"
#include "view/art/model.h"

namespace undercroft::view {

/// Gripped at the origin, with its head kTorchLength above.
Model torch_model(std::optional<Role> role);
inline constexpr float kTorchLength = 17;

/// The colour of its head, if that glows in place of a flame.
std::optional<Colour> torch_glow(std::optional<Role> role);

}  // namespace undercroft::view
