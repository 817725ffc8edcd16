// The answers to `rules` and `status`, as far as the bot needs them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/being.h"
#include "engine/ruleset/rules.h"

namespace undercroft::bot {

struct Person {
  std::string id;
  Tag tag{};
  Place at;
  int health = 0;
  bool fallen = false;
};

struct Monster {
  Tag tag{};
  MonsterKind kind{};
  Cell at;
  int health = 0;
  std::optional<Angle> aim;  ///< While it winds up.
};

struct Item {
  Tag tag{};
  ItemKind kind{};
  std::string holder;  ///< Empty if it lies on the ground.
  Cell at;
};

struct Status {
  std::string digests;  ///< Of the dungeon and the facts.
  bool won = false;
  int treasure = 0;
  int full_health = 0;
  Person me;
  std::vector<Person> friends;  ///< Statues are left out.
  std::vector<Monster> monsters;
  std::vector<Item> items;
};

/// Nothing if `json` is not such an answer. The kinds' numbers are the bot's own.
std::optional<Rules> parse_rules_answer(std::string_view json);
std::optional<Status> parse_status(std::string_view json, const Rules& rules);

}  // namespace undercroft::bot
