#include "tools/bot/tactics.h"

#include <fmt/format.h>

#include <utility>

#include "engine/rules/items.h"
#include "tools/bot/fighting.h"

namespace undercroft::bot {
namespace {

constexpr int kRestBelowPercent = 60;
/// In cells.
constexpr int kFollowDistance = 1;
constexpr int kMaxFriendDistance = 6;
/// In steps.
constexpr int kLongestDetour = 16;
constexpr int kLongestDetourForTreasure = 4;
/// Of one kind of drink, treasure or thing to throw. It leaves further ones to its friends.
constexpr int kMostCarried = 4;
constexpr Millis kMaxWaitForFriendMs = 4000;

bool is_gear(ItemUse use) {
  return use == ItemUse::Blade || use == ItemUse::Bow || use == ItemUse::Armour;
}

bool is_upgrade(const Situation& s, const Item& item) {
  const Item* held = s.best_carried(s.of(item).use);
  return is_gear(s.of(item).use) && (held == nullptr || is_better(s.of(item), s.of(*held)));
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

bool wants(const Situation& s, const Item& item) {
  const ItemTraits& kind = s.of(item);
  const bool leads = &leader_of(s) == &s.me;
  if (kind.use == ItemUse::Key) return leads;
  const int steps = s.steps_to(item.at);
  if (steps > kLongestDetour || (!s.careful() && kind.use != ItemUse::Blade)) return false;
  if (is_gear(kind.use)) return is_upgrade(s, item);
  if (std::ranges::count(s.status.carried, item.kind, &Item::kind) >= kMostCarried) return false;
  if (kind.use == ItemUse::Treasure) return leads && steps <= kLongestDetourForTreasure;
  return kind.use == ItemUse::Drink || kind.effect == ThrownEffect::Fire;
}

Choice choose_role_and_talents(const Situation& s) {
  if (s.ignores(s.me.tag)) return std::nullopt;
  if (s.plan.role && s.plan.role != s.status.role) {
    return Order{fmt::format("role {}", name_of(*s.plan.role)), s.me.tag};
  }
  const std::vector<std::string>& choices = s.status.talent_choices;
  if (!s.careful() || choices.empty()) return std::nullopt;
  return Order{"talent " + choices[mix(s.plan.seed, s.me.at.level) % choices.size()], s.me.tag};
}

/// Everyone sees the same health, so the whole party turns back and sets out again together.
Choice rest(const Situation& s) {
  int weakest = s.percent_health(s.me);
  for (const Person& other : s.status.friends) {
    if (!other.fallen) weakest = std::min(weakest, s.percent_health(other));
  }
  s.memory.resting = s.careful() && weakest < (s.memory.resting ? 100 : kRestBelowPercent);
  const Person& leader = leader_of(s);
  if (&leader == &s.me) return s.memory.resting ? head_for(s, s.map.sanctuary) : std::nullopt;
  // A follower rests on the leader's cell. With a sanctuary of its own, it could alternate between
  // resting and following.
  const bool leader_rests = leader.at.level == s.me.at.level && s.map.sanctuary.has(leader.at.cell);
  if (!s.careful() || !leader_rests || s.percent_health(s.me) >= 100) return std::nullopt;
  return join(s, leader);
}

/// Drops gear of which it holds a better kind, so that a friend can take it.
Choice drop_spare_gear(const Situation& s) {
  for (const Item& item : s.status.carried) {
    const ItemUse use = s.of(item).use;
    if (s.careful() && is_gear(use) && is_better(s.of(*s.best_carried(use)), s.of(item))) {
      return act_on("drop", item.tag);
    }
  }
  return std::nullopt;
}

Choice gather(const Situation& s) {
  Bitboard wanted;
  for (const Item& item : s.status.lying) {
    if (!s.map.known.has(item.at) || s.ignores(item.tag) || !wants(s, item)) continue;
    if (s.steps_to(item.at) <= 1) return act_on("take", item.tag);
    wanted.set(item.at);
  }
  return head_for(s, wanted);
}

Choice follow(const Situation& s) {
  const Person& leader = leader_of(s);
  if (&leader == &s.me) return std::nullopt;
  if (leader.at.level != s.me.at.level && s.map.sanctuary.has(s.me.at.cell)) {
    return act_on("travel", leader.tag);
  }
  return s.cells_to(leader.at) <= kFollowDistance ? wait() : join(s, leader);
}

/// Waits for a friend who lags, and goes back for one who does not come.
Choice keep_together(const Situation& s) {
  const auto straggler = std::ranges::find_if(s.status.friends, [&](const Person& other) {
    return s.cells_to(other.at) > kMaxFriendDistance;
  });
  if (!s.careful() || straggler == s.status.friends.end()) {
    s.memory.waiting_since.reset();
    return std::nullopt;
  }
  if (!s.memory.waiting_since) s.memory.waiting_since = s.now;
  const bool goes_back =
      s.now - *s.memory.waiting_since > kMaxWaitForFriendMs && straggler->at.level == s.me.at.level;
  return goes_back ? join(s, *straggler) : wait();
}

/// Null unless it keeps the goal shut, and is on this level.
const Monster* find_guardian(const Situation& s) {
  const auto found = std::ranges::find_if(s.status.monsters, [&](const Monster& it) {
    return it.kind == s.rules.dungeon.guardian && it.at.level == s.me.at.level;
  });
  return s.status.goal_open || found == s.status.monsters.end() ? nullptr : &*found;
}

Choice descend(const Situation& s) {
  if (s.status.won || s.me.at.level >= s.plan.last_level) return wait();
  if (!s.map.exit) return std::nullopt;
  if (const Monster* guardian = find_guardian(s)) {
    return head_for(s, Bitboard::of(guardian->at.cell).spread());
  }
  if (s.me.at.cell == s.map.exit) return Order{"climb"};
  return head_for(s, Bitboard::of(*s.map.exit));
}

Choice explore(const Situation& s) { return head_for(s, (~s.map.known).spread()); }

/// The nearest key or better gear on this level, or else its exit.
Errand next_errand(const Situation& s) {
  const Item* nearest = nullptr;
  const auto gap_to = [&](const Item* item) { return distance(item->at, s.me.at.cell); };
  for (const Item& item : s.status.lying) {
    if (s.ignores(item.tag) || (s.of(item).use != ItemUse::Key && !is_upgrade(s, item))) continue;
    if (nearest == nullptr || gap_to(&item) < gap_to(nearest)) nearest = &item;
  }
  if (nearest != nullptr) return {{nearest->at, s.me.at.level}, nearest->tag};
  return {{s.plan.exits.at(s.me.at.level), s.me.at.level}};
}

/// A stubborn bot's way: `goto` knows the map, and fails where a key is missing. It keeps to an
/// errand, since the way may lead through another level.
Choice go_straight_on(const Situation& s) {
  if (s.status.won || s.me.at.level >= s.plan.last_level) return wait();
  std::optional<Errand>& errand = s.memory.errand;
  if (!errand || s.ignores(errand->item)) errand = next_errand(s);
  const Monster* guardian = errand->item == Tag::None ? find_guardian(s) : nullptr;
  if (guardian != nullptr) return go_to(guardian->at);
  if (s.me.at != errand->place) return Order{go_to(errand->place).command, errand->item};
  const Tag item = std::exchange(errand, std::nullopt)->item;
  return item == Tag::None ? Order{"climb"} : act_on("take", item);
}

using Behaviour = Choice (*)(const Situation&);
constexpr auto kBehaviours = std::to_array<Behaviour>(
    {drink, defend, dodge, use_ability, throw_fire, strike, revive, engage, choose_role_and_talents,
     rest, drop_spare_gear, gather, follow, keep_together, descend, explore});
constexpr auto kStubbornBehaviours = std::to_array<Behaviour>({strike, go_straight_on});

}  // namespace

Order choose_order(const Plan& plan, const Rules& rules, const Status& status,
                   const KnownLevel& map, Memory& memory, Millis now) {
  if (status.me.fallen) {
    // It lingers a moment, so that its friends see that everyone is down.
    const bool is_hopeless = std::ranges::all_of(status.friends, &Person::fallen);
    return is_hopeless ? Order{.command = "wake", .delay_ms = 1000} : wait();
  }
  std::erase_if(memory.ignored_until, [now](const auto& entry) { return entry.second <= now; });
  const Bitboard standing = Bitboard::of(status.me.at.cell);
  const Bitboard open = (map.walk - (memory.stuck_doors & map.locked)) | standing;
  const Situation situation{
      plan, rules, status, status.me, map, memory, now, open, distance_map(open, standing)};

  const std::span<const Behaviour> behaviours =
      plan.style == PlayStyle::Stubborn ? std::span<const Behaviour>(kStubbornBehaviours)
                                        : kBehaviours;
  for (const Behaviour behaviour : behaviours) {
    if (Choice order = behaviour(situation)) return std::move(*order);
  }
  // Nothing is left to explore, so the party must have a key by now.
  memory.stuck_doors = {};
  return wait();
}

}  // namespace undercroft::bot
