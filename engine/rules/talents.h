// A player's talents, and the ability that their role and talents give them.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/rules/zones.h"

namespace undercroft {

/// A set of talents.
struct Talents {
  std::uint32_t bits = 0;

  auto operator<=>(const Talents&) const = default;
  [[nodiscard]] bool has(Talent talent) const {
    return ((bits >> static_cast<int>(talent)) & 1U) != 0;
  }
  void add(Talent talent) { bits |= 1U << static_cast<int>(talent); }
  [[nodiscard]] std::vector<Talent> list() const;
};

/// The talent's figure for a player who has it, and otherwise 0.
inline int figure_of(const Rules& rules, Talents talents, Talent talent) {
  return talents.has(talent) ? rules.of(talent) : 0;
}

/// The role's innate talents, and of each pair that the party's depth has opened, the `chosen` one.
Talents talents_of(const Rules& rules, Role role, Talents chosen, int deepest_level);

/// The first open pair of which a player has neither; empty if there is none.
std::vector<Talent> talent_choices(const Rules& rules, std::optional<Role> role, Talents talents,
                                   int deepest_level);

struct Ability {
  Zone zone;  ///< With no place, subject or author.
  int range = 0;
  int recovery_ticks = 0;
};
Ability ability_of(const Rules& rules, Role role, Talents talents);

/// `base` with that many percent added.
constexpr int raised_by(int base, int percent) { return ((base * (100 + percent)) + 50) / 100; }
/// `base` with that many percent taken off, to no less than 0.
constexpr int lowered_by(int base, int percent) { return raised_by(base, -std::min(percent, 100)); }

/// These say what it does, with this world's figures, as a clause.
std::string describe(const Rules& rules, Role role);
std::string describe(const Rules& rules, Talent talent);

}  // namespace undercroft
