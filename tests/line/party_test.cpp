// Bots that know only the line protocol, on real replicas over a simulated network.
#include <gtest/gtest.h>

#include "tests/support/paths.h"
#include "tools/bot/simulated_party.h"

namespace undercroft::bot {
namespace {

PartyReport play(const PartyOptions& options) {
  const Result<PartyReport> report = play_simulated_party(options);
  EXPECT_TRUE(report) << report.error().message;
  return report.value_or(PartyReport{.outcome = Outcome::Won});
}

TEST(Party, ACarefulOneGetsThroughTheFirstLevelsAndItsReplicasAgree) {
  const PartyReport report = play({.seed = 1, .levels = 4});
  EXPECT_EQ(report.outcome, Outcome::Arrived);
  EXPECT_EQ(report.deepest, 4);
  EXPECT_GT(report.treasure, 0);
}

TEST(Party, ARecklessOneIsLost) {
  EXPECT_EQ(play({.seed = 1, .style = PlayStyle::Reckless}).outcome, Outcome::Lost);
}

TEST(Party, AStubbornBotWinsUnderTheFirstReleasesRulesAndNotUnderTodays) {
  PartyOptions options{
      .seed = 1, .size = 1, .style = PlayStyle::Stubborn, .wipes = 0, .minutes = 45};
  EXPECT_EQ(play(options).outcome, Outcome::GaveUp);
  options.rules_file = (test::source_directory() / "engine/ruleset/first_release.toml").string();
  EXPECT_EQ(play(options).outcome, Outcome::Won);
}

TEST(Party, ASeedReplaysItsRun) {
  const PartyOptions options{.seed = 2, .levels = 1};
  EXPECT_EQ(play(options).played_ms, play(options).played_ms);
}

}  // namespace
}  // namespace undercroft::bot
