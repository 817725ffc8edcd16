#include "engine/ruleset/schema.h"

#include <algorithm>
#include <utility>

#include "engine/world/cell_kind.h"

namespace undercroft::ruleset {
namespace {

constexpr int kMaxFigure = 10'000;
constexpr int kMinuteTicks = 600;
/// A player's attack pose lasts two ticks, and others must see it end before the next begins.
constexpr int kLeastRecoveryTicks = 3;
constexpr int kMaxRange = 16;
constexpr int kDeepestDepth = 63;
constexpr int kMaxLevelMonsters = 200;

template <typename T>
Field field_for(std::string_view key, T& value) {
  return {.key = key,
          .shape = Shape::One,
          .get = [&value] { return Numbers{static_cast<int>(value)}; },
          .set = [&value](const Numbers& numbers) { value = static_cast<T>(numbers.front()); }};
}

template <typename T>
Field field_for(std::string_view key, std::vector<T>& list) {
  return {.key = key,
          .shape = Shape::List,
          .get =
              [&list] {
                Numbers numbers;
                for (const T entry : list) numbers.push_back(static_cast<int>(entry));
                return numbers;
              },
          .set =
              [&list](const Numbers& numbers) {
                list.clear();
                for (const int entry : numbers) list.push_back(static_cast<T>(entry));
              }};
}

Field field_for(std::string_view key, Tint& tint) {
  return {.key = key,
          .shape = Shape::Optional,
          .get = [&tint] { return tint ? Numbers{*tint} : Numbers{}; },
          .set = [&tint](const Numbers& it) { tint = it.empty() ? Tint() : it.front(); }};
}

Field field_for(std::string_view key, std::optional<Depths>& depths) {
  return {.key = key,
          .shape = Shape::Range,
          .get = [&depths] { return depths ? Numbers{depths->first, depths->last} : Numbers{}; },
          .set =
              [&depths](const Numbers& ends) {
                depths = ends.empty() ? std::nullopt : std::optional(Depths{ends[0], ends[1]});
              }};
}

template <typename T>
Field number(std::string_view key, T& value, int least, int most, Form form = Form::Number) {
  Field field = field_for(key, value);
  field.form = form;
  field.least = least;
  field.most = most;
  return field;
}

Field ticks(std::string_view key, int& value, int least, int most) {
  return number(key, value, least, most, Form::Ticks);
}

Field percent(std::string_view key, int& value) { return number(key, value, 0, 100); }

template <typename T>
Field named(std::string_view key, T& value, std::span<const std::string_view> names) {
  Field field = number(key, value, 0, static_cast<int>(names.size()) - 1, Form::Name);
  field.names = names;
  return field;
}

Field not_empty(Field list) {
  list.may_be_empty = false;
  return list;
}

Field only_if(bool applies, Field field) {
  field.applies = applies;
  return field;
}

Field tint(Tint& value) { return number("tint", value, 0, 0xFFFFFF, Form::Colour); }
Field size_percent(int& value) { return number("size_percent", value, 25, 200); }
Field depths(std::optional<Depths>& value) { return number("depths", value, 0, kDeepestDepth); }

Section player_section(PlayerRules& it) {
  return {"player",
          {number("health", it.health, 1, kMaxFigure),
           number("health_per_level", it.health_per_level, 0, 1000),
           ticks("heal_ms", it.heal_ticks, 0, kMinuteTicks),
           ticks("wake_ms", it.wake_ticks, 10, 10 * kMinuteTicks),
           number("wake_health_percent", it.wake_health_percent, 1, 100),
           number("fall_damage", it.fall_damage, 0, kMaxFigure),
           number("knife_damage", it.knife_damage, 1, kMaxFigure),
           ticks("knife_recovery_ms", it.knife_recovery_ticks, kLeastRecoveryTicks, 100),
           number("sling_damage", it.sling_damage, 1, kMaxFigure),
           ticks("sling_recovery_ms", it.sling_recovery_ticks, kLeastRecoveryTicks, 100),
           number("sling_range", it.sling_range, 1, kMaxRange)}};
}

Section difficulty_section(std::string_view name, DifficultyRules& it) {
  return {"difficulties." + std::string(name),
          {number("monster_health_percent", it.monster_health_percent, 10, 1000),
           number("monster_damage_percent", it.monster_damage_percent, 10, 1000)}};
}

/// Maps and the line protocol name these beside monsters and items.
bool is_reserved(std::string_view name) {
  constexpr auto kOthers = std::to_array<std::string_view>(
      {"player", "fallen", "statue", "open_door", "ping", "lock", "warp"});
  // A stored ruleset may already use the name of a cell or fixture that is added later. Refuse such
  // a name only in new files, and keep it out of this check.
  static_assert(kCellKinds.size() == 25 && kFixtureKinds.size() == 12);
  return std::ranges::count(kOthers, name) > 0 ||
         std::ranges::count(kCellKinds, name, &CellTraits::name) > 0 ||
         std::ranges::count(kFixtureKinds, name, &FixtureTraits::name) > 0;
}

/// What the limits of single fields cannot say.
std::optional<Mistake> find_contradiction(const Rules& rules) {
  const std::string taken = "has a name that something else in the game has: choose another";
  for (const MonsterTraits& monster : rules.monsters) {
    const bool is_added = std::ranges::count(kStandardMonsters, monster.name) == 0;
    if (is_reserved(monster.name) || (is_added && rules.item_named(monster.name))) {
      return Mistake{"monsters." + monster.name, "", taken};
    }
    if (monster.tactic == Tactic::KeepDistance && monster.shot_range == 0) {
      return Mistake{"monsters." + monster.name, "shot_range",
                     "must be 1 or more, since the tactic keep_distance only shoots"};
    }
  }
  for (const ItemTraits& item : rules.items) {
    if (is_reserved(item.name) || rules.monster_named(item.name)) {
      return Mistake{"items." + item.name, "", taken};
    }
    if ((item.use == ItemUse::Key) != (item.name == rules.of(ItemKind::Key).name)) {
      return Mistake{"items." + item.name, "use", "must be \"key\" for the key, and for it alone"};
    }
  }
  return std::nullopt;
}

}  // namespace

const Field* Section::find(std::string_view key) const {
  const auto found = std::ranges::find(fields, key, &Field::key);
  return found != fields.end() ? &*found : nullptr;
}

Schema::Schema(Rules& rules)
    : rules_(rules), monster_names_(names_of(rules.monsters)), item_names_(names_of(rules.items)) {}

std::vector<Section> Schema::general() const {
  DungeonRules& dungeon = rules_.dungeon;
  LootRules& loot = rules_.loot;
  std::vector<Section> all{
      {"", {named("difficulty", rules_.difficulty, kDifficultyNames)}},
      player_section(rules_.player),
      {"dungeon",
       {number("monsters_at_top", dungeon.monsters_at_top, 0, kMaxLevelMonsters),
        number("monsters_at_bottom", dungeon.monsters_at_bottom, 0, kMaxLevelMonsters),
        number("extra_monsters", dungeon.extra_monsters, 0, 50),
        percent("health_growth_percent", dungeon.health_growth_percent),
        percent("damage_growth_percent", dungeon.damage_growth_percent),
        number("wounded_sight", dungeon.wounded_sight, 0, kMaxRange + 1),
        named("guardian", dungeon.guardian, monster_names_),
        named("prize", dungeon.prize, item_names_),
        named("first_items", dungeon.first_items, item_names_),
        not_empty(named("brought_monsters", dungeon.brought_monsters, monster_names_))}},
      {"loot",
       {percent("supply_percent", loot.supply_percent),
        not_empty(named("supplies", loot.supplies, item_names_)),
        not_empty(named("treasures", loot.treasures, item_names_)),
        number("rich_from_level", loot.rich_from_level, 0, kDeepestDepth),
        percent("rich_percent", loot.rich_percent),
        not_empty(named("rich_supplies", loot.rich_supplies, item_names_)),
        not_empty(named("rich_treasures", loot.rich_treasures, item_names_))}}};
  for (std::size_t i = 0; i < kDifficultyNames.size(); ++i) {
    all.push_back(difficulty_section(kDifficultyNames[i], rules_.difficulties[i]));
  }
  return all;
}

Section Schema::of(MonsterKind kind) const {
  MonsterTraits& it = rules_.monsters[static_cast<int>(kind)];
  return {"monsters." + it.name,
          {named("habit", it.habit, kHabitNames),
           named("tactic", it.tactic, kTacticNames),
           number("health", it.health, 1, kMaxFigure),
           number("damage", it.damage, 0, kMaxFigure),
           ticks("roam_ms", it.roam_ticks, 1, 20),
           ticks("chase_ms", it.chase_ticks, 1, 20),
           ticks("wind_up_ms", it.wind_up_ticks, 1, 100),
           ticks("recovery_ms", it.recovery_ticks, 0, 100),
           ticks("memory_ms", it.memory_ticks, 1, kMinuteTicks),
           number("sight", it.sight, 1, kMaxRange),
           number("scent", it.scent, 0, 24),
           number("shot_range", it.shot_range, 0, kMaxRange),
           number("arc_degrees", it.arc_degrees, 10, 360),
           number("flies", it.flies, 0, 1, Form::Flag),
           percent("loot_percent", it.loot_percent),
           named("loot", it.loot, item_names_),
           named("look", it.appearance.look, kMonsterLookNames),
           tint(it.appearance.tint),
           size_percent(it.appearance.size_percent),
           depths(it.depths),
           number("frequency", it.frequency, 1, 20),
           named("themes", it.themes, kThemeNames),
           named("native_themes", it.native_themes, kThemeNames)}};
}

Section Schema::of(ItemKind kind) const {
  using enum ItemUse;
  ItemTraits& it = rules_.items[static_cast<int>(kind)];
  const bool is_weapon = it.use == Blade || it.use == Bow;
  const bool is_placed = it.use != Key;
  return {"items." + it.name,
          {named("use", it.use, kItemUseNames),
           only_if(it.use == Drink, number("heals", it.power, 1, kMaxFigure)),
           only_if(it.use == Treasure, number("worth", it.power, 0, kMaxFigure)),
           only_if(it.use == Treasure, number("rarity", it.rarity, 0, 1000)),
           only_if(is_weapon, number("damage", it.power, 1, kMaxFigure)),
           only_if(is_weapon, ticks("recovery_ms", it.recovery_ticks, kLeastRecoveryTicks, 100)),
           only_if(it.use == Bow, number("range", it.range, 1, kMaxRange)),
           only_if(it.use == Armour, percent("protection_percent", it.power)),
           named("look", it.appearance.look, kItemLookNames), tint(it.appearance.tint),
           size_percent(it.appearance.size_percent), only_if(is_placed, depths(it.depths)),
           only_if(is_placed, number("every", it.every, 1, 32)),
           only_if(is_placed, number("count", it.count, 1, 16)),
           only_if(is_placed, percent("percent", it.percent)),
           only_if(is_placed, percent("percent_per_level", it.percent_per_level))}};
}

std::vector<Section> Schema::sections() const {
  std::vector<Section> all = general();
  for (const MonsterKind kind : rules_.monster_kinds()) all.push_back(of(kind));
  for (const ItemKind kind : rules_.item_kinds()) all.push_back(of(kind));
  return all;
}

std::vector<Section> Schema::figures() const {
  std::vector<Section> all = sections();
  for (Section& section : all) {
    std::erase_if(section.fields, [](const Field& field) { return !field.applies; });
  }
  return all;
}

bool is_kind_name(std::string_view name) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  const auto is_letter = [&](char it) { return kLetters.find(it) != std::string_view::npos; };
  return !name.empty() && name.size() <= kMaxKindNameLength && is_letter(name.front()) &&
         std::ranges::all_of(
             name, [&](char it) { return is_letter(it) || it == '_' || (it >= '0' && it <= '9'); });
}

std::vector<std::string> in_numbered_order(std::span<const std::string_view> standard,
                                           const std::set<std::string>& names) {
  std::vector<std::string> ordered(standard.begin(), standard.end());
  for (const std::string& name : names) {
    if (std::ranges::find(standard, name) == standard.end()) ordered.push_back(name);
  }
  return ordered;
}

std::string Mistake::sentence() const {
  return path + (path.empty() || key.empty() ? "" : ".") + key + " " + what;
}

std::optional<Mistake> find_mistake(Rules rules) {
  const Schema schema(rules);
  for (const Section& section : schema.figures()) {
    for (const Field& field : section.fields) {
      if (field.allows(field.get())) continue;
      return Mistake{section.path, std::string(field.key), "must be " + field.expectation(),
                     field.is_unset()};
    }
  }
  return find_contradiction(rules);
}

}  // namespace undercroft::ruleset
