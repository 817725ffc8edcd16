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
constexpr int kLeash = 5;
/// An archer backs away from a player who is this many steps away, or fewer.
constexpr int kTooClose = 3;

Cell here(const Turn& turn) { return turn.monster.stance.place.cell; }

/// North, east, south or west. It comes from the stance, so a hand-over does not change it.
Direction heading(const Turn& turn) {
  return static_cast<Direction>((turn.monster.stance.body + 32) / 64 % 4 * 2);
}

Deed walk(Direction direction) { return {.kind = Deed::Kind::Walk, .direction = direction}; }
Deed wait(int ticks) { return {.kind = Deed::Kind::Wait, .ticks = ticks}; }

/// Takes the first of these turns that is free.
Deed walk_first_free(const Turn& turn, std::initializer_list<int> turns) {
  for (const int eighths : turns) {
    const Direction direction = turned(heading(turn), eighths);
    if (turn.surroundings.is_free(turn.monster, here(turn) + direction)) return walk(direction);
  }
  return wait(turn.rng.between(2, 5));
}

int either_side(const Turn& turn) { return turn.rng.percent(50) ? kRight : kLeft; }

/// The free step that lowers `cost` the most, if any does. Straight steps win a tie.
template <typename Cost>
std::optional<Deed> walk_downhill(const Turn& turn, const Cost& cost) {
  std::optional<Deed> best;
  int least = cost(here(turn));
  for (const int eighths : {0, 2, -2, 4, 1, -1, 3, -3}) {
    const Direction direction = turned(heading(turn), eighths);
    const Cell cell = here(turn) + direction;
    if (turn.surroundings.is_free(turn.monster, cell) && cost(cell) < least) {
      least = cost(cell);
      best = walk(direction);
    }
  }
  return best;
}

Deed wander(const Turn& turn) {
  if (turn.rng.percent(4)) return wait(turn.rng.between(4, 9));
  const int side = either_side(turn);
  if (turn.rng.percent(25)) return walk_first_free(turn, {side, -side, kAhead, kBack});
  return walk_first_free(turn, {kAhead, side, -side, kBack});
}

/// Keeps a wall on its right. In the open it goes straight until it finds one.
Deed follow_wall(const Turn& turn) {
  const Cell behind_right = here(turn) + turned(heading(turn), 3);
  if (turn.surroundings.ground(turn.monster).has(behind_right)) {
    return walk_first_free(turn, {kAhead, kLeft, kBack, kRight});
  }
  return walk_first_free(turn, {kRight, kAhead, kLeft, kBack});
}

Deed flit(const Turn& turn) {
  const int veer = turn.rng.between(-2, 2);
  const int side = either_side(turn);
  return walk_first_free(turn, {veer, kAhead, side, -side, kBack});
}

/// Marches straight, turns left where it must, and back at a dead end: it soon has a fixed round.
Deed patrol(const Turn& turn) { return walk_first_free(turn, {kAhead, kLeft, kRight, kBack}); }

/// Lies still for a while, then moves its lair by a few cells.
Deed lurk(const Turn& turn) {
  int& stroll_cells = turn.monster.mind.stroll_cells;
  if (stroll_cells > 0) {
    --stroll_cells;
    return wander(turn);
  }
  stroll_cells = turn.rng.between(2, 4);
  return {.kind = Deed::Kind::Lurk, .ticks = turn.rng.between(30, 70)};
}

Deed keep_post(const Turn& turn) {
  const Cell post = turn.monster.home;
  // Now and then it strays even from afar, which takes it round a wall between it and its post.
  if (distance(here(turn), post) < kPostRadius || turn.rng.percent(10)) return wander(turn);
  const auto from_post = [post](Cell cell) {
    const Cell gap = cell - post;
    return (gap.x * gap.x) + (gap.y * gap.y);
  };
  if (const std::optional<Deed> back = walk_downhill(turn, from_post)) return *back;
  return wander(turn);
}

bool has_prey_in_reach(const Turn& turn) {
  return turn.prey != nullptr && distance(here(turn), turn.prey->place.cell) <= 1;
}

bool has_a_shot(const Turn& turn) {
  return turn.prey != nullptr &&
         within_range(turn.surroundings.terrain(), traits(turn.monster.kind).shot_range,
                      turn.monster.stance.place, turn.prey->place);
}

bool is_ready(const Turn& turn) { return turn.monster.mind.recovery_ticks == 0; }

Deed attack_when_ready(const Turn& turn) {
  return is_ready(turn) ? Deed{.kind = Deed::Kind::Attack} : wait(1);
}

int steps_from_prey(const Turn& turn, Cell cell) {
  return turn.surroundings.steps_to_prey(turn.monster)[index_of(cell)];
}

std::optional<Deed> approach(const Turn& turn) {
  if (steps_from_prey(turn, here(turn)) > kLongestChase) return std::nullopt;
  return walk_downhill(turn, [&](Cell cell) { return steps_from_prey(turn, cell); })
      .value_or(wait(2));
}

std::optional<Deed> retreat(const Turn& turn) {
  return walk_downhill(turn, [&](Cell cell) { return -steps_from_prey(turn, cell); });
}

std::optional<Deed> charge(const Turn& turn) {
  return has_prey_in_reach(turn) ? attack_when_ready(turn) : approach(turn);
}

std::optional<Deed> hit_and_run(const Turn& turn) {
  if (is_ready(turn)) return charge(turn);
  return retreat(turn).value_or(wait(1));
}

/// Runs to the nearest fighter, crying out on the way. It is brave in company, or when cornered.
std::optional<Deed> fetch_help(const Turn& turn) {
  const DistanceMap& steps_to_help = turn.surroundings.steps_to_help();
  const int from_prey = steps_from_prey(turn, here(turn));
  if (!has_prey_in_reach(turn) && is_ready(turn)) return Deed{.kind = Deed::Kind::Cry};
  if (steps_to_help[index_of(here(turn))] <= 3) return charge(turn);

  const std::optional<Deed> to_help = walk_downhill(turn, [&](Cell cell) {
    const bool towards_prey = steps_from_prey(turn, cell) < std::min(from_prey, kTooClose);
    return towards_prey ? kUnreached : steps_to_help[index_of(cell)];
  });
  if (to_help) return to_help;
  if (const std::optional<Deed> away = retreat(turn)) return away;
  return has_prey_in_reach(turn) ? attack_when_ready(turn) : wait(2);
}

std::optional<Deed> keep_distance(const Turn& turn) {
  if (!has_a_shot(turn)) return approach(turn);
  if (!is_ready(turn) && steps_from_prey(turn, here(turn)) <= kTooClose) {
    if (const std::optional<Deed> away = retreat(turn)) return away;
  }
  return attack_when_ready(turn);
}

std::optional<Deed> defend(const Turn& turn) {
  if (has_prey_in_reach(turn) || (has_a_shot(turn) && is_ready(turn))) {
    return attack_when_ready(turn);
  }
  if (turn.monster.provoked) return approach(turn);
  const bool intruded =
      turn.prey != nullptr && distance(turn.prey->place.cell, turn.monster.home) <= kLeash;
  return intruded ? approach(turn) : std::nullopt;
}

}  // namespace

Deed follow_habit(Habit habit, const Turn& turn) {
  // In the order of Habit.
  constexpr std::array kHabits{wander, follow_wall, flit, patrol, lurk, keep_post};
  return kHabits[static_cast<int>(habit)](turn);
}

std::optional<Deed> follow_tactic(Tactic tactic, const Turn& turn) {
  // In the order of Tactic.
  constexpr std::array kTactics{charge, hit_and_run, fetch_help, keep_distance, defend};
  return kTactics[static_cast<int>(tactic)](turn);
}

}  // namespace undercroft
