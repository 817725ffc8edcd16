#include "tools/bot/status.h"

#include <nlohmann/json.hpp>

namespace undercroft::bot {
namespace {

using Json = nlohmann::json;

Place place_of(const Json& thing) {
  const Json& at = thing.at("at");
  return {{at.at(0), at.at(1)}, at.at(2)};
}

Person person_of(const Json& player) {
  return {player.at("id"), player.at("tag"), place_of(player), player.at("hp"),
          player.at("state") == "fallen"};
}

Rules rules_of(const Json& json) {
  const auto ticks = [](const Json& table, const char* key) {
    return static_cast<int>(table.value(key, 0) / kTickMs);
  };
  Rules rules;
  rules.player.sling_range = json.at("player").at("sling_range");
  for (const auto& [name, monster] : json.at("monsters").items()) {
    rules.monsters.push_back({.name = name,
                              .wind_up_ticks = ticks(monster, "wind_up_ms"),
                              .shot_range = monster.at("shot_range")});
  }
  for (const auto& [name, item] : json.at("items").items()) {
    const auto use = kind_named<ItemUse>(kItemUseNames, item.at("use").get<std::string>());
    if (!use) continue;
    rules.items.push_back(
        {.name = name,
         .use = *use,
         .power = item.value("damage", item.value("heals", item.value("protection_percent", 0))),
         .recovery_ticks = ticks(item, "recovery_ms"),
         .range = item.value("range", 0)});
  }
  return rules;
}

Status status_of(const Json& json, const Rules& rules) {
  Status status;
  status.digests = json.at("dungeon").get<std::string>() + json.at("facts").get<std::string>();
  status.won = json.at("won");
  status.treasure = json.at("treasure");
  status.full_health = json.at("me").at("max_hp");
  status.me = person_of(json.at("me"));
  for (const Json& player : json.at("players")) {
    if (player.at("state") != "stone") status.friends.push_back(person_of(player));
  }
  for (const Json& entry : json.at("monsters")) {
    const auto kind = rules.monster_named(entry.at("kind").get<std::string>());
    if (!kind) continue;
    Monster& monster = status.monsters.emplace_back(
        Monster{entry.at("tag"), *kind, place_of(entry).cell, entry.at("hp")});
    if (entry.at("pose") == "wind_up") {
      monster.aim = static_cast<Angle>(entry.at("weapon").get<int>() * 256 / 360);
    }
  }
  for (const Json& item : json.at("items")) {
    const auto kind = rules.item_named(item.at("kind").get<std::string>());
    if (!kind) continue;
    status.items.push_back({item.at("tag"), *kind, item.value("holder", ""),
                            item.contains("at") ? place_of(item).cell : Cell{}});
  }
  return status;
}

}  // namespace

std::optional<Rules> parse_rules_answer(std::string_view json) {
  try {
    return rules_of(Json::parse(json));
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::optional<Status> parse_status(std::string_view json, const Rules& rules) {
  try {
    return status_of(Json::parse(json), rules);
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace undercroft::bot
