#include "tools/bot/tactics.h"

#include <fmt/format.h>

#include "engine/rules/items.h"
#include "engine/rules/movement.h"
#include "engine/world/paths.h"

namespace undercroft::bot {
namespace {

/// The bot walks this many cells, and then chooses again.
constexpr int kStride = 4;
/// Percentages of full health.
constexpr int kDrinkBelow = 40;
constexpr int kRestBelow = 60;
/// In cells.
constexpr int kFollowDistance = 1;
constexpr int kMaxFriendDistance = 6;
/// In steps.
constexpr int kLongestDetour = 16;
constexpr int kLongestCharge = 10;
/// With this many, it drinks rather than walk back to a sanctuary.
constexpr int kPlentyOfDrinks = 5;
constexpr int kDodgeTicks = 8;
constexpr Millis kMaxWaitForFriendMs = 4000;

struct Situation {
  bool careful;
  int last_level;
  const Rules& rules;
  const Status& status;
  const Person& me;
  const KnownLevel& map;
  Memory& memory;
  Millis now;
  Bitboard open;      ///< The cells that are walkable on its map.
  DistanceMap steps;  ///< From where it stands.

  [[nodiscard]] const ItemTraits& of(const Item& item) const { return rules.of(item.kind); }
  [[nodiscard]] int steps_to(Cell cell) const { return steps[index_of(cell)]; }
  [[nodiscard]] int cells_to(Place place) const {
    return place.level == me.at.level ? distance(me.at.cell, place.cell) : kUnreached;
  }
  [[nodiscard]] int percent_health(const Person& person) const {
    return 100 * person.health / status.full_health;
  }
  [[nodiscard]] bool ignores(Tag tag) const { return memory.ignored_until.contains(tag); }
};

using Choice = std::optional<Order>;

Order wait() { return {}; }

Order act_on(std::string_view verb, Tag tag) {
  return {fmt::format("{} {}", verb, static_cast<std::uint64_t>(tag)), tag};
}

Order go_to(Place place) {
  return {fmt::format("goto {} {} {}", place.cell.x, place.cell.y, place.level)};
}

/// One stride towards the nearest of `goals`; nothing if the known map shows no way to any.
Choice head_for(const Situation& s, const Bitboard& goals) {
  const DistanceMap steps = distance_map(s.open, goals & s.open);
  Cell cell = s.me.at.cell;
  if (steps[index_of(cell)] == kUnreached) return std::nullopt;
  if (steps[index_of(cell)] == 0) return wait();
  for (int i = 0; i < kStride && (i == 0 || !s.map.locked.has(cell)); ++i) {
    const auto* downhill = std::ranges::find_if(kCardinals, [&](Direction side) {
      return inside(cell + side) && steps[index_of(cell + side)] < steps[index_of(cell)];
    });
    if (downhill != kCardinals.end()) cell = cell + *downhill;
  }
  Order order = go_to({cell, s.me.at.level});
  if (s.map.locked.has(cell)) order.locked_door = cell;
  return order;
}

/// If the known map has no path to the friend, `goto` is left to find one.
Order join(const Situation& s, const Person& other) {
  if (other.at.level != s.me.at.level) return go_to(other.at);
  return head_for(s, Bitboard::of(other.at.cell)).value_or(go_to(other.at));
}

/// Of those who have not fallen, the one with the lowest id leads. Everyone can work that out
/// alone.
const Person& leader_of(const Situation& s) {
  const Person* leader = &s.me;
  for (const Person& other : s.status.friends) {
    if (!other.fallen && other.id < leader->id) leader = &other;
  }
  return *leader;
}

/// The nearest monster in sight, and of those the weakest, so that friends agree on a target.
const Monster* nearest_monster(const Situation& s) {
  const auto rank = [&](const Monster& monster) {
    return std::pair(distance(s.me.at.cell, monster.at), monster.health);
  };
  const Monster* nearest = nullptr;
  for (const Monster& monster : s.status.monsters) {
    if (!s.map.in_sight.has(monster.at) || s.ignores(monster.tag)) continue;
    if (nearest == nullptr || rank(monster) < rank(*nearest)) nearest = &monster;
  }
  return nearest;
}

int count_drinks(const Situation& s, const Person& person) {
  return static_cast<int>(std::ranges::count_if(s.status.items, [&](const Item& item) {
    return item.holder == person.id && s.of(item).use == ItemUse::Drink;
  }));
}

/// Null if it holds nothing of that use.
const Item* best_held(const Situation& s, ItemUse use) {
  const Item* best = nullptr;
  for (const Item& item : s.status.items) {
    if (item.holder != s.me.id || s.of(item).use != use) continue;
    if (best == nullptr || is_better(s.of(item), s.of(*best))) best = &item;
  }
  return best;
}

bool wants(const Situation& s, const Item& item) {
  const ItemUse use = s.of(item).use;
  if (use == ItemUse::Key) return &leader_of(s) == &s.me;
  if (s.steps_to(item.at) > kLongestDetour || (!s.careful && use != ItemUse::Blade)) return false;
  if (use == ItemUse::Treasure) return &leader_of(s) == &s.me && s.steps_to(item.at) <= kStride;
  if (use == ItemUse::Drink) {
    return std::ranges::all_of(s.status.friends, [&](const Person& other) {
      return count_drinks(s, s.me) <= count_drinks(s, other);
    });
  }
  const Item* held = best_held(s, use);
  return held == nullptr || is_better(s.of(item), s.of(*held));
}

Choice drink(const Situation& s) {
  const int threshold = count_drinks(s, s.me) >= kPlentyOfDrinks ? kRestBelow : kDrinkBelow;
  if (!s.careful || s.percent_health(s.me) >= threshold) return std::nullopt;
  const Item* strongest = best_held(s, ItemUse::Drink);
  if (strongest == nullptr || s.ignores(strongest->tag)) return std::nullopt;
  return act_on("use", strongest->tag);
}

/// Only the slowest attacks leave the bot the time to get out of their way.
bool threatens(const Situation& s, const Monster& monster, Cell cell) {
  const MonsterTraits& kind = s.rules.of(monster.kind);
  if (!monster.aim || kind.wind_up_ticks < kDodgeTicks) return false;
  const int range = distance(monster.at, cell);
  const Point aim = offset_along(*monster.aim, 100);
  const Cell gap = cell - monster.at;
  const bool in_line = std::abs((gap.x * aim.y) - (gap.y * aim.x)) < 70;
  return range <= 1 || (in_line && range <= kind.shot_range);
}

Choice dodge(const Situation& s) {
  const auto threat_to = [&](Cell cell) {
    return std::ranges::find_if(
        s.status.monsters, [&](const Monster& monster) { return threatens(s, monster, cell); });
  };
  const auto threat = threat_to(s.me.at.cell);
  if (!s.careful || threat == s.status.monsters.end()) return std::nullopt;
  Bitboard nearby = Bitboard::of(s.me.at.cell).spread().spread();
  for (const Monster& monster : s.status.monsters) nearby.clear(monster.at);
  Bitboard safe;
  nearby.for_each([&](Cell cell) {
    if (s.steps_to(cell) <= 2 && threat_to(cell) == s.status.monsters.end()) safe.set(cell);
  });
  return head_for(s, safe);
}

Choice strike(const Situation& s) {
  const Monster* monster = nearest_monster(s);
  if (monster == nullptr || distance(monster->at, s.me.at.cell) > 1) return std::nullopt;
  return act_on("attack", monster->tag);
}

Choice revive(const Situation& s) {
  const auto fallen = std::ranges::find_if(
      s.status.friends, [&](const Person& other) { return other.fallen && !s.ignores(other.tag); });
  if (!s.careful || fallen == s.status.friends.end()) return std::nullopt;
  return s.cells_to(fallen->at) <= 1 ? act_on("revive", fallen->tag) : join(s, *fallen);
}

/// A careful bot lets a monster come, unless it shoots from beyond the bot's own range.
Choice engage(const Situation& s) {
  const Monster* monster = nearest_monster(s);
  if (monster == nullptr) return std::nullopt;
  const int gap = distance(monster->at, s.me.at.cell);
  const Item* bow = best_held(s, ItemUse::Bow);
  if (s.careful && gap <= (bow != nullptr ? s.of(*bow).range : s.rules.player.sling_range))
    return act_on("attack", monster->tag);
  const bool charges = !s.careful || gap <= s.rules.of(monster->kind).shot_range;
  if (!charges || s.steps_to(monster->at) > kLongestCharge) return std::nullopt;
  return head_for(s, Bitboard::of(monster->at).spread());
}

/// Everyone sees the same health, so the whole party turns back and sets out again together.
Choice rest(const Situation& s) {
  int weakest = s.percent_health(s.me);
  for (const Person& other : s.status.friends) weakest = std::min(weakest, s.percent_health(other));
  s.memory.resting = s.careful && weakest < (s.memory.resting ? 100 : kRestBelow);
  const Person& leader = leader_of(s);
  if (&leader == &s.me) return s.memory.resting ? head_for(s, s.map.sanctuary) : std::nullopt;
  // A follower rests on the leader's cell. With a sanctuary of its own, it could alternate between
  // resting and following.
  const bool leader_rests = leader.at.level == s.me.at.level && s.map.sanctuary.has(leader.at.cell);
  if (!s.careful || !leader_rests || s.percent_health(s.me) >= 100) return std::nullopt;
  return join(s, leader);
}

/// Drops gear of which it holds a better kind, so that a friend can take it.
Choice drop_spare_gear(const Situation& s) {
  for (const Item& item : s.status.items) {
    const ItemUse use = s.of(item).use;
    const bool is_gear = use == ItemUse::Blade || use == ItemUse::Bow || use == ItemUse::Armour;
    if (s.careful && is_gear && item.holder == s.me.id &&
        is_better(s.of(*best_held(s, use)), s.of(item))) {
      return act_on("drop", item.tag);
    }
  }
  return std::nullopt;
}

Choice gather(const Situation& s) {
  Bitboard wanted;
  for (const Item& item : s.status.items) {
    if (!item.holder.empty() || !s.map.known.has(item.at) || s.ignores(item.tag)) continue;
    if (!wants(s, item)) continue;
    if (s.steps_to(item.at) <= 1) return act_on("take", item.tag);
    wanted.set(item.at);
  }
  return head_for(s, wanted);
}

Choice follow(const Situation& s) {
  const Person& leader = leader_of(s);
  if (&leader == &s.me) return std::nullopt;
  return s.cells_to(leader.at) <= kFollowDistance ? wait() : join(s, leader);
}

/// Waits for a friend who lags, and goes back for one who does not come.
Choice keep_together(const Situation& s) {
  const auto straggler = std::ranges::find_if(s.status.friends, [&](const Person& other) {
    return s.cells_to(other.at) > kMaxFriendDistance;
  });
  if (!s.careful || straggler == s.status.friends.end()) {
    s.memory.waiting_since.reset();
    return std::nullopt;
  }
  if (!s.memory.waiting_since) s.memory.waiting_since = s.now;
  const bool goes_back =
      s.now - *s.memory.waiting_since > kMaxWaitForFriendMs && straggler->at.level == s.me.at.level;
  return goes_back ? join(s, *straggler) : wait();
}

Choice descend(const Situation& s) {
  if (s.status.won || s.me.at.level >= s.last_level) return wait();
  if (!s.map.exit) return std::nullopt;
  if (s.me.at.cell == s.map.exit) return Order{"climb"};
  return head_for(s, Bitboard::of(*s.map.exit));
}

Choice explore(const Situation& s) { return head_for(s, (~s.map.known).spread()); }

}  // namespace

Order choose_order(PlayStyle style, int last_level, const Rules& rules, const Status& status,
                   const KnownLevel& map, Memory& memory, Millis now) {
  if (status.me.fallen) return wait();
  std::erase_if(memory.ignored_until, [now](const auto& entry) { return entry.second <= now; });
  const Bitboard standing = Bitboard::of(status.me.at.cell);
  const Bitboard open = (map.walk - (memory.stuck_doors & map.locked)) | standing;
  const Situation situation{
      style == PlayStyle::Careful, last_level, rules, status, status.me, map, memory, now, open,
      distance_map(open, standing)};

  for (const auto behaviour : {drink, dodge, strike, revive, engage, rest, drop_spare_gear, gather,
                               follow, keep_together, descend, explore}) {
    if (Choice order = behaviour(situation)) return std::move(*order);
  }
  // Nothing is left to explore, so the party must have a key by now.
  memory.stuck_doors = {};
  return wait();
}

}  // namespace undercroft::bot
