// What every monster does in the same way: noticing players, walking from place to place, and the
// course of an attack. What it chooses to do is in strategies.cpp.
#include "engine/rules/monsters.h"

#include <utility>

#include "engine/rules/movement.h"
#include "engine/rules/strategies.h"

namespace undercroft {
namespace {

constexpr int kProvokedMemoryTicks = 60;
constexpr int kAlertAfterCryTicks = 100;
constexpr int kCryTicks = 5;
constexpr int kBetweenCriesTicks = 20;
/// For a monster that is handed over while it staggers.
constexpr int kRestOfStaggerTicks = 3;

int sign(int number) { return std::clamp(number, -1, 1); }

void face(Stance& stance, Angle angle) { stance.body = stance.head = stance.weapon = angle; }

/// How many ticks a pose lasts once begun; 0 for a pose with no fixed duration.
int duration_of(Pose pose, const MonsterTraits& kind) {
  if (pose == Pose::WindUp) return kind.wind_up_ticks;
  if (pose == Pose::Strike || pose == Pose::Shoot) return kAttackTicks;
  if (pose == Pose::Stagger) return kRestOfStaggerTicks;
  return pose == Pose::Call ? kCryTicks : 0;
}

void begin_pose(Monster& monster, Pose pose, const Surroundings& surroundings) {
  monster.stance.pose = pose;
  monster.mind.hold_ticks = duration_of(pose, surroundings.traits_of(monster));
}

/// Carries on an attack, a cry or a stagger. False if the monster is in none.
bool continue_pose(Monster& monster, const Surroundings& surroundings) {
  const MonsterTraits& kind = surroundings.traits_of(monster);
  const Pose pose = monster.stance.pose;
  if (duration_of(pose, kind) == 0) return false;
  if (monster.mind.hold_ticks > 0) return true;
  if (pose == Pose::WindUp) {
    const bool shoots = kind.tactic == Tactic::KeepDistance ||
                        (kind.shot_range > 0 && !surroundings.has_prey_within(monster, 1));
    begin_pose(monster, shoots ? Pose::Shoot : Pose::Strike, surroundings);
  } else if (pose == Pose::Stagger) {
    begin_pose(monster, Pose::Stand, surroundings);
  } else {
    begin_pose(monster, Pose::Stand, surroundings);
    monster.mind.recovery_ticks = pose == Pose::Call ? kBetweenCriesTicks : kind.recovery_ticks;
  }
  return true;
}

/// Updates how alert the monster is, and returns the player whom it sees.
const Stance* update_alertness(Monster& monster, Surroundings& surroundings) {
  const MonsterTraits& kind = surroundings.traits_of(monster);
  Mind& mind = monster.mind;
  const Cell cell = monster.stance.place.cell;
  const bool was_calm = mind.alert_ticks == 0;

  const int wounded_sight = surroundings.terrain().rules().dungeon.wounded_sight;
  const int sight = monster.provoked ? std::max(kind.sight, wounded_sight) : kind.sight;
  const Stance* prey = surroundings.prey_in_sight(monster, sight);
  const bool smells = prey == nullptr && kind.scent > 0 &&
                      surroundings.has_prey_within(monster, kind.scent) &&
                      surroundings.steps_to_prey(monster)[index_of(cell)] <= kind.scent;
  if (prey != nullptr || smells) {
    mind.alert_ticks = std::max(
        {mind.alert_ticks, kind.memory_ticks, monster.provoked ? kProvokedMemoryTicks : 0});
  }
  // Monsters that fetch help ignore cries, or two of them would keep each other alert for ever.
  if (kind.tactic != Tactic::FetchHelp && surroundings.hears_a_cry(cell)) {
    mind.alert_ticks = kAlertAfterCryTicks;
  }
  if (was_calm && mind.alert_ticks > 0 && monster.stance.pose != Pose::Walk) mind.hold_ticks = 0;
  return prey;
}

/// Moves one standing place towards the centre of `mind.next`, or clears `next` if it is blocked.
void advance(Monster& monster, Surroundings& surroundings, bool peaceful) {
  Stance& stance = monster.stance;
  Mind& mind = monster.mind;
  const Cell from = stance.place.cell;
  const Cell goal{(mind.next->x * 3) + 1, (mind.next->y * 3) + 1};
  Cell spot{(from.x * 3) + (stance.spos % 3), (from.y * 3) + (stance.spos / 3)};
  spot = spot + Cell{sign(goal.x - spot.x), sign(goal.y - spot.y)};

  const Cell to{spot.x / 3, spot.y / 3};
  const auto squeezes_past = [&] {
    const std::optional<Direction> way = surroundings.way_past_player(monster);
    return peaceful && way && from + *way == to;
  };
  if (to != from && !surroundings.is_free(monster, to) && !squeezes_past()) {
    mind.next.reset();
    return;
  }
  surroundings.note_move(from, to);
  stance.place.cell = to;
  stance.spos = static_cast<std::uint8_t>((spot.y % 3 * 3) + (spot.x % 3));
  if (spot == goal) mind.next.reset();
  const MonsterTraits& kind = surroundings.traits_of(monster);
  mind.hold_ticks = mind.alert_ticks > 0 ? kind.chase_ticks : kind.roam_ticks;
}

void begin_action(const MonsterAction& action, const DecisionContext& context) {
  Monster& monster = context.monster;
  Stance& stance = monster.stance;
  const auto towards_prey = [&] {
    return angle_between(point_of(stance), point_of(*context.prey));
  };
  switch (action.kind) {
    case MonsterAction::Kind::Wait:
    case MonsterAction::Kind::Lurk:
      stance.pose = action.kind == MonsterAction::Kind::Lurk ? Pose::Lurk : Pose::Stand;
      monster.mind.hold_ticks = action.ticks;
      break;
    case MonsterAction::Kind::Walk:
      stance.pose = Pose::Walk;
      face(stance, angle_of(action.direction));
      if (context.prey != nullptr) stance.head = towards_prey();
      monster.mind.next = stance.place.cell + action.direction;
      break;
    case MonsterAction::Kind::Attack:
      face(stance, towards_prey());
      begin_pose(monster, Pose::WindUp, context.surroundings);
      break;
    case MonsterAction::Kind::Cry:
      begin_pose(monster, Pose::Call, context.surroundings);
      break;
  }
}

MonsterAction choose(const DecisionContext& context, bool peaceful) {
  const MonsterTraits& kind = context.surroundings.traits_of(context.monster);
  if (peaceful) {
    // Cornered against a shut door or in a dead end, it would otherwise block the way permanently.
    const std::optional<Direction> way = context.surroundings.way_past_player(context.monster);
    return way ? MonsterAction{MonsterAction::Kind::Walk, *way}
               : follow_habit(Habit::Wander, context);
  }
  if (context.monster.mind.alert_ticks > 0) {
    if (const std::optional<MonsterAction> action = follow_tactic(kind.tactic, context))
      return *action;
  }
  return follow_habit(kind.habit, context);
}

void run_monster(Monster& monster, Surroundings& surroundings, bool peaceful, Rng& rng) {
  Mind& mind = monster.mind;
  for (int* ticks : {&mind.hold_ticks, &mind.recovery_ticks, &mind.alert_ticks}) {
    *ticks = std::max(*ticks - 1, 0);
  }
  if (!mind.started) {
    // It may have been handed over in mid-attack. Restarting the pose gives players the full
    // wind-up.
    begin_pose(monster, peaceful ? Pose::Stand : monster.stance.pose, surroundings);
    mind.started = true;
  }
  if (continue_pose(monster, surroundings)) return;

  const Stance* prey = peaceful ? nullptr : update_alertness(monster, surroundings);
  if (mind.hold_ticks > 0) return;
  if (!mind.next) {
    const DecisionContext context{monster, surroundings, rng, prey};
    begin_action(choose(context, peaceful), context);
  }
  if (mind.next) advance(monster, surroundings, peaceful);
}

}  // namespace

void run_monsters(const Terrain& terrain, int level, std::span<Monster> monsters,
                  std::span<const Prey> players, bool peaceful, Rng& rng) {
  if (std::ranges::none_of(monsters, &Monster::mine)) return;
  Surroundings surroundings(terrain, level, monsters, players);
  for (Monster& monster : monsters) {
    if (monster.mine) run_monster(monster, surroundings, peaceful, rng);
  }
}

void stagger(Monster& monster, int ticks, Cell cell) {
  Stance& stance = monster.stance;
  if (std::exchange(stance.place.cell, cell) != cell) stance.spos = kCentreSpos;
  stance.pose = Pose::Stagger;
  monster.mind = {.started = true, .hold_ticks = ticks, .alert_ticks = kProvokedMemoryTicks};
}

}  // namespace undercroft
