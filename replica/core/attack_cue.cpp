#include "replica/core/attack_cue.h"

#include "engine/rules/movement.h"

namespace undercroft {

event::Cue attack_cue(const Terrain& terrain, Tag tag, const Stance& stance, int range) {
  const bool shot = stance.pose == Pose::Shoot;
  Position tip{point_of(stance), stance.place.level};
  const Point stride = offset_along(stance.weapon, Point::kPerCell);
  for (int cells = shot ? range : 1; cells > 0; --cells) {
    const Position next{{tip.point.x + stride.x, tip.point.y + stride.y}, tip.level};
    if (!terrain[tip.level].shot.has(next.place().cell)) break;
    tip = next;
  }
  return {shot ? event::CueKind::Shot : event::CueKind::Swing, tag, stance.place, tip.place()};
}

}  // namespace undercroft
