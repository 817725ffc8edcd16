#include "engine/rules/surroundings.h"

#include "engine/rules/combat.h"
#include "engine/rules/movement.h"

namespace undercroft {
namespace {

/// A cry carries this many steps along open ways.
constexpr int kEarshot = 9;

}  // namespace

Surroundings::Surroundings(const Terrain& terrain, int level, std::span<const Monster> monsters,
                           std::span<const Stance> players)
    : terrain_(terrain),
      boards_(terrain[level]),
      players_(players),
      grounds_{boards_.walk - boards_.sanctuary, boards_.walk, boards_.fly - boards_.sanctuary,
               boards_.fly} {
  for (const Stance& player : players) {
    ++occupants_[index_of(player.place.cell)];
    players_cells_.set(player.place.cell);
  }
  for (const Monster& monster : monsters) {
    const Cell cell = monster.stance.place.cell;
    ++occupants_[index_of(cell)];
    if (monster.stance.pose == Pose::Call) earshot_.set(cell);
    if (traits_of(monster).tactic != Tactic::FetchHelp) fighters_.set(cell);
  }
  for (int step = 0; step < kEarshot && earshot_.any(); ++step) {
    earshot_ = earshot_.spread() & boards_.sight;
  }
}

std::size_t Surroundings::movement_class_of(const Monster& monster) const {
  return (traits_of(monster).flies ? 2 : 0) + (monster.provoked ? 1 : 0);
}

bool Surroundings::is_prey(const Monster& monster, const Stance& player) const {
  return monster.provoked || !boards_.sanctuary.has(player.place.cell);
}

const Bitboard& Surroundings::ground(const Monster& monster) const {
  // One that spawned in a sanctuary may cross it as a provoked one does, to find its way out.
  const bool within = boards_.sanctuary.has(monster.stance.place.cell);
  return grounds_[movement_class_of(monster) | (within ? 1 : 0)];
}

bool Surroundings::is_free(const Monster& monster, Cell cell) const {
  return can_step(ground(monster), monster.stance.place.cell, cell) && !is_taken(cell);
}

std::optional<Direction> Surroundings::way_past_player(const Monster& monster) const {
  std::optional<Direction> way;
  for (const Direction side : kCardinals) {
    const Cell cell = monster.stance.place.cell + side;
    if (is_free(monster, cell)) return std::nullopt;
    if (players_cells_.has(cell)) way = side;
  }
  return way;
}

void Surroundings::note_move(Cell from, Cell to) {
  --occupants_[index_of(from)];
  ++occupants_[index_of(to)];
}

const Stance* Surroundings::prey_in_sight(const Monster& monster, int range) const {
  const Place eye = monster.stance.place;
  const Stance* nearest = nullptr;
  int least = range + 1;
  for (const Stance& player : players_) {
    const int gap = distance(eye.cell, player.place.cell);
    if (gap < least && is_prey(monster, player) &&
        within_range(terrain_, range, eye, player.place)) {
      least = gap;
      nearest = &player;
    }
  }
  return nearest;
}

bool Surroundings::has_prey_within(const Monster& monster, int range) const {
  return std::ranges::any_of(players_, [&](const Stance& player) {
    return distance(monster.stance.place.cell, player.place.cell) <= range &&
           is_prey(monster, player);
  });
}

const DistanceMap& Surroundings::steps_to_prey(const Monster& monster) {
  std::optional<DistanceMap>& steps = steps_to_prey_[movement_class_of(monster)];
  if (!steps) {
    Bitboard prey;
    for (const Stance& player : players_) {
      if (is_prey(monster, player)) prey.set(player.place.cell);
    }
    steps = distance_map(grounds_[movement_class_of(monster)], prey);
  }
  return *steps;
}

const DistanceMap& Surroundings::steps_to_help() {
  if (!steps_to_help_) steps_to_help_ = distance_map(boards_.walk, fighters_);
  return *steps_to_help_;
}

}  // namespace undercroft
