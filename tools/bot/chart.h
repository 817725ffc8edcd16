// The bot's own map, drawn from nothing but LEVEL, MAP and FLOOR lines.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/world/bitboard.h"

namespace undercroft::bot {

struct LevelChart {
  Bitboard in_sight;
  Bitboard known;
  Bitboard walk;    ///< With doors of every kind.
  Bitboard locked;  ///< Doors that were locked when last seen.
  Bitboard sanctuary;
  std::optional<Cell> exit;
};

class Chart {
 public:
  /// Ignores lines that are not about the map.
  void read(std::string_view line);

  /// The player's level.
  [[nodiscard]] const LevelChart& here() const { return levels_[level_]; }

 private:
  void draw(Cell cell, std::string_view image);

  int level_ = 0;
  std::array<LevelChart, kLevels> levels_;
};

}  // namespace undercroft::bot
