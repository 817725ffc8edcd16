#include "tools/bot/fighting.h"

#include <fmt/format.h>

#include <ranges>

#include "engine/rules/movement.h"

namespace undercroft::bot {
namespace {

/// Percentages of full health. With plenty to drink, it does that rather than walk back to rest.
constexpr int kDrinkBelow = 40;
constexpr int kDrinkPlentyBelow = 60;
constexpr int kPlentyOfDrinks = 5;
constexpr int kWardBelow = 70;
constexpr int kLongestCharge = 10;
constexpr int kDodgeTicks = 8;
/// It means to raise its guard this long before the blow, and errs by up to kGuardErrorMs.
constexpr Millis kGuardAheadMs = 250;
constexpr int kGuardErrorMs = 250;
/// From noticing an attack to a shove or a step.
constexpr Millis kReactionMs = 250;
/// In cells.
constexpr int kNear = 3;

bool is_seen(const Situation& s, const Monster& monster) {
  // It leaves those on other levels alone, unless they have been roused.
  return monster.at.level == s.me.at.level ? s.map.in_sight.has(monster.at.cell) : monster.wounded;
}

/// The nearest monster in sight, and of those the weakest, so that friends agree on a target.
const Monster* nearest_monster(const Situation& s) {
  const auto rank = [&](const Monster& it) { return std::pair(s.cells_to(it.at), it.health); };
  const Monster* nearest = nullptr;
  for (const Monster& monster : s.status.monsters) {
    if (!is_seen(s, monster) || s.ignores(monster.tag)) continue;
    if (nearest == nullptr || rank(monster) < rank(*nearest)) nearest = &monster;
  }
  return nearest;
}

int count_monsters_near(const Situation& s, Place place, int cells) {
  return static_cast<int>(std::ranges::count_if(s.status.monsters, [&](const Monster& it) {
    return it.at.level == place.level && distance(it.at.cell, place.cell) <= cells &&
           is_seen(s, it);
  }));
}

bool has_zone(const Situation& s, ZoneKind kind, Place place) {
  return std::ranges::any_of(s.status.zones, [&](const Zone& zone) {
    return zone.kind == kind && zone.place.level == place.level &&
           distance(zone.place.cell, place.cell) <= zone.radius;
  });
}

bool threatens(const Situation& s, const Monster& monster, Cell cell) {
  if (!monster.aim) return false;
  const int range = distance(monster.at.cell, cell);
  const Point aim = offset_along(*monster.aim, 100);
  const Cell gap = cell - monster.at.cell;
  const bool in_line = std::abs((gap.x * aim.y) - (gap.y * aim.x)) < 70;
  const bool ahead = (gap.x * aim.x) + (gap.y * aim.y) >= 0;
  return ahead && (range <= 1 || (in_line && range <= s.rules.of(monster.kind).shot_range));
}

Order attack(const Situation& s, const Monster& monster) {
  Order order = act_on("attack", monster.tag);
  order.delay_ms = s.status.attack_in_ms;
  return order;
}

}  // namespace

Choice drink(const Situation& s) {
  const auto drinks = std::ranges::count_if(
      s.status.carried, [&](const Item& item) { return s.of(item).use == ItemUse::Drink; });
  const int threshold = drinks >= kPlentyOfDrinks ? kDrinkPlentyBelow : kDrinkBelow;
  if (!s.careful() || s.percent_health(s.me) >= threshold) return std::nullopt;
  const Item* strongest = s.best_carried(ItemUse::Drink);
  if (strongest == nullptr || s.ignores(strongest->tag)) return std::nullopt;
  return act_on("use", strongest->tag);
}

Choice defend(const Situation& s) {
  if (!s.careful() || !s.plan.guards_and_shoves) return std::nullopt;
  for (const Monster& monster : s.status.monsters) {
    const auto noticed = s.memory.winding_up_since.find(monster.tag);
    if (noticed == s.memory.winding_up_since.end() || !threatens(s, monster, s.me.at.cell))
      continue;
    const MonsterTraits& kind = s.rules.of(monster.kind);
    if (s.rules.shove.recovery_ticks > 0 && s.status.shove_in_ms == 0 && !kind.heavy &&
        s.cells_to(monster.at) <= 1 && !s.ignores(monster.tag)) {
      Order shove = act_on("shove", monster.tag);
      shove.delay_ms = noticed->second + kReactionMs - s.now;
      return shove;
    }
    if (s.rules.guard.protection_percent == 0) continue;
    const int error_ms =
        Rng(mix(s.plan.seed, noticed->second)).between(-kGuardErrorMs, kGuardErrorMs);
    const Millis raise_at =
        noticed->second + (kind.wind_up_ticks * kTickMs) - kGuardAheadMs + error_ms;
    return Order{.command = "guard", .delay_ms = raise_at - s.now};
  }
  return std::nullopt;
}

Choice dodge(const Situation& s) {
  const auto is_threatened = [&](Cell cell) {
    return std::ranges::any_of(s.status.monsters, [&](const Monster& it) {
      return s.rules.of(it.kind).wind_up_ticks >= kDodgeTicks &&
             s.memory.winding_up_since.contains(it.tag) && threatens(s, it, cell);
    });
  };
  if (!s.careful() || !is_threatened(s.me.at.cell)) return std::nullopt;
  Bitboard nearby = Bitboard::of(s.me.at.cell).spread().spread();
  for (const Monster& monster : s.status.monsters) nearby.clear(monster.at.cell);
  Bitboard safe;
  nearby.for_each([&](Cell cell) {
    if (s.steps_to(cell) <= 2 && !is_threatened(cell)) safe.set(cell);
  });
  Choice step = head_for(s, safe);
  const Millis noticed_at = std::ranges::max(s.memory.winding_up_since | std::views::values);
  if (step) step->delay_ms = noticed_at + kReactionMs - s.now;
  return step;
}

Choice use_ability(const Situation& s) {
  const Monster* monster = nearest_monster(s);
  if (!s.careful() || !s.status.role || s.status.ability_in_ms > 0 || s.ignores(s.me.tag)) {
    return std::nullopt;
  }
  const Role role = *s.status.role;
  if (role == Role::Healer) {
    const Person* weakest = &s.me;
    for (const Person& other : s.status.friends) {
      if (!other.fallen && s.cells_to(other.at) <= kNear && other.health < weakest->health) {
        weakest = &other;
      }
    }
    if (s.percent_health(*weakest) >= kWardBelow || has_zone(s, ZoneKind::Ward, weakest->at)) {
      return std::nullopt;
    }
    return Order{act_on("ability", weakest->tag).command, s.me.tag};
  }
  if (monster == nullptr) return std::nullopt;
  // A flare stays where it lands, so it waits for a monster to come, unless that shoots.
  const int shot_range = s.rules.of(monster->kind).shot_range;
  const int within = std::max(shot_range, role == Role::Mage ? kNear - 1 : kNear + 1);
  if (s.cells_to(monster->at) > within ||
      has_zone(s, zone_of(role), role == Role::Warden ? s.me.at : monster->at)) {
    return std::nullopt;
  }
  return Order{act_on("ability", monster->tag).command, s.me.tag};
}

Choice throw_fire(const Situation& s) {
  const Monster* monster = nearest_monster(s);
  if (!s.careful() || monster == nullptr || s.cells_to(monster->at) > 1 ||
      has_zone(s, ZoneKind::Fire, monster->at) ||
      (count_monsters_near(s, monster->at, 1) < 2 && !s.rules.of(monster->kind).heavy)) {
    return std::nullopt;
  }
  const auto pot = std::ranges::find_if(s.status.carried, [&](const Item& item) {
    return s.of(item).use == ItemUse::Throw && s.of(item).effect == ThrownEffect::Fire &&
           !s.ignores(item.tag);
  });
  if (pot == s.status.carried.end()) return std::nullopt;
  Order order = act_on("throw", pot->tag);
  order.command += fmt::format(" {} {}", monster->at.cell.x, monster->at.cell.y);
  return order;
}

Choice strike(const Situation& s) {
  const Monster* monster = nearest_monster(s);
  const int reach = 1 + (s.status.blade ? s.rules.of(*s.status.blade).extra_reach : 0);
  if (monster == nullptr || s.cells_to(monster->at) > reach) return std::nullopt;
  return attack(s, *monster);
}

Choice revive(const Situation& s) {
  const auto fallen = std::ranges::find_if(s.status.friends, [&](const Person& other) {
    const auto kneels_there = [&](const Person& helper) {
      return helper.reviving && distance(helper.at.cell, other.at.cell) <= 1;
    };
    return other.fallen && !s.ignores(other.tag) && count_monsters_near(s, other.at, kNear) == 0 &&
           std::ranges::none_of(s.status.friends, kneels_there);
  });
  if (!s.careful() || fallen == s.status.friends.end()) return std::nullopt;
  return s.cells_to(fallen->at) <= 1 ? act_on("revive", fallen->tag) : join(s, *fallen);
}

Choice engage(const Situation& s) {
  const Monster* monster = nearest_monster(s);
  if (monster == nullptr) return std::nullopt;
  const int gap = distance(monster->at.cell, s.me.at.cell);
  const int range = s.status.bow ? s.rules.of(*s.status.bow).range : s.rules.player.sling_range;
  const bool can_close_in =
      monster->at.level == s.me.at.level && s.steps_to(monster->at.cell) <= kLongestCharge;
  // The sling serves to draw a monster, and is too weak for a duel with one that shoots.
  const bool wants_to_close_in = !s.careful() || (!s.status.bow && monster->wounded) ||
                                 (gap > range && gap <= s.rules.of(monster->kind).shot_range);
  if (wants_to_close_in && can_close_in)
    return head_for(s, Bitboard::of(monster->at.cell).spread());
  const bool is_worth_a_shot = s.status.bow || can_close_in || monster->aim;
  return s.careful() && gap <= range && is_worth_a_shot ? Choice(attack(s, *monster))
                                                        : std::nullopt;
}

}  // namespace undercroft::bot
