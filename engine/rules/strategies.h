// How a monster picks its next action: one small function for each habit and each tactic.
#pragma once

#include <cstdint>

#include "engine/rules/surroundings.h"

namespace undercroft {

struct MonsterAction {
  enum class Kind : std::uint8_t { Wait, Lurk, Walk, Attack, Cry };
  Kind kind = Kind::Wait;
  Direction direction{};  ///< Of a walk, which is one cell long.
  int ticks = 0;          ///< Of waiting or lurking. Noticing a player ends it.
};

/// What a habit or tactic has to decide from.
struct DecisionContext {
  Monster& monster;
  Surroundings& surroundings;
  Rng& rng;
  const Stance* prey = nullptr;  ///< The player whom it sees, if any.
};

MonsterAction follow_habit(Habit habit, const DecisionContext& context);
/// Nothing if the tactic has no action to offer; the monster then follows its habit.
std::optional<MonsterAction> follow_tactic(Tactic tactic, const DecisionContext& context);

}  // namespace undercroft
