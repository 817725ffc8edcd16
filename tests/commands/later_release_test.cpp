// Stored worlds under a later release, whose default ruleset differs in every figure.
#include <gtest/gtest.h>

#include "engine/ruleset/schema.h"
#include "tests/commands/fixtures.h"
#include "tests/support/disk.h"
#include "tests/support/player.h"
#include "tests/support/rulesets.h"

namespace undercroft::test {
namespace {

std::string later_release() { return built("undercroft-rebalanced"); }

Player play_with(const std::string& program, const std::string& data, const Words& arguments) {
  Player player(
      start(Words{program, "--data", data} + arguments + on_loopback() + Words{"--stdio"}));
  EXPECT_TRUE(player.is_ready()) << player.process->errors();
  return player;
}

/// What the rules decide of a status, in the form of the fixtures' status.json.
Json outcome_in(const Json& status) {
  const auto only = [](const Json& whole, const Words& keys) {
    Json part;
    for (const std::string& key : keys) {
      if (whole.contains(key)) part[key] = whole[key];
    }
    return part;
  };
  Json outcome = only(status, {"treasure"});
  outcome["me"] = only(status["me"], {"hp", "max_hp", "blade", "bow", "armour", "carrying"});
  for (const Json& monster : status["monsters"]) {
    outcome["monsters"].push_back(only(monster, {"tag", "kind", "hp", "max_hp"}));
  }
  for (const Json& item : status["items"])
    outcome["items"].push_back(only(item, {"tag", "kind", "at"}));
  return outcome;
}

TEST(LaterRelease, HasChangedEveryFigureOfTheDefault) {
  Rules now = *Ruleset();
  Rules later = *rules_from(run({later_release(), "rules"}).output);
  const ruleset::Schema schema_now(now);
  const ruleset::Schema later_schema(later);
  const std::vector<ruleset::Section> later_sections = later_schema.figures();
  Words unchanged;
  for (const ruleset::Section& section : schema_now.figures()) {
    const auto same_table =
        std::ranges::find(later_sections, section.path, &ruleset::Section::path);
    for (const ruleset::Field& field : section.fields) {
      const ruleset::Field* same_key = same_table->find(field.key);
      if (same_key != nullptr && same_key->spelled() == field.spelled()) {
        unchanged.push_back(fmt::format("{}.{}", section.path, field.key));
      }
    }
  }
  EXPECT_EQ(unchanged, Words{"items.key.use"});
}

TEST(LaterRelease, ShowsTheDeadTheWoundedAndTheLootAsTheProgramThatStoredThemDid) {
  for (const auto& [fixture, world] :
       {std::pair{"format-1-fought", "crypt"}, {"format-2", "trolls"}}) {
    for (const std::string& program : {built(), later_release()}) {
      const Scratch scratch;
      const std::string data = copy_fixture(fixture, scratch);
      const Json stored = Json::parse(contents_of(scratch / "data/status.json"));
      // The first opening migrates a world of format 1.
      for (const char* opening : {"first", "second"}) {
        Player ada = play_with(program, data, {"host", world});
        EXPECT_EQ(outcome_in(ada.status()), stored)
            << fixture << ", " << program << ", " << opening;
        EXPECT_EQ(ada.quit(), 0);
      }
    }
  }
}

TEST(LaterRelease, ReadsEveryFixtureAsThisOneDoes) {
  for (const char* fixture : {"format-1", "format-1-apart/ada", "format-1-apart/bo",
                              "format-1-fought", "format-1-killed", "format-2"}) {
    const Scratch scratch;
    const std::string data = copy_fixture(fixture, scratch);
    for (const Words& command : std::vector<Words>{{"worlds", "--json"},
                                                   {"rules", "crypt"},
                                                   {"regenerate", "crypt"},
                                                   {"map", "crypt", "--format", "json"}}) {
      const Finished later = run(Words{later_release(), "--data", data} + command);
      EXPECT_EQ(later.status, 0) << fixture << ": " << later.errors;
      EXPECT_TRUE(later.output == run_undercroft(data, command).output)
          << fixture << " " << command[0];
    }
  }
}

TEST(LaterRelease, AndThisOneMigrateApartAndStillAgree) {
  const Scratch scratch;
  const std::string data = copy_fixture("format-1-apart", scratch);
  forget_contacts(data + "/ada");
  forget_contacts(data + "/bo");
  Player ada = play_with(built(), data + "/ada", {"host", "crypt"});
  EXPECT_EQ(play_with(later_release(), data + "/bo", {"host", "crypt"}).quit(), 0);
  Player bo = play_with(later_release(), data + "/bo", {"join", ada.invite});
  ASSERT_TRUE(converge({&ada, &bo}));
  EXPECT_EQ(bo.status()["rules"], ada.status()["rules"]);
  EXPECT_EQ(outcome_in(bo.status())["monsters"], outcome_in(ada.status())["monsters"]);
}

TEST(LaterRelease, MakesAWorldThatThisOneJoinsAndPlaysByItsRules) {
  const Scratch scratch;
  Player ada = play_with(later_release(), scratch / "ada", {"host", "--seed", "42", "--peaceful"});
  Player bo = play_with(built(), scratch / "bo", {"join", ada.invite});
  ASSERT_TRUE(converge({&ada, &bo}));
  EXPECT_NE(bo.status()["rules"], to_hex(digest_of(Ruleset())));
  EXPECT_EQ(outcome_in(bo.status()), outcome_in(ada.status()));
}

}  // namespace
}  // namespace undercroft::test
