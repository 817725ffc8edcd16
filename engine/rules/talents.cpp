#include "engine/rules/talents.h"

#include <fmt/format.h>

#include <algorithm>

namespace undercroft {
namespace {

/// The role's pairs whose levels the party has reached.
std::vector<std::vector<Talent>> open_pairs(const Rules& rules, Role role, int deepest_level) {
  const std::vector<Talent>& choices = rules.of(role).choices;
  const std::vector<int>& levels = rules.talents.levels;
  std::vector<std::vector<Talent>> pairs;
  for (std::size_t i = 0; i < levels.size() && (2 * i) + 1 < choices.size(); ++i) {
    if (levels[i] <= deepest_level) pairs.push_back({choices[2 * i], choices[(2 * i) + 1]});
  }
  return pairs;
}

}  // namespace

std::vector<Talent> Talents::list() const {
  std::vector<Talent> all;
  for (std::size_t i = 0; i < kTalentNames.size(); ++i) {
    if (has(static_cast<Talent>(i))) all.push_back(static_cast<Talent>(i));
  }
  return all;
}

Talents talents_of(const Rules& rules, Role role, Talents chosen, int deepest_level) {
  Talents talents;
  for (const Talent talent : rules.of(role).innate) talents.add(talent);
  if (chosen == Talents{}) return talents;
  for (const std::vector<Talent>& pair : open_pairs(rules, role, deepest_level)) {
    const auto pick = std::ranges::find_if(pair, [&](Talent it) { return chosen.has(it); });
    if (pick != pair.end()) talents.add(*pick);
  }
  return talents;
}

std::vector<Talent> talent_choices(const Rules& rules, std::optional<Role> role, Talents talents,
                                   int deepest_level) {
  if (!role) return {};
  for (std::vector<Talent>& pair : open_pairs(rules, *role, deepest_level)) {
    if (!talents.has(pair[0]) && !talents.has(pair[1])) return std::move(pair);
  }
  return {};
}

Ability ability_of(const Rules& rules, Role role, Talents talents) {
  const RoleRules& base = rules.of(role);
  const auto figure = [&](Talent talent) { return figure_of(rules, talents, talent); };
  return {{.kind = zone_of(role),
           .radius = std::min(base.radius + figure(Talent::Wide), kMaxZoneRadius),
           .strength = raised_by(base.strength_percent, figure(Talent::Potent)),
           .ticks_left =
               std::min(raised_by(base.duration_ticks, figure(Talent::Lasting)), kMaxZoneTicks)},
          base.range,
          std::max(lowered_by(base.recovery_ticks, figure(Talent::Eager)), 1)};
}

std::string describe(const Rules& rules, Role role) {
  // In the order of Role.
  constexpr auto kAbilities = std::to_array<std::string_view>({
      "a shield that draws attacks, and spares friends nearby {}% of harm",
      "a mark that lets friends do {}% more, or a rope that pulls a friend to you",
      "a ward that heals friends by {}% each second",
      "a flare that staggers monsters, and spares friends {}% of their blows",
  });
  return fmt::format(fmt::runtime(kAbilities[static_cast<int>(role)]),
                     rules.of(role).strength_percent);
}

std::string describe(const Rules& rules, Talent talent) {
  // In the order of Talent.
  constexpr auto kEffects = std::to_array<std::string_view>({
      "a parry strikes back for {}% of a blow",
      "your guard covers every side, and lets {}% less through",
      "your shove hits for {}% of a blow",
      "you take {}% less harm",
      "your blows do {}% more",
      "your shots do {}% more",
      "you carry {}% more arrows",
      "your ability is ready {}% sooner",
      "your ability lasts {}% longer",
      "your ability covers {} more cells on every side",
      "your ability is {}% stronger",
      "reviving takes you {}% less time",
      "each kill heals you by {}%",
      "what you throw is {}% stronger, and lasts as much longer",
      "falls do not hurt you, and you land on monsters {}% harder",
  });
  static_assert(kEffects.size() == kTalentNames.size());
  return fmt::format(fmt::runtime(kEffects[static_cast<int>(talent)]), rules.of(talent));
}

}  // namespace undercroft
