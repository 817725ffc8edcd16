// What a ruleset puts in a dungeon.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>
#include <set>

#include "engine/world/dungeon_bytes.h"
#include "generator/checker.h"
#include "generator/generator.h"
#include "tests/support/rulesets.h"

namespace undercroft::test {
namespace {

/// For each level that has any: how many monsters or items of that name.
std::map<int, int> count_by_level(const Dungeon& dungeon, std::string_view name) {
  std::map<int, int> counts;
  for (int level = 0; level < dungeon.depth; ++level) {
    const auto count = [&](const auto& spawns) {
      for (const auto& it : spawns) {
        if (dungeon.rules->of(it.kind).name == name) ++counts[level];
      }
    };
    count(dungeon.levels[level].monsters);
    count(dungeon.levels[level].items);
  }
  return counts;
}

TEST(Stocking, ANewMonsterLivesAtItsDepthsAndInItsThemes) {
  const Dungeon dungeon = generate_dungeon(42, rules_from(R"(
      monsters.troll = {like = "ogre", depths = [3, 5], frequency = 20}
      monsters.mole = {like = "rat", depths = [0, 31], themes = ["mines"], frequency = 20}
      monsters.bat.depths = [])"));
  const std::map<int, int> trolls = count_by_level(dungeon, "troll");
  ASSERT_EQ(trolls.size(), 3U);
  EXPECT_EQ(trolls.begin()->first, 3);
  EXPECT_EQ(trolls.rbegin()->first, 5);
  const std::map<int, int> moles = count_by_level(dungeon, "mole");
  for (int level = 0; level < kLevels; ++level) {
    EXPECT_EQ(moles.contains(level), dungeon.levels[level].theme == Theme::Mines) << level;
  }
  EXPECT_TRUE(count_by_level(dungeon, "bat").empty());
}

TEST(Stocking, NewItemsLieOnTheirLevelsAndNewTreasureInHoards) {
  const Dungeon dungeon = generate_dungeon(42, rules_from(R"(
      items.dagger = {like = "sword", depths = [1, 7], every = 3, count = 2}
      items.pearl.like = "gem")"));
  EXPECT_EQ(count_by_level(dungeon, "dagger"), (std::map<int, int>{{1, 2}, {4, 2}, {7, 2}}));
  EXPECT_GT(count_by_level(dungeon, "pearl").size(), 8U);
  EXPECT_GT(count_by_level(dungeon, "gem").size(), 8U);
}

TEST(Stocking, AKindThatLivesNowhereMovesNoOther) {
  const std::string troll = "monsters.troll = {like = 'ogre', depths = [0, 31]}\n";
  const Dungeon alone = generate_dungeon(7, rules_from(troll));
  const Dungeon renumbered =
      generate_dungeon(7, rules_from(troll + "monsters.a.like = 'guardian'"));
  for (const char* name : {"troll", "rat", "wraith", "potion"}) {
    EXPECT_EQ(count_by_level(alone, name), count_by_level(renumbered, name)) << name;
  }
}

RC_GTEST_PROP(Stocking, AnyRulesetGivesADungeonThatCanBePlayedAndStored, (std::uint64_t seed)) {
  const Dungeon dungeon = generate_dungeon(seed, random_rules(seed));
  RC_ASSERT(find_flaws(dungeon).empty());
  RC_ASSERT(decode_dungeon(encode_dungeon(dungeon), dungeon.rules).value() == dungeon);
}

}  // namespace
}  // namespace undercroft::test
