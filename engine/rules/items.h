// What a player fights with, and what monsters leave behind.
#pragma once

#include <optional>

#include "engine/rules/being.h"
#include "engine/ruleset/rules.h"

namespace undercroft {

/// The same on every peer, so that two kills of one monster leave one reward.
std::optional<ItemKind> loot_of(const Rules& rules, Tag monster, MonsterKind kind, int level);

/// Of two items of one use. Weapons go by their damage a second, and the rest by their power. Range
/// and then the name settle a tie.
bool is_better(const ItemTraits& one, const ItemTraits& other);

/// Without a blade a player has a knife, and without a bow a sling.
struct Gear {
  std::optional<ItemKind> blade;
  std::optional<ItemKind> bow;
  std::optional<ItemKind> armour;

  bool operator==(const Gear&) const = default;
};

}  // namespace undercroft
