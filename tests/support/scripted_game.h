// A game for a line::Session that does nothing by itself: the test sets the world and the answers.
#pragma once

#include <vector>

#include "app/line/session.h"
#include "tests/support/drawn_dungeon.h"

namespace undercroft::test {

class ScriptedGame final : public line::Game {
 public:
  /// The player, "ada" with tag 5, stands on the top level's start.
  explicit ScriptedGame(const std::shared_ptr<const Dungeon>& dungeon) {
    world.terrain = std::make_shared<Terrain>(dungeon);
    world.me = {.id = {0xAD}, .tag = Tag{5}, .name = "ada", .health = 20};
    world.me.stance.place = dungeon->start_of(0);
    world.full_health = 20;
  }

  Ticket act(const Action& action) override {
    actions.push_back(action);
    return Ticket{++tickets};
  }
  void stop() override { ++stops; }
  Ticket rekey(const std::vector<PlayerId>& members) override {
    shut_out = members;
    return Ticket{++tickets};
  }
  Result<void> call(const std::string& code) override {
    return net::parse_callback(code).map([](const net::Callback&) {});
  }
  Result<void> again(const std::string& seed) override {
    ++new_worlds;
    world.world = seed;
    return {};
  }
  Result<void> follow() override { return fail_as(code::kNoOffer, "no offer"); }
  Snapshot snapshot() override { return world; }
  net::Reachability reachability() override { return {"127.0.0.1:7", invite}; }

  /// The answer to the latest action or `rekey`.
  [[nodiscard]] std::vector<Event> answer(const Result<Tag>& result = Tag::None) const {
    return {event::Answer{Ticket{tickets}, result}};
  }

  Snapshot world;
  std::string invite = "key@127.0.0.1:7";

  std::vector<Action> actions;
  std::vector<PlayerId> shut_out;
  std::uint64_t tickets = 0;
  int stops = 0;
  int new_worlds = 0;
};

}  // namespace undercroft::test
