// What tells players apart: a colour each, and their role's dress.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/ruleset/roles.h"

namespace undercroft {

/// 0xRRGGBB, of tunics and of marks on the map.
inline constexpr auto kPlayerTints = std::to_array<std::uint32_t>(
    {0x3C70D0, 0xC83C34, 0x3C9C50, 0xE0C030, 0x9450C0, 0x30B8C0, 0xE87820, 0xE8E4DC});

/// The default figures: each colour in the dress of each role.
inline constexpr std::uint32_t kLooks = kPlayerTints.size() * kRoleNames.size();

/// In a world without roles, the dress goes by the colour.
constexpr std::uint32_t figure_look(int colour, std::optional<Role> role) {
  const int dress = role ? static_cast<int>(*role) : colour;
  return (colour + (dress * kPlayerTints.size())) % kLooks;
}

}  // namespace undercroft
