#include "app/window/play/aim.h"

#include <cmath>

#include "app/scene/scene_of.h"
#include "app/window/input/stick.h"

namespace undercroft::window {
namespace {

constexpr float kAimStepCells = 0.1F;
/// How near the line must pass to a being's middle.
constexpr float kAimToleranceCells = 0.45F;

Place place_of(Spot spot) {
  return {{static_cast<int>(std::floor(spot.x)), static_cast<int>(std::floor(spot.y))},
          static_cast<int>(std::ceil(spot.depth))};
}

bool is_at(const Stance& being, Spot spot) {
  const Spot feet = spot_of(being);
  return being.place.level == place_of(spot).level &&
         std::hypot(feet.x - spot.x, feet.y - spot.y) < kAimToleranceCells;
}

bool can_pass(const Terrain& terrain, Place from, Place to) {
  if (!inside(to) || to.level >= terrain.dungeon().depth || !terrain[to.level].sight.has(to.cell)) {
    return false;
  }
  return from.level == to.level || terrain[std::min(from.level, to.level)].fall.has(to.cell);
}

}  // namespace

Sightline sightline_along(Spot eye, float yaw_degrees, float pitch_degrees) {
  const float yaw = yaw_degrees * kRadiansPerDegree;
  const float pitch = pitch_degrees * kRadiansPerDegree;
  const float flat = kSide * std::cos(pitch);
  return {eye,
          {eye.x + (flat * std::sin(yaw)), eye.y - (flat * std::cos(yaw)),
           eye.depth - (kSide * std::sin(pitch))}};
}

Aimed aimed_at(const Snapshot& snapshot, Sightline line, int range) {
  const Terrain& terrain = *snapshot.terrain;
  const Place here = snapshot.position.place();
  const auto [from, to] = line;
  const int steps = static_cast<int>(
      std::hypot(to.x - from.x, to.y - from.y, to.depth - from.depth) / kAimStepCells);
  Aimed aimed{here};
  Place last = here;
  for (int step = 1; step <= steps; ++step) {
    const float part = static_cast<float>(step) / steps;
    const Spot spot{std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part),
                    std::lerp(from.depth, to.depth, part)};
    const Place place = place_of(spot);
    if (!can_pass(terrain, last, place)) break;
    last = place;
    const auto is_met = [&](const auto& being) {
      return is_at(being.stance, spot) && within_range(terrain, range, here, being.stance.place);
    };
    for (const PlayerView& player : snapshot.players) {
      if (aimed.player == Tag::None && player.state != PlayerState::Stone &&
          player.stance.place != here && is_met(player)) {
        aimed.player = player.tag;
      }
    }
    const auto monster = std::ranges::find_if(snapshot.monsters, is_met);
    if (monster != snapshot.monsters.end())
      return {monster->stance.place, monster->tag, aimed.player};
    if (place != aimed.place && within_range(terrain, range, here, place)) aimed.place = place;
  }
  return aimed;
}

action::UseAbility ability_towards(const Snapshot& snapshot, Sightline line) {
  const std::optional<Role> role = snapshot.me.role;
  if (!role || role == Role::Warden) return {};
  const Aimed aimed = aimed_at(snapshot, line, snapshot.rules->of(*role).range);
  if (role == Role::Healer) return {aimed.player};
  if (aimed.monster != Tag::None) return {aimed.monster};
  if (role == Role::Ranger) return {aimed.player};
  return {.at = action::Aim{aimed.place.cell, aimed.place.level}};
}

}  // namespace undercroft::window
