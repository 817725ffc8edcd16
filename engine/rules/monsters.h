// Monsters: automatons with fixed strategies that a player can learn.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/rng.h"
#include "engine/rules/being.h"
#include "engine/world/terrain.h"

namespace undercroft {

/// A monster's AI state. Only the peer that runs it has this, and a hand-over resets it.
struct Mind {
  std::optional<Cell> next;  ///< The neighbouring cell whose centre it is walking to.
  bool started = false;
  int hold_ticks = 0;      ///< Until it may change its stance again.
  int recovery_ticks = 0;  ///< Until it may attack, or cry out, again.
  int alert_ticks = 0;     ///< Until it forgets the players.
  int stroll_cells = 0;    ///< Left to walk before it lurks again.
};

/// A blow or shot shows for this long, so that a lost record or two does not hide it.
inline constexpr int kAttackTicks = 3;

struct Monster {
  Tag tag = Tag::None;
  MonsterKind kind{};
  Cell home;  ///< Where it spawned. A monster never leaves its level.
  Stance stance;
  int health = 0;
  bool provoked = false;  ///< It has been wounded.
  bool mine = false;      ///< This peer runs it.
  Mind mind;
};

/// A player who is neither fallen nor stone, as monsters find them.
struct Prey {
  Stance stance;
  bool hidden = false;  ///< Only a monster beside them notices them.
  int lure = 0;         ///< Monsters within this many cells go for them before anyone else.
};

/// Runs one tick for those of a level's living `monsters` that are `mine`; the others count only as
/// obstacles and as sources of cries. `players` are those on the level and in view of it. In a
/// peaceful world every monster wanders, squeezes past a player who corners it, and never attacks.
void run_monsters(const Terrain& terrain, int level, std::span<Monster> monsters,
                  std::span<const Prey> players, bool peaceful, Rng& rng);

/// Ends whatever the monster was doing, and leaves it helpless on `cell` for that long.
void stagger(Monster& monster, int ticks, Cell cell);

}  // namespace undercroft
