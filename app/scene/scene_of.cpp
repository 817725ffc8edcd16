#include "app/scene/scene_of.h"

namespace undercroft {
namespace {

Spot spot_at(Point point, int level) {
  constexpr float kPerCell = Point::kPerCell;
  return {static_cast<float>(point.x) / kPerCell, static_cast<float>(point.y) / kPerCell,
          static_cast<float>(level)};
}

Actor actor_of(Role role, const Stance& stance) {
  return {.role = role,
          .feet = spot_of(stance),
          .pose = stance.pose,
          .body = stance.body,
          .head = stance.head,
          .weapon = stance.weapon};
}

Actor person_of(Role role, const PlayerView& player, const Rules& rules) {
  Actor actor = actor_of(player.state == PlayerState::Stone ? Role::Statue : role, player.stance);
  if (player.state == PlayerState::Fallen) actor.pose = Pose::Fallen;
  actor.avatar = player.avatar;
  actor.look = static_cast<std::uint32_t>(player.tag);
  if (const auto weapon = actor.pose == Pose::Shoot ? player.gear.bow : player.gear.blade) {
    actor.wielded = rules.of(*weapon).appearance;
  }
  return actor;
}

}  // namespace

Spot spot_of(const Stance& stance) { return spot_at(point_of(stance), stance.place.level); }

Scene scene_of(const Snapshot& snapshot) {
  const Rules& rules = *snapshot.rules;
  Scene scene{.terrain = snapshot.terrain, .explored = snapshot.explored};
  for (const MonsterView& monster : snapshot.monsters) {
    scene.actors.push_back(actor_of(Role::Monster, monster.stance));
    scene.actors.back().monster = rules.of(monster.kind).appearance;
  }
  for (const PlayerView& player : snapshot.players) {
    scene.actors.push_back(person_of(Role::Player, player, rules));
  }
  if (snapshot.me.tag != Tag::None) {
    scene.actors.push_back(person_of(Role::You, snapshot.me, rules));
    scene.actors.back().feet = spot_at(snapshot.position.point, snapshot.position.level);
  }
  for (const ItemView& item : snapshot.items) {
    if (!item.holder) scene.items.push_back({rules.of(item.kind).appearance, item.place});
  }
  return scene;
}

}  // namespace undercroft
