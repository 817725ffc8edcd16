// The recap, and a party of real processes that moves on to a new world.
#include <gmock/gmock.h>

#include "tests/support/player.h"

namespace undercroft::test {
namespace {

using testing::StartsWith;

Json json_in(const std::string& answer) { return Json::parse(answer.substr(3)); }

TEST(Ending, ANewDungeonIsOfferedToAllAndOnlyThoseWhoAcceptMove) {
  const Scratch home;
  const auto as = [](const char* name, const char* role) {
    return Words{"--name", name, "--role", role} + on_loopback();
  };
  Player ada(home / "a", Words{"host", "crypt", "--seed", "Old Bones", "--difficulty", "hard"} +
                             as("ada", "mage"));
  Player bo(home / "b", Words{"join", ada.invite} + as("bo", "healer"));
  Player cy(home / "c", Words{"join", bo.invite} + as("cy", "ranger"));
  ASSERT_TRUE(converge({&ada, &bo, &cy}));
  ASSERT_TRUE(eventually([&] { return ada.status()["peers"].size() == 2; }));
  EXPECT_THAT(bo.ask("follow"), StartsWith("ERR no-offer"));
  const Json recap = json_in(cy.ask("recap"));
  ASSERT_EQ(recap["players"].size(), 3U);

  const Json before = ada.status();
  const Json moved = json_in(ada.ask("again New Moon"));
  EXPECT_NE(moved["world"], "crypt");
  const auto key_in = [](const std::string& invite) { return invite.substr(0, invite.find('@')); };
  EXPECT_NE(key_in(moved["invite"]), key_in(before["invite"]));
  ASSERT_TRUE(eventually([&] { return bo.status()["offered_by"] == before["me"]["id"]; }));
  ASSERT_THAT(bo.ask("follow"), StartsWith("OK"));
  ASSERT_TRUE(converge({&ada, &bo}));

  const Json now = bo.status();
  EXPECT_EQ(now["seed_text"], "New Moon");
  EXPECT_EQ(now["difficulty"], "hard");
  EXPECT_EQ(now["me"]["name"], "bo");
  EXPECT_EQ(now["me"]["role"], "healer");
  EXPECT_EQ(now["players"].size(), 1U);
  EXPECT_EQ(cy.status()["dungeon"], before["dungeon"]);

  EXPECT_THAT(ada.events + cy.events,
              testing::Each(testing::Not(testing::HasSubstr("another key"))));

  EXPECT_EQ(bo.quit(), 0);
  const Json worlds = Json::parse(run_undercroft(home / "b", {"worlds", "--json"}).output);
  ASSERT_EQ(worlds.size(), 2U);
  const Json& old = worlds[1];
  EXPECT_EQ(old["seed_text"], "Old Bones");
  EXPECT_EQ(old["deepest"], 0);
  EXPECT_EQ(old["won"], false);
  EXPECT_THAT(old["companions"].get<Words>(), testing::UnorderedElementsAre("ada", "cy"));
  EXPECT_EQ(old["played"].get<std::string>().size(), std::string("2027-01-31").size());
}

}  // namespace
}  // namespace undercroft::test
