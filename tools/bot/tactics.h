// What the bot does next: a list of behaviours, of which the first that applies gives the command.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "tools/bot/known_map.h"
#include "tools/bot/status.h"

namespace undercroft::bot {

/// A careful bot dodges, shoots, drinks, rests, revives, gathers what it finds and waits for its
/// friends. A reckless one charges at whatever it sees, and picks up only keys and blades.
enum class PlayStyle : std::uint8_t { Careful, Reckless };

struct Order {
  std::string command;  ///< Empty to wait.
  /// What the command is about. If it fails, the bot ignores that for a while.
  Tag subject = Tag::None;
  std::optional<Cell> locked_door{};
};

/// The state that the bot keeps from one order to the next.
struct Memory {
  std::map<Tag, Millis> ignored_until;
  Bitboard stuck_doors;  ///< Tried without their keys.
  bool resting = false;
  std::optional<Millis> waiting_since;  ///< For a friend who lags.
};

/// The bot goes no deeper than `last_level`.
Order choose_order(PlayStyle style, int last_level, const Rules& rules, const Status& status,
                   const KnownLevel& map, Memory& memory, Millis now);

}  // namespace undercroft::bot
