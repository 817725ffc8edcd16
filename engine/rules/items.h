// What items are good for, and what monsters leave behind.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/rules/being.h"
#include "engine/world/kinds.h"

namespace undercroft {

enum class ItemUse : std::uint8_t { Drink, Key, Treasure, Blade, Bow, Armour };

struct ItemTraits {
  ItemUse use;
  int power;  ///< Health restored, worth, damage dealt or protection, by its use.
};

const ItemTraits& traits(ItemKind kind);

/// The same on every peer, so that two kills of one monster leave one reward.
std::optional<ItemKind> loot_of(Tag monster, MonsterKind kind, int level);

/// What a player fights with. Without a blade they have a knife, and without a bow a sling.
struct Gear {
  std::optional<ItemKind> blade;
  std::optional<ItemKind> bow;
  std::optional<ItemKind> armour;

  bool operator==(const Gear&) const = default;
};

}  // namespace undercroft
