// A table whose players fight a dummy: a monster with round figures that stays where it is put.
#pragma once

#include <gmock/gmock.h>

#include "tests/replica/table.h"
#include "tests/support/rulesets.h"

namespace undercroft::test {

inline constexpr Tag kDummy = tags::born_monster(0, 0);
inline constexpr Tag kSecondDummy = tags::born_monster(0, 1);
/// It sees and strikes only what is beside it.
inline constexpr std::string_view kDummyRules = R"(
[monsters.rat]
habit = "lurk"
health = 100
damage = 10
wind_up_ms = 1000
recovery_ms = 1000
sight = 1
loot_percent = 100
loot = ["gem"]
)";
inline constexpr std::string_view kPlainParty = R"(
[party]
toughness_percent = [100]
danger_percent = [100]
)";

/// A hall with a sanctuary at its west end, and a bridge at (10, 2) between two shafts. The player
/// has 100 health, and no role gives a talent. `more` continues the table of the rat.
inline std::shared_ptr<Dungeon> arena(const std::vector<Cell>& dummies, std::string_view more = "",
                                      std::string_view party = kPlainParty) {
  auto dungeon = drawn_dungeon({{"##################",  //
                                 "#___......O......#",  //
                                 "#_@_......=.....>#",  //
                                 "#___......O......#",  //
                                 "##################"},
                                {"##################",  //
                                 "#..............__#",  //
                                 "#*............._<#",  //
                                 "#..............__#",  //
                                 "##################"}});
  dungeon->rules = rules_from(
      fmt::format("player.health = 100\nplayer.health_per_level = 0\nroles.warden.innate = []\n"
                  "roles.healer.innate = []\n{}{}\n{}",
                  kDummyRules, more, party));
  for (const Cell cell : dummies) dungeon->levels[0].monsters.push_back({MonsterKind::Rat, cell});
  return dungeon;
}

class Arena : public Table {
 public:
  Arena(int players, std::shared_ptr<const Dungeon> dungeon, bool peaceful = false)
      : Table(players, std::move(dungeon), peaceful) {}

  Tag tag_of(int peer) const { return tags::player(id_of(peer)); }
  const Monster* monster(int peer, Tag tag = kDummy) const { return world(peer).monster(tag); }
  int health(int peer) { return view(peer).me.health; }
  Place place(int peer) { return view(peer).me.stance.place; }

  void walk(int peer, Cell cell, int level = 0) {
    ASSERT_EQ(play(peer, action::Goto{cell, level}), "ok");
  }
  /// Until the dummy has just entered that pose, as that peer sees it.
  void await_pose(int peer, Pose pose) {
    ASSERT_TRUE(run_until([&] { return monster(peer)->stance.pose != pose; }, 5000));
    ASSERT_TRUE(run_until([&] { return monster(peer)->stance.pose == pose; }, 5000));
  }
  bool saw(int peer, event::CueKind kind) {
    return heard<event::Cue>(peer, [kind](const event::Cue& cue) { return cue.kind == kind; });
  }
  void knock_down(int peer) {
    fact::Vitals vitals = world(peer).vitals(tag_of(peer));
    write(peer,
          fact::Vitals{vitals.player, vitals.version + 1, 0, vitals.falls + 1, vitals.stairs});
    run_for(500);
  }
  /// The names of what the player holds.
  std::vector<std::string> carried(int peer) {
    std::vector<std::string> names;
    for (const Tag tag : world(peer).held_by(id_of(peer))) {
      names.push_back(world(peer).rules().of(world(peer).item(tag)->kind).name);
    }
    return names;
  }
};

/// Lays an item of that name by the entrance, where anyone can take it.
inline Tag lay_item(Dungeon& dungeon, std::string_view name) {
  std::vector<ItemSpawn>& items = dungeon.levels[0].items;
  items.push_back({dungeon.rules->item_named(name).value(), {2, 2}});
  return tags::born_item(0, static_cast<int>(items.size()) - 1);
}

}  // namespace undercroft::test
