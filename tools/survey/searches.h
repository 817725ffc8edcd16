// Breadth-first searches, a cell at a time.
#pragma once

#include <array>

#include "engine/world/bitboard.h"

namespace undercroft::survey {

enum class Moves : std::uint8_t { Four, Eight };

struct Search {
  Bitboard reached;
  std::array<int, kCells> steps{};  ///< For the cells that were reached.
};

/// Diagonal moves may squeeze between two corners.
Search search(const Bitboard& ground, Cell from, Moves moves = Moves::Four);

/// The groups of six or more unwalkable cells that do not touch the level's edge.
int count_islands(const Bitboard& walk, Moves joined_by);

}  // namespace undercroft::survey
