#include "app/line/status.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "engine/ruleset/schema.h"

namespace undercroft::line {
namespace {

using Json = nlohmann::ordered_json;

// Each in the order of its enumeration.
constexpr std::array kStateNames{"present", "fallen", "stone"};
constexpr std::array kLinkNames{"none", "direct", "relayed"};
constexpr std::array kPoseNames{"stand", "walk", "wind_up", "strike", "shoot",
                                "lurk",  "call", "sit",     "fallen"};
static_assert(kPoseNames.size() == kPoses);

Json json_of(Place place) { return {place.cell.x, place.cell.y, place.level}; }

Json json_of(std::optional<ItemKind> kind, const Rules& rules) {
  return kind ? Json(rules.of(*kind).name) : Json();
}

int degrees_of(Angle angle) { return ((angle * 360) + 128) / 256; }

void add_stance(Json& being, const Stance& stance) {
  being["at"] = json_of(stance.place);
  being["spos"] = stance.spos;
  being["pose"] = kPoseNames[static_cast<int>(stance.pose)];
  being["body"] = degrees_of(stance.body);
  being["head"] = degrees_of(stance.head);
  being["weapon"] = degrees_of(stance.weapon);
}

Json json_of(const PlayerView& player, const Snapshot& world) {
  Json json;
  json["id"] = to_hex(player.id);
  json["tag"] = player.tag;
  json["state"] = kStateNames[static_cast<int>(player.state)];
  json["name"] = clean_text(player.name);
  add_stance(json, player.stance);
  json["hp"] = player.health;
  json["max_hp"] = world.full_health;
  json["carrying"] = Json::array();
  for (const ItemView& item : world.items) {
    if (item.holder == player.id) json["carrying"].push_back(item.tag);
  }
  json["blade"] = json_of(player.gear.blade, *world.rules);
  json["bow"] = json_of(player.gear.bow, *world.rules);
  json["armour"] = json_of(player.gear.armour, *world.rules);
  return json;
}

Json players_of(const Snapshot& world) {
  Json players = Json::array();
  for (const PlayerView& player : world.players) {
    Json& json = players.emplace_back(json_of(player, world));
    json["link"] = kLinkNames[static_cast<int>(player.link)];
    json["round_trip_ms"] = player.round_trip_ms;
    json["loss_percent"] = player.loss_percent;
    json["reachable"] = player.reachable;
    json["shut_out"] = player.shut_out;
  }
  return players;
}

Json peers_of(const Snapshot& world) {
  Json peers = Json::array();
  for (const PeerView& peer : world.peers) {
    Json& json = peers.emplace_back();
    json["id"] = to_hex(peer.id);
    json["name"] = clean_text(peer.name);
    json["headless"] = peer.headless;
    json["link"] = kLinkNames[static_cast<int>(peer.link)];
  }
  return peers;
}

Json json_of(const std::vector<PlayerId>& ids) {
  Json json = Json::array();
  for (const PlayerId& id : ids) json.push_back(to_hex(id));
  return json;
}

Json monsters_of(const Snapshot& world) {
  Json monsters = Json::array();
  for (const MonsterView& monster : world.monsters) {
    if (monster.stance.place.level != world.me.stance.place.level) continue;
    Json& json = monsters.emplace_back();
    json["tag"] = monster.tag;
    json["kind"] = world.rules->of(monster.kind).name;
    add_stance(json, monster.stance);
    json["hp"] = monster.health;
    json["max_hp"] = monster.full_health;
    json["owner"] = monster.owner ? Json(to_hex(*monster.owner)) : Json();
  }
  return monsters;
}

Json items_of(const Snapshot& world, bool headless) {
  Json items = Json::array();
  for (const ItemView& item : world.items) {
    if (!item.holder && (headless || item.place.level != world.me.stance.place.level)) continue;
    Json& json = items.emplace_back();
    json["tag"] = item.tag;
    json["kind"] = world.rules->of(item.kind).name;
    if (item.holder) {
      json["holder"] = to_hex(*item.holder);
    } else {
      json["at"] = json_of(item.place);
    }
  }
  return items;
}

}  // namespace

std::string status_json(const Snapshot& world, const net::Reachability& reachability,
                        bool headless) {
  Json status;
  status["world"] = clean_text(world.world);
  status["seed"] = world.seed ? Json(std::to_string(*world.seed)) : Json();
  status["dungeon"] = to_hex(world.dungeon);
  status["facts"] = to_hex(world.facts);
  status["rules"] = to_hex(digest_of(world.rules));
  status["difficulty"] = name_of(world.rules->difficulty);
  status["peaceful"] = world.peaceful;
  status["levels"] = world.terrain->dungeon().depth;
  status["deepest"] = world.deepest;
  status["treasure"] = world.treasure;
  status["won"] = world.won;
  status["address"] = clean_text(reachability.address);
  status["invite"] = clean_text(reachability.invite);
  status["reachable"] = reachability.reachable;
  if (headless) {
    status["me"]["id"] = to_hex(world.me.id);
  } else {
    status["me"] = json_of(world.me, world);
    status["me"]["wakes_in_ms"] = world.wakes_in_ms;
  }
  status["players"] = players_of(world);
  status["peers"] = peers_of(world);
  status["monsters"] = headless ? Json::array() : monsters_of(world);
  status["items"] = items_of(world, headless);
  return status.dump();
}

std::string rules_json(Rules rules) {
  Json json;
  const ruleset::Schema schema(rules);
  for (const ruleset::Section& section : schema.figures()) {
    std::string pointer = section.path.empty() ? "" : "/" + section.path;
    std::ranges::replace(pointer, '.', '/');
    Json& table = json[Json::json_pointer(pointer)];
    for (const ruleset::Field& field : section.fields) {
      table[std::string(field.key)] = Json::parse(field.spelled());
    }
  }
  return json.dump();
}

std::string rekey_json(const net::Reachability& reachability, const event::Answer& answer) {
  Json json;
  json["invite"] = clean_text(reachability.invite);
  json["received"] = json_of(answer.received);
  json["missed"] = json_of(answer.missed);
  return json.dump();
}

std::string tag_json(Tag tag) { return Json{{"tag", tag}}.dump(); }

}  // namespace undercroft::line
