// Mana's drawing order: level by level from the lowest, layer by layer within a level, and the
// beings of a level from the farthest to the nearest.
#pragma once

#include <array>
#include <cstdint>
#include <tuple>

#include "view/scene.h"

namespace undercroft::view {

enum class Layer : std::uint8_t {
  Ground,
  BelowBeings,
  Beings,
  AboveBeings,
  BelowFringe,
  Fringe,  ///< Walls, doors and all that a being can walk behind.
  AboveFringe,
  Upper,  ///< What rises above the walls.
  BelowCollision,
  AboveCollision,
  Ambient,  ///< This and the next come once, after every level.
  AboveAmbient,
};

constexpr Layer layer_of(ZPlacement placement) {
  constexpr std::array kLayers{Layer::BelowBeings, Layer::AboveBeings,    Layer::BelowFringe,
                               Layer::AboveFringe, Layer::BelowCollision, Layer::AboveCollision,
                               Layer::AboveAmbient};
  return kLayers[static_cast<int>(placement)];
}

/// Settles the order of things that are equally near.
enum class Rank : std::uint8_t { Scenery, Item, Monster, Statue, Player, You };

constexpr Rank rank_of(ActorKind kind) {
  return static_cast<Rank>(static_cast<int>(Rank::Monster) + static_cast<int>(kind));
}

/// Of a being, with what it holds and the particles around it.
enum class Part : std::uint8_t { Behind, Self, Front };

struct DrawOrder {
  int level = 0;
  Layer layer = Layer::Beings;
  float nearness = 0;  ///< Of the feet of whoever it belongs to. Greater is nearer.
  Rank rank = Rank::Scenery;
  Part part = Part::Self;
};

constexpr bool drawn_before(const DrawOrder& first, const DrawOrder& second) {
  const auto key = [](const DrawOrder& order) {
    const int height = order.layer >= Layer::Ambient ? 1 : -order.level;
    return std::tuple(height, order.layer, order.nearness, order.rank, order.part);
  };
  return key(first) < key(second);
}

}  // namespace undercroft::view
