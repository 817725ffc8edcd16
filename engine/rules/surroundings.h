// What the monsters of one level can know during one tick. The costly answers are worked out when
// the first monster asks and then shared, so a tick's cost grows only with the number of monsters.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/rules/monsters.h"
#include "engine/world/paths.h"

namespace undercroft {

class Surroundings {
 public:
  Surroundings(const Terrain& terrain, int level, std::span<const Monster> monsters,
               std::span<const Prey> players);

  [[nodiscard]] const Terrain& terrain() const { return terrain_; }
  [[nodiscard]] const MonsterTraits& traits_of(const Monster& monster) const {
    return terrain_.rules().of(monster.kind);
  }

  /// The cells that this monster may use, whoever stands on them now.
  [[nodiscard]] const Bitboard& ground(const Monster& monster) const;
  [[nodiscard]] bool is_taken(Cell cell) const { return occupants_[index_of(cell)] > 0; }
  /// Whether the monster could step to that neighbouring cell now.
  [[nodiscard]] bool is_free(const Monster& monster, Cell cell) const;
  /// The way to a player on a neighbouring cell, if that is the monster's only way out.
  [[nodiscard]] std::optional<Direction> way_past_player(const Monster& monster) const;
  void note_move(Cell from, Cell to);

  /// The player whom the monster would attack, of those in its line of fire and within `range`
  /// cells: one who lures it, or else the nearest. It leaves those in a sanctuary alone unless it
  /// is provoked. Null if there is none.
  [[nodiscard]] const Stance* prey_in_sight(const Monster& monster, int range) const;
  /// Whether any such player on this level is within `range` cells, ignoring walls.
  [[nodiscard]] bool has_prey_within(const Monster& monster, int range) const;
  [[nodiscard]] bool hears_a_cry(Cell cell) const { return earshot_.has(cell); }

  /// Steps over this monster's ground to the nearest place from which it would attack someone.
  const DistanceMap& steps_to_prey(const Monster& monster);
  /// Steps on foot to the nearest monster whose tactic is not FetchHelp.
  const DistanceMap& steps_to_help();

 private:
  /// On foot or flying, and calm or provoked. Monsters of one class share their ground and their
  /// distance map.
  static constexpr std::size_t kMovementClasses = 4;
  [[nodiscard]] std::size_t movement_class_of(const Monster& monster) const;
  [[nodiscard]] bool is_prey(const Monster& monster, const Prey& player) const;
  [[nodiscard]] bool is_lured(const Monster& monster, const Prey& player) const;
  /// The cells of this level at which a wounded flyer reaches a player on the next, or else theirs.
  [[nodiscard]] Bitboard goals_at(const Monster& monster, const Prey& player) const;

  const Terrain& terrain_;
  int level_;
  const LevelBoards& boards_;
  std::span<const Prey> players_;
  std::array<Bitboard, kMovementClasses> grounds_;
  std::array<std::uint16_t, kCells> occupants_{};
  Bitboard players_cells_;
  Bitboard fighters_;
  Bitboard earshot_;
  std::array<std::optional<DistanceMap>, kMovementClasses> steps_to_prey_;
  std::array<std::optional<DistanceMap>, kMovementClasses> steps_to_lures_;
  std::optional<DistanceMap> steps_to_help_;
};

}  // namespace undercroft
