// A dungeon as it stands now, with some doors open, in the form that sight and paths work on.
#pragma once

#include <array>
#include <memory>

#include "engine/world/bitboard.h"
#include "engine/world/dungeon.h"

namespace undercroft {

struct LevelBoards {
  Bitboard walk;       ///< A person can stand here now. Closed doors are left out.
  Bitboard sight;      ///< Sight and light pass.
  Bitboard shot;       ///< Shots pass.
  Bitboard fly;        ///< `walk`, water and `fall`.
  Bitboard fall;       ///< No floor: sight, light, shots and people pass to the level below.
  Bitboard sanctuary;  ///< Sanctuaries, and the level's start.
  Bitboard closed;     ///< Doors of every kind that are still shut.
  Bitboard locked;     ///< Those of them that need a key.
};

class Terrain {
 public:
  explicit Terrain(std::shared_ptr<const Dungeon> dungeon);

  [[nodiscard]] const Dungeon& dungeon() const { return *dungeon_; }
  [[nodiscard]] const Rules& rules() const { return *dungeon_->rules; }
  [[nodiscard]] const LevelBoards& operator[](int level) const { return levels_[level]; }

  /// Opens those of `doors` that are shut doors.
  void open(int level, const Bitboard& doors);

  /// Bit n is set for `level` itself, and for each level n that shares a column of open air with
  /// it.
  [[nodiscard]] std::uint32_t levels_in_view(int level) const { return in_view_[level]; }

 private:
  std::shared_ptr<const Dungeon> dungeon_;
  std::array<LevelBoards, kLevels> levels_;
  std::array<std::uint32_t, kLevels> in_view_{};
};

}  // namespace undercroft
