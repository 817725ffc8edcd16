// `rules`, `--rules` and `--difficulty`, with the real program.
#include <gmock/gmock.h>

#include "formats/rules_file.h"
#include "storage/data_directory.h"
#include "tests/commands/tiled_programs.h"
#include "tests/support/disk.h"
#include "tests/support/needs_linux.h"
#include "tests/support/player.h"
#include "tests/support/rulesets.h"

namespace undercroft::test {
namespace {

/// The first TOML example on the manual's page.
std::string rules_from_the_manual() {
  const std::string page(as_text(contents_of(source_directory() / "docs/rulesets.md")));
  const std::size_t start = page.find('\n', page.find("```toml"));
  return page.substr(start, page.find("```", start) - start);
}

class RulesCommands : public testing::Test {
 protected:
  RulesCommands() { write_over(file, as_bytes(rules_from_the_manual())); }

  [[nodiscard]] Finished undercroft(const Words& arguments) const {
    return run_undercroft(data, arguments);
  }
  [[nodiscard]] Finished host(const Words& arguments) const {
    return undercroft(Words{"host", "--stdio"} + arguments + on_loopback());
  }
  [[nodiscard]] Json map(const Words& source) const {
    return Json::parse(undercroft(Words{"map", "--format", "json"} + source).output);
  }
  void expect_same_world(const std::string& imported) const {
    EXPECT_EQ(map({imported})["digest"], map({"own"})["digest"]) << imported;
    EXPECT_EQ(undercroft({"rules", imported}).output, undercroft({"rules", "own"}).output);
  }

  Scratch scratch;
  std::string data = scratch / "data";
  std::string file = scratch / "my rules.toml";
  Words own{"own", "--seed", "42", "--rules", file};
};

TEST_F(RulesCommands, AFriendWithNoFileMeetsTheManualsMonsterAndWeaponAndKeepsTheRules) {
  Player ada(data, Words{"host"} + own + on_loopback());
  Player bo(scratch / "bo", Words{"join", ada.invite} + on_loopback());
  EXPECT_TRUE(ada.hears("which put cave troll on levels 0 to 8, fire axe on level 0."));
  const Json status = bo.status();
  EXPECT_EQ(status["rules"], to_hex(digest_of(rules_from(rules_from_the_manual()))));
  EXPECT_THAT(status["monsters"].dump(), testing::HasSubstr(R"("kind":"cave_troll")"));
  const auto blade = std::find_if(status["items"].begin(), status["items"].end(),
                                  [](const Json& item) { return item["kind"] == "fire_axe"; });
  ASSERT_NE(blade, status["items"].end());
  EXPECT_EQ(bo.ask(fmt::format("goto {} {}", (*blade)["at"][0].dump(), (*blade)["at"][1].dump())),
            "OK");
  EXPECT_EQ(bo.ask("take " + (*blade)["tag"].dump()), "OK");
  EXPECT_EQ(bo.status()["me"]["blade"], "fire_axe");
  ASSERT_TRUE(converge({&ada, &bo}));
  EXPECT_EQ(run_undercroft(scratch / "bo", {"rules", "own"}).output,
            undercroft({"rules", "own"}).output);
}

TEST_F(RulesCommands, AMistakeMakesNothing) {
  write_over(file, as_bytes("[items.sword]\r\ndamgae = 9\r\n"));
  for (const Finished& refused :
       {host(own), undercroft({"generate", "--seed", "1", "--rules", file}),
        undercroft({"map", "--seed", "1", "--rules", file}),
        undercroft({"import", "absent.tmx", "own", "--rules", file})}) {
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.errors, testing::HasSubstr("my rules.toml, line 2: "));
    EXPECT_THAT(refused.errors, testing::HasSubstr(R"(did you mean "damage"?)"));
  }
  EXPECT_FALSE(std::filesystem::exists(data));
}

TEST_F(RulesCommands, AWorldKeepsItsRulesAndRefusesOthers) {
  const Words hard{"--difficulty", "Hard"};
  ASSERT_EQ(host(own + hard).status, 0);
  EXPECT_EQ(host(own + hard).status, 0);
  EXPECT_EQ(host(Words{"own"} + hard).status, 0);
  EXPECT_THAT(host({"own", "--difficulty", "easy"}).errors, testing::HasSubstr("hard, not easy"));
  write_over(file, as_bytes("monsters.rat.health = 9"));
  const auto before = fingerprint(data);
  EXPECT_THAT(host(own + hard).errors, testing::HasSubstr("has other rules"));
  EXPECT_EQ(undercroft({"map", "own", "--rules", file}).status, 2);
  EXPECT_EQ(fingerprint(data), before);

  const Json status = Player(data, Words{"host", "own"} + on_loopback()).status();
  EXPECT_EQ(status["difficulty"], "hard");
  EXPECT_EQ(status["rules"], to_hex(digest_of(rules_from(undercroft({"rules", "own"}).output))));
  EXPECT_THAT(status["monsters"].dump(), testing::HasSubstr("cave_troll"));
}

TEST_F(RulesCommands, AWorldThatIsNotNamedIsChosenByItsRulesOrElseItsSeed) {
  ASSERT_EQ(host(own).status, 0);
  ASSERT_EQ(host({"plain", "--seed", "7"}).status, 0);
  EXPECT_THAT(host({"--seed", "42", "--peaceful"}).errors,
              testing::HasSubstr("own is not peaceful"));
  EXPECT_THAT(host({"--rules", file}).errors, testing::HasSubstr("The world own is open"));
  EXPECT_THAT(undercroft({"worlds"}).output, testing::HasSubstr("seed 42, rules of its own"));
  EXPECT_EQ(undercroft({"rules", "--rules", file}).output, undercroft({"rules", "own"}).output);
}

TEST_F(RulesCommands, AFileGivenAsTheWorldsNameMakesNothing) {
  const Finished refused = host({file});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.errors, testing::HasSubstr("host NAME --rules"));
  EXPECT_FALSE(std::filesystem::exists(data));
}

TEST_F(RulesCommands, RegenerateGrowsALostDungeonByTheStoredRules) {
  ASSERT_EQ(host(own).status, 0);
  const Json before = map({"own"});
  EXPECT_EQ(before, map({"--seed", "42", "--rules", file}));
  EXPECT_THAT(undercroft({"regenerate", "own"}).output, testing::HasSubstr("the very dungeon"));
  for (const char* lost : {"data.mdb", "world.dungeon"}) {
    std::filesystem::remove(scratch.path() / "data/worlds/own" / lost);
  }
  EXPECT_EQ(undercroft({"regenerate", "own"}).status, 0);
  EXPECT_EQ(map({"own"}), before);
  std::filesystem::remove(scratch.path() / "data/worlds/own/world.header");
  EXPECT_EQ(undercroft({"regenerate", "own"}).status, 0);
  EXPECT_EQ(map({"own"}), before);
}

TEST_F(RulesCommands, AJoinerWhoseCopyHasOtherRulesIsToldAndKeepsIt) {
  Player ada(data, Words{"host"} + own + on_loopback());
  storage::WorldContents copy = storage::DataDirectory(data).read("own").value();
  Dungeon dungeon = *copy.dungeon;
  dungeon.rules = copy.header.rules = dungeon.rules.with_difficulty(Difficulty::Easy);
  ASSERT_TRUE(storage::DataDirectory(scratch / "bo").create("own", copy.header, dungeon));
  const auto before = fingerprint(scratch / "bo/worlds");
  const Finished refused =
      run_undercroft(scratch / "bo", Words{"join", ada.invite, "--stdio"} + on_loopback());
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.errors, testing::HasSubstr("with other rules than your copy"));
  EXPECT_EQ(fingerprint(scratch / "bo/worlds"), before);
}

TEST_F(RulesCommands, AnExportCarriesTheRulesAndAnImportMayReplaceThem) {
  ASSERT_EQ(host(own).status, 0);
  write_over(scratch / "more.toml",
             as_bytes(rules_from_the_manual() + "[monsters.asp]\nlike = 'rat'"));
  for (const std::string format : {"tmx", "iff"}) {
    const std::string exported = scratch / ("own." + format);
    ASSERT_EQ(undercroft({"export", "own", "-o", exported}).status, 0);
    ASSERT_EQ(undercroft({"import", exported, format}).status, 0);
    expect_same_world(format);

    const std::string renumbered = format + " 2";
    ASSERT_EQ(undercroft({"import", exported, renumbered, "--rules", scratch / "more.toml"}).status,
              0);
    EXPECT_EQ(map({renumbered})["levels"], map({"own"})["levels"]);
    EXPECT_NE(map({renumbered})["rules"], map({"own"})["rules"]);

    write_over(scratch / "none.toml", {});
    const Finished refused =
        undercroft({"import", exported, "x", "--rules", scratch / "none.toml"});
    EXPECT_EQ(refused.status, 1) << format;
    EXPECT_THAT(refused.errors, testing::HasSubstr("which the given rules do not have"));
  }
  EXPECT_FALSE(std::filesystem::exists(scratch / "undercroft-tiles.png"));
}

TEST_F(RulesCommands, TiledKeepsTheRulesWhenItSavesAnExport) {
  NEEDS_LINUX("Tiled");
  if (!has_tiled()) GTEST_SKIP() << "Tiled is not installed";
  ASSERT_EQ(host(own).status, 0);
  ASSERT_EQ(undercroft({"export", "own", "-o", scratch / "own.tmx"}).status, 0);
  ASSERT_EQ(run_tiled(scratch,
                      {"tiled", "--export-map", "tmx", scratch / "own.tmx", scratch / "saved.tmx"})
                .status,
            0);
  ASSERT_EQ(undercroft({"import", scratch / "saved.tmx", "saved"}).status, 0);
  expect_same_world("saved");
}

TEST_F(RulesCommands, TheDefaultIsPrintedWithCommentsAndTheExamplesDifferFromIt) {
  const std::string printed = undercroft({"rules"}).output;
  EXPECT_THAT(printed, testing::StartsWith("# "));
  EXPECT_TRUE(formats::read_rules(printed, "printed").value() == Ruleset());
  const auto monsters_on_top = [&](const Words& rules) {
    return map(Words{"--seed", "42"} + rules)["levels"][0]["monsters"].size();
  };
  const std::string examples = (source_directory() / "examples/rulesets").string();
  EXPECT_GT(monsters_on_top({"--rules", examples + "/swarm.toml"}), 3 * monsters_on_top({}));
  EXPECT_LT(2 * monsters_on_top({"--rules", examples + "/giants.toml"}), monsters_on_top({}));
}

}  // namespace
}  // namespace undercroft::test
