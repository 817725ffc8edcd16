#include "generator/passes/kinds_on_level.h"

#include <algorithm>
#include <tuple>

#include "engine/world/geometry.h"

namespace undercroft::generator {
namespace {

bool includes(const std::optional<Depths>& depths, int depth) {
  return depths && depth >= depths->first && depth <= depths->last;
}

auto strength_of(const MonsterTraits& monster) {
  return std::tuple(monster.depths->first, monster.health, std::string_view(monster.name));
}

/// Gear comes first, by the level on which it first lies. The rest follow, the most powerful first.
auto precedence_of(const ItemTraits& item) {
  const bool is_gear = item.use != ItemUse::Drink && item.use != ItemUse::Treasure;
  return std::tuple(!is_gear, is_gear ? item.depths->first : -item.power,
                    std::string_view(item.name));
}

}  // namespace

int monster_count(const Rules& rules, int depth, Rng& rng) {
  const DungeonRules& dungeon = rules.dungeon;
  const int rise = dungeon.monsters_at_bottom - dungeon.monsters_at_top;
  return dungeon.monsters_at_top + (depth * rise / (kLevels - 1)) +
         rng.below(dungeon.extra_monsters + 1);
}

std::vector<MonsterKind> weighted_monsters(const Rules& rules, int depth, Theme theme) {
  const auto has_theme = [theme](const std::vector<Theme>& themes) {
    return std::ranges::count(themes, theme) > 0;
  };
  std::vector<MonsterKind> living = rules.monster_kinds();
  std::erase_if(living, [&](MonsterKind kind) {
    const MonsterTraits& it = rules.of(kind);
    return !includes(it.depths, depth) || !(it.themes.empty() || has_theme(it.themes));
  });
  std::ranges::sort(living, {}, [&](MonsterKind kind) { return strength_of(rules.of(kind)); });

  std::vector<MonsterKind> weighted;
  for (const MonsterKind kind : living) {
    const MonsterTraits& it = rules.of(kind);
    const int inside_by = std::min(depth - it.depths->first, it.depths->last - depth);
    const int chances = (2 + std::min(inside_by, 3)) * it.frequency;
    weighted.insert(weighted.end(), has_theme(it.native_themes) ? 2 * chances : chances, kind);
  }
  return weighted;
}

MonsterKind stronger(const Rules& rules, MonsterKind one, MonsterKind other) {
  return strength_of(rules.of(one)) < strength_of(rules.of(other)) ? other : one;
}

std::vector<ItemKind> supplies(const Rules& rules, int depth, Rng& rng) {
  std::vector<ItemKind> due = rules.item_kinds();
  std::erase_if(due, [&](ItemKind kind) {
    const ItemTraits& it = rules.of(kind);
    return !includes(it.depths, depth) || (depth - it.depths->first) % it.every != 0;
  });
  std::ranges::sort(due, {}, [&](ItemKind kind) { return precedence_of(rules.of(kind)); });

  std::vector<ItemKind> items;
  for (const ItemKind kind : due) {
    const ItemTraits& it = rules.of(kind);
    const int chance = it.percent + (it.percent_per_level * depth);
    if (chance >= 100 || rng.percent(chance)) items.insert(items.end(), it.count, kind);
  }
  return items;
}

std::optional<ItemKind> treasure(const Rules& rules, int depth, int bonus, Rng& rng) {
  const int roll = rng.below(100) + (2 * depth) + bonus;
  std::vector<ItemKind> rarest;
  int rarity = 0;
  for (std::size_t i = 0; i < rules.items.size(); ++i) {
    const ItemTraits& it = rules.items[i];
    if (it.use != ItemUse::Treasure || it.rarity > roll || it.rarity < rarity) continue;
    if (it.rarity > rarity) rarest.clear();
    rarity = it.rarity;
    rarest.push_back(static_cast<ItemKind>(i));
  }
  if (rarest.empty()) return std::nullopt;
  // Equally rare treasures are equally likely.
  return rarest[rarest.size() > 1 ? rng.below(static_cast<int>(rarest.size())) : 0];
}

}  // namespace undercroft::generator
