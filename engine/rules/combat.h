// Blows, shots and health. Each player's peer judges these, from its own view, for its own player.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/rules/items.h"
#include "engine/rules/monsters.h"

namespace undercroft {

/// Whatever its figures, nothing has more health than a fact can count.
inline constexpr int kMaxHealth = 65535;

/// A player's full health, which grows as the party gets deeper.
int full_health(const Rules& rules, int deepest_level);
/// The starting health of a monster of this kind on that level.
int full_health(const Rules& rules, MonsterKind kind, int level);
/// The damage of one of its blows or shots on that level, before armour.
int monster_damage(const Rules& rules, MonsterKind kind, int level);

enum class Reach : std::uint8_t { Close, Ranged };

struct Blow {
  int damage = 0;
  Millis recovery_ms = 0;  ///< Until the next blow or shot.
  int range = 1;           ///< In cells.
};
Blow blow_of(const Rules& rules, const Gear& gear, Reach reach);

/// Whether two places are one cell or neighbours, with no wall between.
bool within_reach(const Terrain& terrain, Place from, Place to);
/// Whether they are at most `range` cells apart in a straight line, and in the line of fire.
bool within_range(const Terrain& terrain, int range, Place from, Place to);

/// Close: the target's cell is the player's own or a neighbour, with no wall between. Ranged: it is
/// within the weapon's range and in the line of fire, on this level or another.
bool can_hit(const Terrain& terrain, const Gear& gear, Reach reach, Place player, Place target);

/// How far an attack along the player's weapon is from `target`, or nothing for a miss. `pitch` is
/// in 256ths of a turn above the horizon, and tells levels apart. Of several monsters, the one with
/// the lowest result is hit.
std::optional<int> aim_error(const Terrain& terrain, const Gear& gear, Reach reach,
                             const Stance& player, int pitch, const Stance& target);

/// The damage to `player`, after armour, from a monster that has just entered Strike or Shoot.
/// 0 if it misses them.
int damage_from(const Terrain& terrain, const Monster& monster, const Stance& player,
                const Gear& gear);

}  // namespace undercroft
