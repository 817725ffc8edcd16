// The roles that players take, the talents that they grow by, and the properties of found weapons.
// A ruleset gives each its figures. Stored worlds hold their numbers: add at the end.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace undercroft {

enum class Role : std::uint8_t { Warden, Ranger, Healer, Mage };
inline constexpr auto kRoleNames =
    std::to_array<std::string_view>({"warden", "ranger", "healer", "mage"});

enum class Talent : std::uint8_t {
  Riposte,
  Bulwark,
  Bash,
  Tough,
  Duellist,
  Marksman,
  Quiver,
  Eager,
  Lasting,
  Wide,
  Potent,
  Medic,
  Leech,
  Grenadier,
  Acrobat,
};
inline constexpr auto kTalentNames = std::to_array<std::string_view>(
    {"riposte", "bulwark", "bash", "tough", "duellist", "marksman", "quiver", "eager", "lasting",
     "wide", "potent", "medic", "leech", "grenadier", "acrobat"});

enum class Property : std::uint8_t { Keen, Swift, Long, Stunning, Draining };
inline constexpr auto kPropertyNames =
    std::to_array<std::string_view>({"keen", "swift", "long", "stunning", "draining"});

constexpr std::string_view name_of(Role role) { return kRoleNames[static_cast<int>(role)]; }
constexpr std::string_view name_of(Talent talent) { return kTalentNames[static_cast<int>(talent)]; }
constexpr std::string_view name_of(Property property) {
  return kPropertyNames[static_cast<int>(property)];
}

}  // namespace undercroft
