#include "engine/rules/combat.h"

#include <algorithm>
#include <cstdlib>

#include "engine/rules/movement.h"
#include "engine/world/sight.h"

namespace undercroft {
namespace {

/// In 256ths of a turn, to each side. Aiming up and down is lenient, since not every view can.
constexpr int kSwingHalfArc = 40;
constexpr int kPitchTolerance = 28;
/// How far to the side of a target a shot still hits. A sidestep of two standing places avoids a
/// monster's shot.
constexpr int kMonsterShotHalfWidth = Point::kPerCell * 2 / 5;
constexpr int kPlayerShotHalfWidth = Point::kPerCell * 3 / 5;

int angle_difference(Angle a, Angle b) { return std::abs(static_cast<std::int8_t>(a - b)); }

/// Where a target stands, as seen along an attacker's weapon.
struct Bearing {
  int forward = 0;
  int aside = 0;  ///< To either side.
  int angle = 0;  ///< To either side; 0 for a target on the very same spot.

  [[nodiscard]] bool in_path(int half_width) const { return forward >= 0 && aside <= half_width; }
};

Bearing bearing_of(const Stance& attacker, const Stance& target) {
  const Point from = point_of(attacker);
  const Point to = point_of(target);
  if (from == to) return {};
  const Point aim = offset_along(attacker.weapon, Point::kPerCell);
  const Point gap{to.x - from.x, to.y - from.y};
  return {((gap.x * aim.x) + (gap.y * aim.y)) / Point::kPerCell,
          std::abs((gap.x * aim.y) - (gap.y * aim.x)) / Point::kPerCell,
          angle_difference(angle_between(from, to), attacker.weapon)};
}

/// A monster's figure, grown with depth and scaled by the difficulty. It is never scaled to 0.
int scaled(int figure, int growth_percent, int level, int difficulty_percent) {
  const std::int64_t exact =
      std::int64_t{figure} * (100 + (growth_percent * level)) * difficulty_percent / 10'000;
  return static_cast<int>(std::clamp<std::int64_t>(exact, std::min(figure, 1), kMaxHealth));
}

}  // namespace

int full_health(const Rules& rules, int deepest_level) {
  return rules.player.health + (rules.player.health_per_level * deepest_level);
}

int full_health(const Rules& rules, MonsterKind kind, int level) {
  return scaled(rules.of(kind).health, rules.dungeon.health_growth_percent, level,
                rules.chosen_difficulty().monster_health_percent);
}

int monster_damage(const Rules& rules, MonsterKind kind, int level) {
  return scaled(rules.of(kind).damage, rules.dungeon.damage_growth_percent, level,
                rules.chosen_difficulty().monster_damage_percent);
}

Blow blow_of(const Rules& rules, const Gear& gear, Reach reach) {
  const PlayerRules& bare = rules.player;
  const bool close = reach == Reach::Close;
  if (const std::optional<ItemKind> kind = close ? gear.blade : gear.bow) {
    const ItemTraits& weapon = rules.of(*kind);
    return {weapon.power, weapon.recovery_ticks * kTickMs, close ? 1 : weapon.range};
  }
  if (close) return {bare.knife_damage, bare.knife_recovery_ticks * kTickMs};
  return {bare.sling_damage, bare.sling_recovery_ticks * kTickMs, bare.sling_range};
}

bool within_reach(const Terrain& terrain, Place from, Place to) {
  return from.level == to.level && distance(from.cell, to.cell) <= 1 &&
         line_of_fire(terrain, from, to);
}

bool within_range(const Terrain& terrain, int range, Place from, Place to) {
  const Cell gap = to.cell - from.cell;
  const int drop = to.level - from.level;
  return (gap.x * gap.x) + (gap.y * gap.y) + (drop * drop) <= range * (range + 1) &&
         line_of_fire(terrain, from, to);
}

bool can_hit(const Terrain& terrain, const Gear& gear, Reach reach, Place player, Place target) {
  if (reach == Reach::Close) return within_reach(terrain, player, target);
  return within_range(terrain, blow_of(terrain.rules(), gear, reach).range, player, target);
}

std::optional<int> aim_error(const Terrain& terrain, const Gear& gear, Reach reach,
                             const Stance& player, int pitch, const Stance& target) {
  if (!can_hit(terrain, gear, reach, player.place, target.place)) return std::nullopt;
  const Bearing bearing = bearing_of(player, target);
  if (reach == Reach::Close) {
    if (bearing.angle > kSwingHalfArc && player.place != target.place) return std::nullopt;
    return bearing.angle;
  }
  if (!bearing.in_path(kPlayerShotHalfWidth)) return std::nullopt;
  const int rise = (player.place.level - target.place.level) * Point::kPerCell;
  const int pitch_error =
      angle_difference(static_cast<Angle>(pitch), angle_between({}, {rise, -bearing.forward}));
  if (pitch_error > kPitchTolerance && player.place != target.place) return std::nullopt;
  // Distance counts too, so that a monster shields those behind it.
  return bearing.angle + (2 * pitch_error) + (bearing.forward / kWalkPerTick);
}

int damage_from(const Terrain& terrain, const Monster& monster, const Stance& player,
                const Gear& gear) {
  const Rules& rules = terrain.rules();
  const MonsterTraits& kind = rules.of(monster.kind);
  const Place from = monster.stance.place;
  if (from.level != player.place.level) return 0;
  if (!monster.provoked && terrain[from.level].sanctuary.has(player.place.cell)) return 0;

  const Bearing bearing = bearing_of(monster.stance, player);
  const int half_arc = kind.arc_degrees * 128 / 360;
  const bool struck = monster.stance.pose == Pose::Strike && bearing.angle <= half_arc &&
                      within_reach(terrain, from, player.place);
  const bool shot = monster.stance.pose == Pose::Shoot && bearing.in_path(kMonsterShotHalfWidth) &&
                    within_range(terrain, kind.shot_range, from, player.place);
  if ((!struck && !shot) || kind.damage == 0) return 0;
  const int percent_taken = 100 - (gear.armour ? rules.of(*gear.armour).power : 0);
  return std::max(1,
                  ((monster_damage(rules, monster.kind, from.level) * percent_taken) + 50) / 100);
}

}  // namespace undercroft
