#include "generator/checker.h"

#include <gmock/gmock.h>

#include "tests/support/drawn_dungeon.h"

namespace undercroft {
namespace {

using test::drawn_dungeon;
using testing::HasSubstr;

std::string verdict(const Dungeon& dungeon) {
  const Result<void> checked = check_dungeon(dungeon);
  return checked ? "sound" : checked.error().message;
}

void add_lock(Level& level, Cell door, Cell key) {
  level.locks.push_back({door, key});
  level.items.push_back({ItemKind::Key, key});
}

TEST(Checker, NamesTheLevelAndCellOfWhatCannotBeReached) {
  EXPECT_EQ(verdict(*drawn_dungeon({{"@.>"}, {"*.<."}})), "sound");
  EXPECT_THAT(verdict(*drawn_dungeon({{"@.>"}, {"*.<#.."}})),
              HasSubstr("level 1, cell 4,0: this place cannot be reached"));
  EXPECT_THAT(verdict(*drawn_dungeon({{"@~*"}})), HasSubstr("the exit cannot be reached"));
  EXPECT_THAT(verdict(*drawn_dungeon({{"@#", "#*"}})), HasSubstr("the exit cannot be reached"));
}

TEST(Checker, KeysMustBeOnTheWayToTheirDoors) {
  const auto locked = [](Cell first_key, Cell second_key) {
    const auto dungeon = drawn_dungeon({{"@.L.L.*"}});
    add_lock(dungeon->levels[0], {4, 0}, second_key);
    add_lock(dungeon->levels[0], {2, 0}, first_key);
    return verdict(*dungeon);
  };
  EXPECT_EQ(locked({1, 0}, {3, 0}), "sound");
  EXPECT_THAT(locked({3, 0}, {1, 0}), HasSubstr("cell 3,0: this key cannot be reached"));
  EXPECT_THAT(verdict(*drawn_dungeon({{"@L*"}})), HasSubstr("this locked door has no key"));
}

TEST(Checker, ALockNeedsItsDoorAndItsKey) {
  const auto dungeon = drawn_dungeon({{"@..*"}});
  dungeon->levels[0].locks.push_back({{2, 0}, {1, 0}});
  EXPECT_THAT(verdict(*dungeon), HasSubstr("this lock has no locked door"));
  EXPECT_THAT(verdict(*dungeon), HasSubstr("a lock's key should lie here"));
}

TEST(Checker, StairsAndLaddersMustMeet) {
  EXPECT_THAT(verdict(*drawn_dungeon({{"@.>"}, {"*<."}})), HasSubstr("not directly above"));
  EXPECT_EQ(verdict(*drawn_dungeon({{"@h>"}, {"*H<"}})), "sound");
  EXPECT_THAT(verdict(*drawn_dungeon({{"@h>"}, {"*.<"}})), HasSubstr("has no foot"));
  EXPECT_THAT(verdict(*drawn_dungeon({{"@.>"}, {"*H<"}})), HasSubstr("has no top"));
  EXPECT_THAT(verdict(*drawn_dungeon({{"@*.*"}})), HasSubstr("a second exit"));
}

TEST(Checker, NoFallMayStrandAnyone) {
  EXPECT_EQ(verdict(*drawn_dungeon({{"@>O"}, {"*<."}})), "sound");
  EXPECT_THAT(verdict(*drawn_dungeon({{"@>O"}, {"*<~"}})), HasSubstr("nowhere to land"));
  EXPECT_THAT(verdict(*drawn_dungeon({{"@*:"}})), HasSubstr("nowhere to land"));
  const auto dungeon = drawn_dungeon({{"@.>.O"}, {"*.<L."}});
  add_lock(dungeon->levels[1], {3, 0}, {1, 0});
  EXPECT_THAT(verdict(*dungeon), HasSubstr("level 1, cell 4,0: whoever falls here is shut in"));
}

TEST(Checker, MonstersAndItemsNeedGround) {
  const auto dungeon = drawn_dungeon({{"@*~"}});
  dungeon->levels[0].items.push_back({ItemKind::Gem, {2, 0}});
  dungeon->levels[0].monsters.push_back({MonsterKind::Rat, {3, 0}});
  EXPECT_THAT(verdict(*dungeon), HasSubstr("cell 2,0: the gem lies where nobody can stand"));
  EXPECT_THAT(verdict(*dungeon), HasSubstr("cell 3,0: the rat has nowhere to stand"));
}

}  // namespace
}  // namespace undercroft
