// How a monster picks its next deed: one small function for each habit and each tactic.
#pragma once

#include <cstdint>

#include "engine/rules/bestiary.h"
#include "engine/rules/surroundings.h"

namespace undercroft {

struct Deed {
  enum class Kind : std::uint8_t { Wait, Lurk, Walk, Attack, Cry };
  Kind kind = Kind::Wait;
  Direction direction{};  ///< Of a walk, which is one cell long.
  int ticks = 0;          ///< Of waiting or lurking. Noticing a player ends it.
};

/// A monster at the moment of choosing.
struct Turn {
  Monster& monster;
  Surroundings& surroundings;
  Rng& rng;
  const Stance* prey = nullptr;  ///< The player whom it sees, if any.
};

Deed follow_habit(Habit habit, const Turn& turn);
/// Nothing if it can do nothing about the players, and may as well go about its habit.
std::optional<Deed> follow_tactic(Tactic tactic, const Turn& turn);

}  // namespace undercroft
