// Who holds the key, who can change it, and who stays out, with real processes.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/needs_linux.h"
#include "tests/support/player.h"

namespace undercroft::test {
namespace {

using testing::StartsWith;

class Members : public testing::Test {
 protected:
  Player open(const std::string& name, const Words& arguments) {
    return {home_ / name, arguments + Words{"--name", name} + on_loopback()};
  }
  static std::string id_of(Player& player) { return player.status()["me"]["id"]; }
  static std::string key_of(Player& player) {
    const std::string invite = player.status()["invite"];
    return invite.substr(0, invite.find('@'));
  }
  static bool links_with(Player& player, std::size_t peers) {
    return eventually([&] { return player.status()["peers"].size() == peers; });
  }
  static Json rekey(Player& player, const std::string& shut_out = "") {
    return Json::parse(player.ask("rekey " + shut_out).substr(3));
  }

  Scratch home_;
  Player ada_ = open("ada", {"host", "crypt", "--seed", "42", "--peaceful"});
};

TEST_F(Members, AHeadlessPeerIsAnnouncedListedAndCanBeShutOut) {
  Player bo = open("bo", {"join", ada_.invite});
  Player lurker = open("lurker", {"join", ada_.invite, "--headless"});
  const Json listed{
      {"id", id_of(lurker)}, {"name", "lurker"}, {"headless", true}, {"link", "direct"}};
  for (Player* player : {&ada_, &bo}) {
    EXPECT_TRUE(eventually([&] {
      const Json peers = player->status()["peers"];
      return peers.size() == 2 && std::count(peers.begin(), peers.end(), listed) == 1;
    })) << player->status()["peers"];
    EXPECT_TRUE(player->hears("NOTE lurker"));
  }

  const Json first = rekey(ada_);
  EXPECT_THAT(first["received"].get<Words>(),
              testing::UnorderedElementsAre(id_of(bo), id_of(lurker)));
  EXPECT_EQ(first["missed"], Json::array());
  const std::string shared_key = key_of(lurker);
  EXPECT_EQ(shared_key, key_of(ada_));

  EXPECT_EQ(rekey(ada_, id_of(lurker))["received"], Json::array({id_of(bo)}));
  EXPECT_TRUE(links_with(ada_, 1) && links_with(bo, 1));
  EXPECT_EQ(key_of(lurker), shared_key);
  EXPECT_NE(key_of(bo), shared_key);
}

TEST_F(Members, AHeadlessPeerShoutsHearsAndChangesTheKeyButDoesNotAct) {
  Player server = open("server", {"join", ada_.invite, "--headless"});
  EXPECT_EQ(server.ask("shout back in five minutes"), "OK");
  EXPECT_TRUE(ada_.hears("CHAT " + id_of(server) + " back in five minutes"));
  ada_.ask("shout thanks");
  EXPECT_TRUE(server.hears("thanks"));
  for (const char* command : {"step n", "say hello", "spawn rat", "use 1"}) {
    EXPECT_THAT(server.ask(command), StartsWith("ERR no-body ")) << command;
  }
  EXPECT_EQ(rekey(server)["received"], Json::array({id_of(ada_)}));
  EXPECT_EQ(key_of(server), key_of(ada_));
  EXPECT_THAT(server.events,
              testing::Each(testing::AnyOf(StartsWith("CHAT "), StartsWith("NOTE "))));
  EXPECT_EQ(server.quit(), 0);
  EXPECT_TRUE(ada_.status()["players"].empty());
}

TEST_F(Members, TheInviteOfAFriendWhoWasAwayDoesNotBringAnOldKeyBack) {
  Player mal = open("mal", {"join", ada_.invite});
  ASSERT_EQ(open("cy", {"join", ada_.invite}).quit(), 0);
  rekey(ada_, id_of(mal));
  const std::string newer_key = key_of(ada_);
  EXPECT_TRUE(mal.hears("shut out"));
  ASSERT_EQ(ada_.quit(), 0);

  Player cy = open("cy", {"host", "crypt"});
  Player ada = open("ada", {"join", cy.invite});
  EXPECT_TRUE(ada.hears("out of date"));
  EXPECT_EQ(key_of(ada), newer_key);

  ASSERT_EQ(cy.quit(), 0);
  Player cy_again = open("cy", {"join", ada.invite});
  EXPECT_EQ(key_of(cy_again), newer_key);
  EXPECT_TRUE(eventually([&] { return cy_again.sees("mal")["shut_out"] == true; }));
  EXPECT_EQ(mal.status()["peers"], Json::array());
}

TEST_F(Members, ARekeyOnAFullDiskFailsAndChangesNobodysKey) {
  NEEDS_LINUX("prlimit");
  // With no body, it causes no other write that could fail first.
  Player bo = open("bo", {"join", ada_.invite, "--headless"});
  ASSERT_TRUE(links_with(ada_, 1));
  rekey(ada_);  // By its answer, all that came before is on the disk.
  const std::string key = key_of(bo);
  ASSERT_EQ(run({"prlimit", "--fsize=1", "--pid", std::to_string(ada_.process->id())}).status, 0);
  EXPECT_THAT(ada_.ask("rekey"), StartsWith("ERR "));
  ada_.crash();
  ASSERT_TRUE(links_with(bo, 0));
  EXPECT_EQ(key_of(bo), key);
  Player ada = open("ada", {"host", "crypt"});
  EXPECT_EQ(key_of(ada), key);
}

TEST_F(Members, WithOneNameAreToldApartAndAnInvisibleNameIsRefused) {
  const Player twin(home_ / "twin", Words{"join", ada_.invite, "--name", "ada"} + on_loopback());
  ASSERT_TRUE(eventually([&] { return ada_.status()["players"].size() == 1; }));
  const Json status = ada_.status();
  const std::string name = status["players"][0]["name"];
  EXPECT_NE(name, status["me"]["name"].get<std::string>());
  EXPECT_EQ(status["peers"][0]["name"], name);
  EXPECT_TRUE(ada_.hears(" player " + name));

  const Finished unseen = run_undercroft(
      home_ / "bo",
      Words{"join", ada_.invite, "--stdio", "--name", "\u2060 \u3164"} + on_loopback());
  EXPECT_EQ(unseen.status, 2);
  EXPECT_THAT(unseen.errors, testing::HasSubstr("invisible"));
}

TEST_F(Members, AnInviteOnStandardInputIsFollowedByCommands) {
  const Words join = Words{"join", "-", "--stdio"} + on_loopback();
  const Finished joined =
      run_undercroft(home_ / "bo", join, "\xEF\xBB\xBF " + ada_.invite + "\r\nshout it works\r\n");
  EXPECT_EQ(joined.status, 0) << joined.errors;
  EXPECT_TRUE(ada_.hears("it works"));
  EXPECT_EQ(run_undercroft(home_ / "bo", join, ada_.invite).status, 0);
  EXPECT_THAT(run_undercroft(home_ / "bo", join, "\n").errors,
              testing::HasSubstr("ended before it gave an invite"));
}

}  // namespace
}  // namespace undercroft::test
