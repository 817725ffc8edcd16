#include "engine/rules/items.h"

#include <algorithm>
#include <tuple>

#include "base/rng.h"

namespace undercroft {
namespace {

/// An added kind's number depends on which others there are, so its name stands in for that.
std::uint64_t loot_seed_of(const Rules& rules, MonsterKind kind) {
  if (static_cast<std::size_t>(kind) < kStandardMonsters.size())
    return static_cast<std::uint64_t>(kind);
  std::uint64_t seed = 0;
  for (const char letter : rules.of(kind).name)
    seed = mix(seed, static_cast<std::uint64_t>(letter));
  return seed;
}

}  // namespace

// Stored worlds hold only who has a monster's loot, and not what it is. So for the same rules, the
// draws here must never change.
std::optional<ItemKind> loot_of(const Rules& rules, Tag monster, MonsterKind kind, int level) {
  const MonsterTraits& carrier = rules.of(kind);
  const LootRules& loot = rules.loot;
  Rng rng(mix(static_cast<std::uint64_t>(monster), loot_seed_of(rules, kind)));
  const auto one_from = [&rng](const std::vector<ItemKind>& list) {
    return list[rng.below(static_cast<int>(list.size()))];
  };
  if (!rng.percent(carrier.loot_percent)) return std::nullopt;
  if (!carrier.loot.empty()) return one_from(carrier.loot);
  const bool rich = level >= loot.rich_from_level && rng.percent(loot.rich_percent);
  if (rng.percent(loot.supply_percent)) return one_from(rich ? loot.rich_supplies : loot.supplies);
  return one_from(rich ? loot.rich_treasures : loot.treasures);
}

bool is_better(const ItemTraits& one, const ItemTraits& other) {
  // Multiplying by the other's recovery compares the two rates without dividing.
  const auto rank = [](const ItemTraits& item, const ItemTraits& rival) {
    return std::tuple(item.power * std::max(rival.recovery_ticks, 1), item.power, item.range,
                      std::string_view(item.name));
  };
  return rank(one, other) > rank(other, one);
}

}  // namespace undercroft
