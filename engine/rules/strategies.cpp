#include "engine/rules/strategies.h"

#include <initializer_list>

#include "engine/rules/combat.h"

namespace undercroft {
namespace {

// Turns, in eighths clockwise.
constexpr int kAhead = 0;
constexpr int kRight = 2;
constexpr int kBack = 4;
constexpr int kLeft = -2;

/// No monster sets out after a player who is more steps away than this.
constexpr int kLongestChase = 24;
constexpr int kPostRadius = 2;
/// A guard that has not been wounded goes no farther from its post.
constexpr int kGuardRadius = 5;
/// An archer backs away from a player who is this many steps away, or fewer.
constexpr int kTooClose = 3;

Cell here(const DecisionContext& context) { return context.monster.stance.place.cell; }

/// North, east, south or west. It comes from the stance, so a hand-over does not change it.
Direction heading(const DecisionContext& context) {
  return static_cast<Direction>((context.monster.stance.body + 32) / 64 % 4 * 2);
}

MonsterAction walk(Direction direction) {
  return {.kind = MonsterAction::Kind::Walk, .direction = direction};
}
MonsterAction wait(int ticks) { return {.kind = MonsterAction::Kind::Wait, .ticks = ticks}; }

/// Takes the first of these turns that is free.
MonsterAction walk_first_free(const DecisionContext& context, std::initializer_list<int> turns) {
  for (const int eighths : turns) {
    const Direction direction = turned(heading(context), eighths);
    if (context.surroundings.is_free(context.monster, here(context) + direction))
      return walk(direction);
  }
  return wait(context.rng.between(2, 5));
}

int either_side(const DecisionContext& context) { return context.rng.percent(50) ? kRight : kLeft; }

/// The free step that lowers `cost` the most, if any does. Straight steps win a tie.
template <typename Cost>
std::optional<MonsterAction> walk_to_lowest_cost(const DecisionContext& context, const Cost& cost) {
  std::optional<MonsterAction> best;
  int least = cost(here(context));
  for (const int eighths : {0, 2, -2, 4, 1, -1, 3, -3}) {
    const Direction direction = turned(heading(context), eighths);
    const Cell cell = here(context) + direction;
    if (context.surroundings.is_free(context.monster, cell) && cost(cell) < least) {
      least = cost(cell);
      best = walk(direction);
    }
  }
  return best;
}

MonsterAction wander(const DecisionContext& context) {
  if (context.rng.percent(4)) return wait(context.rng.between(4, 9));
  const int side = either_side(context);
  if (context.rng.percent(25)) return walk_first_free(context, {side, -side, kAhead, kBack});
  return walk_first_free(context, {kAhead, side, -side, kBack});
}

/// Keeps a wall on its right. In the open it goes straight until it finds one.
MonsterAction follow_wall(const DecisionContext& context) {
  const Cell behind_right = here(context) + turned(heading(context), 3);
  if (context.surroundings.ground(context.monster).has(behind_right)) {
    return walk_first_free(context, {kAhead, kLeft, kBack, kRight});
  }
  return walk_first_free(context, {kRight, kAhead, kLeft, kBack});
}

MonsterAction flit(const DecisionContext& context) {
  const int veer = context.rng.between(-2, 2);
  const int side = either_side(context);
  return walk_first_free(context, {veer, kAhead, side, -side, kBack});
}

/// Walks straight, turns left where it must, and back at a dead end, so it settles into a loop.
MonsterAction patrol(const DecisionContext& context) {
  return walk_first_free(context, {kAhead, kLeft, kRight, kBack});
}

/// Lies still for a while, then moves a few cells.
MonsterAction lurk(const DecisionContext& context) {
  int& stroll_cells = context.monster.mind.stroll_cells;
  if (stroll_cells > 0) {
    --stroll_cells;
    return wander(context);
  }
  stroll_cells = context.rng.between(2, 4);
  return {.kind = MonsterAction::Kind::Lurk, .ticks = context.rng.between(30, 70)};
}

MonsterAction keep_post(const DecisionContext& context) {
  const Cell post = context.monster.home;
  // It sometimes wanders even when far from its post, so that it cannot stay stuck behind a wall.
  if (distance(here(context), post) < kPostRadius || context.rng.percent(10))
    return wander(context);
  const auto from_post = [post](Cell cell) {
    const Cell gap = cell - post;
    return (gap.x * gap.x) + (gap.y * gap.y);
  };
  if (const std::optional<MonsterAction> back = walk_to_lowest_cost(context, from_post))
    return *back;
  return wander(context);
}

bool has_prey_in_reach(const DecisionContext& context) {
  if (context.prey == nullptr) return false;
  const Place prey = context.prey->place;
  const Place from = as_met_from(context.surroundings.terrain(), context.monster, prey.level).place;
  return from.level == prey.level && distance(from.cell, prey.cell) <= 1;
}

bool has_a_shot(const DecisionContext& context) {
  return context.prey != nullptr &&
         within_range(context.surroundings.terrain(),
                      context.surroundings.traits_of(context.monster).shot_range,
                      context.monster.stance.place, context.prey->place);
}

bool is_ready(const DecisionContext& context) { return context.monster.mind.recovery_ticks == 0; }

MonsterAction attack_when_ready(const DecisionContext& context) {
  return is_ready(context) ? MonsterAction{.kind = MonsterAction::Kind::Attack} : wait(1);
}

int steps_from_prey(const DecisionContext& context, Cell cell) {
  return context.surroundings.steps_to_prey(context.monster)[index_of(cell)];
}

std::optional<MonsterAction> approach(const DecisionContext& context) {
  if (steps_from_prey(context, here(context)) > kLongestChase) return std::nullopt;
  return walk_to_lowest_cost(context, [&](Cell cell) { return steps_from_prey(context, cell); })
      .value_or(wait(2));
}

std::optional<MonsterAction> retreat(const DecisionContext& context) {
  return walk_to_lowest_cost(context, [&](Cell cell) { return -steps_from_prey(context, cell); });
}

std::optional<MonsterAction> charge(const DecisionContext& context) {
  return has_prey_in_reach(context) ? attack_when_ready(context) : approach(context);
}

std::optional<MonsterAction> hit_and_run(const DecisionContext& context) {
  if (is_ready(context)) return charge(context);
  return retreat(context).value_or(wait(1));
}

/// Runs to the nearest fighter, crying out on the way. It attacks only when near one, or cornered.
std::optional<MonsterAction> fetch_help(const DecisionContext& context) {
  const DistanceMap& steps_to_help = context.surroundings.steps_to_help();
  const int from_prey = steps_from_prey(context, here(context));
  if (!has_prey_in_reach(context) && is_ready(context))
    return MonsterAction{.kind = MonsterAction::Kind::Cry};
  if (steps_to_help[index_of(here(context))] <= 3) return charge(context);

  const std::optional<MonsterAction> to_help = walk_to_lowest_cost(context, [&](Cell cell) {
    const bool towards_prey = steps_from_prey(context, cell) < std::min(from_prey, kTooClose);
    return towards_prey ? kUnreached : steps_to_help[index_of(cell)];
  });
  if (to_help) return to_help;
  if (const std::optional<MonsterAction> away = retreat(context)) return away;
  return has_prey_in_reach(context) ? attack_when_ready(context) : wait(2);
}

std::optional<MonsterAction> keep_distance(const DecisionContext& context) {
  if (!has_a_shot(context)) return approach(context);
  if (!is_ready(context) && steps_from_prey(context, here(context)) <= kTooClose) {
    if (const std::optional<MonsterAction> away = retreat(context)) return away;
  }
  return attack_when_ready(context);
}

std::optional<MonsterAction> defend(const DecisionContext& context) {
  if (has_prey_in_reach(context) || (has_a_shot(context) && is_ready(context))) {
    return attack_when_ready(context);
  }
  if (context.monster.provoked) return approach(context);
  const bool intruded = context.prey != nullptr &&
                        distance(context.prey->place.cell, context.monster.home) <= kGuardRadius;
  return intruded ? approach(context) : std::nullopt;
}

}  // namespace

MonsterAction follow_habit(Habit habit, const DecisionContext& context) {
  // In the order of Habit.
  constexpr std::array kHabits{wander, follow_wall, flit, patrol, lurk, keep_post};
  return kHabits[static_cast<int>(habit)](context);
}

std::optional<MonsterAction> follow_tactic(Tactic tactic, const DecisionContext& context) {
  // In the order of Tactic.
  constexpr std::array kTactics{charge, hit_and_run, fetch_help, keep_distance, defend};
  return kTactics[static_cast<int>(tactic)](context);
}

}  // namespace undercroft
