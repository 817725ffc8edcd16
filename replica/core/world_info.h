// What identifies a world. It never changes, and peers tell it to each other when they link.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "base/digest.h"

namespace undercroft {

using WorldId = std::array<std::uint8_t, 16>;

struct WorldInfo {
  WorldId id{};
  std::string name;                   ///< This peer's label for the world. Others' may differ.
  std::optional<std::uint64_t> seed;  ///< Nothing for an imported dungeon.
  std::uint32_t generator = 0;        ///< The version of the generator that made the dungeon.
  Digest dungeon{};
  bool peaceful = false;
  Digest rules{};
  std::string seed_text;  ///< The seed as it was typed, unless that was its number.
};

}  // namespace undercroft
