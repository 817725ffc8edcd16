// Torch light by the cell, as the rules and the line protocol see it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/world/terrain.h"

namespace undercroft {

/// The reach, in cells, of the torch that every player carries.
inline constexpr int kCarriedTorchRadius = 7;
inline constexpr int kBrightest = 9;

/// From 0, dark, to kBrightest, by `index_of` a cell.
using LightMap = std::array<std::uint8_t, kCells>;

/// The light on `level` from the dungeon's fixtures and the `carried` torches. It falls off with
/// distance, casts shadows, adds up across sources, and spills down from levels above.
LightMap light_map(const Terrain& terrain, int level, std::span<const Place> carried);

/// What a player at `eye` can make out: the cells in their field of view that are lit.
Bitboard visible_cells(const Terrain& terrain, Place eye, const LightMap& light);

}  // namespace undercroft
