#include "engine/rules/items.h"

#include <array>

#include "base/rng.h"
#include "engine/rules/bestiary.h"

namespace undercroft {
namespace {

/// In the order of ItemKind. Armour's power is the percentage of harm that it stops.
constexpr auto kItems = std::to_array<ItemTraits>({
    {ItemUse::Drink, 20},      // potion
    {ItemUse::Drink, 50},      // elixir
    {ItemUse::Key, 0},         // key
    {ItemUse::Treasure, 10},   // gold
    {ItemUse::Treasure, 50},   // gem
    {ItemUse::Treasure, 250},  // crown
    {ItemUse::Blade, 5},       // sword
    {ItemUse::Blade, 8},       // axe
    {ItemUse::Blade, 12},      // runeblade
    {ItemUse::Bow, 4},         // bow
    {ItemUse::Bow, 7},         // crossbow
    {ItemUse::Armour, 15},     // leather
    {ItemUse::Armour, 30},     // mail
    {ItemUse::Armour, 45},     // plate
});
static_assert(kItems.size() == kItemNames.size());

/// From this level on, monsters carry better things.
constexpr int kRichLevel = 16;

}  // namespace

const ItemTraits& traits(ItemKind kind) { return kItems[static_cast<int>(kind)]; }

std::optional<ItemKind> loot_of(Tag monster, MonsterKind kind, int level) {
  if (kind == MonsterKind::Guardian) return ItemKind::Crown;
  Rng rng(mix(static_cast<std::uint64_t>(monster), static_cast<std::uint64_t>(kind)));
  if (!rng.percent(traits(kind).loot_percent)) return std::nullopt;
  const bool rich = level >= kRichLevel && rng.percent(35);
  if (rng.percent(40)) return rich ? ItemKind::Elixir : ItemKind::Potion;
  return rich ? ItemKind::Gem : ItemKind::Gold;
}

}  // namespace undercroft
