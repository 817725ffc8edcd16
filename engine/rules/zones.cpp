#include "engine/rules/zones.h"

#include <algorithm>

#include "engine/rules/combat.h"

namespace undercroft {

bool covers(const Terrain& terrain, const Zone& zone, Place place) {
  return place.level == zone.place.level && within_range(terrain, zone.radius, zone.place, place);
}

int strength_at(const Terrain& terrain, std::span<const Zone> zones, ZoneKind kind, Place place,
                Tag player) {
  int strongest = 0;
  for (const Zone& zone : zones) {
    if (zone.kind != kind || !covers(terrain, zone, place)) continue;
    const bool halved = kind > ZoneKind::Shield && zone.author == player;
    strongest = std::max(strongest, halved ? zone.strength / 2 : zone.strength);
  }
  return strongest;
}

Place landing_place(const Terrain& terrain, Place target) {
  while (target.level + 1 < terrain.dungeon().depth &&
         terrain[target.level].fall.has(target.cell)) {
    ++target.level;
  }
  return target;
}

}  // namespace undercroft
