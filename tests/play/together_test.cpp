// Real processes share a world over loopback.
#include <gtest/gtest.h>

#include <csignal>
#include <set>

#include "tests/support/player.h"

namespace undercroft::test {
namespace {

Words named(const std::string& name) { return Words{"--name", name} + on_loopback(); }

std::string walk_to(Player& player, const Json& at) {
  return player.ask("goto " + at[0].dump() + " " + at[1].dump() + " " + at[2].dump());
}

std::map<std::uint64_t, Json> monsters_by_tag(Player& player, const char* field) {
  std::map<std::uint64_t, Json> found;
  const Json now = player.status();
  for (const Json& monster : now["monsters"]) found[monster["tag"]] = monster[field];
  return found;
}

Json nearest_item(Player& player) {
  const Json now = player.status();
  const auto gap = [&](const Json& item) {
    if (!item.contains("at") || item["kind"] == "key") return 1000;
    return std::abs(item["at"][0].get<int>() - now["me"]["at"][0].get<int>()) +
           std::abs(item["at"][1].get<int>() - now["me"]["at"][1].get<int>());
  };
  std::vector<Json> items = now["items"];
  std::ranges::sort(items, {}, gap);
  for (const Json& item : items) {
    if (walk_to(player, item["at"]) == "OK") return item;
  }
  throw std::runtime_error("no item can be reached");
}

bool all_linked(const std::vector<Player*>& players) {
  return eventually([&] {
    return std::ranges::all_of(players, [&](Player* player) {
      const Json others = player->status()["players"];
      return std::ssize(players) - 1 == std::ranges::count_if(others, [](const Json& other) {
               return other["link"] == "direct" && other["state"] == "present";
             });
    });
  });
}

TEST(Together, AWorldOutlivesThePeerThatMadeIt) {
  const Scratch home;
  Player a(home / "a",
           Words{"host", "crypt", "--seed", "42", "--peaceful", "--monsters", "30"} + named("ada"));
  Player b(home / "b", Words{"join", a.invite} + named("bo"));
  Player c(home / "c", Words{"join", b.invite} + named("cy"));
  ASSERT_TRUE(all_linked({&a, &b, &c}));
  ASSERT_TRUE(converge({&a, &b, &c}));
  EXPECT_EQ(c.status()["seed"], "42");

  // All agree who runs each monster, and each runs some.
  std::map<std::uint64_t, Json> owners;
  ASSERT_TRUE(eventually([&] {
    owners = monsters_by_tag(a, "owner");
    return owners == monsters_by_tag(b, "owner") && owners == monsters_by_tag(c, "owner");
  }));
  std::set<Json> distinct_owners;
  for (const auto& [tag, owner] : owners) distinct_owners.insert(owner);
  EXPECT_EQ(distinct_owners.size(), 3U);

  // A walk shows on the others, and of two who take one item, one gets it.
  const Json contested = nearest_item(a);
  EXPECT_TRUE(eventually([&] { return c.sees("ada")["at"] == contested["at"]; }));
  ASSERT_EQ(walk_to(b, contested["at"]), "OK");
  a.send("take " + contested["tag"].dump());
  b.send("take " + contested["tag"].dump());
  const std::multiset<std::string> answers{a.answer().substr(0, 9), b.answer().substr(0, 9)};
  EXPECT_EQ(answers, (std::multiset<std::string>{"ERR taken", "OK"}));
  ASSERT_EQ(a.ask("take " + nearest_item(a)["tag"].dump()), "OK");
  const Json before = a.status()["me"];

  // The creator is killed. It turns to stone, and its monsters go on under new owners.
  a.crash();
  for (Player* survivor : {&b, &c}) {
    EXPECT_TRUE(eventually([&] { return survivor->sees("ada")["state"] == "stone"; }));
  }
  const auto places = monsters_by_tag(b, "at");
  EXPECT_TRUE(eventually([&] {
    return std::ranges::any_of(monsters_by_tag(b, "at"), [&](const auto& it) {
      return owners[it.first] == before["id"] && it.second != places.at(it.first);
    });
  }));
  for (const auto& [tag, owner] : monsters_by_tag(c, "owner")) EXPECT_NE(owner, before["id"]);
  Player d(home / "d", Words{"join", c.invite} + named("di"));
  EXPECT_EQ(d.sees("ada")["state"], "stone");
  const Json meanwhile = nearest_item(b);
  ASSERT_EQ(b.ask("take " + meanwhile["tag"].dump()), "OK");

  // It comes back by itself, on another port, to where it stood and what it carried.
  Player again(home / "a", Words{"host", "crypt", "--monsters", "30"} + on_loopback());
  ASSERT_TRUE(all_linked({&again, &b, &c, &d}));
  ASSERT_TRUE(converge({&again, &b, &c, &d}));
  for (const char* field : {"at", "carrying", "name", "id"}) {
    EXPECT_EQ(again.status()["me"][field], before[field]) << field;
  }
  EXPECT_EQ(again.status()["monsters"].size(), owners.size());
  EXPECT_EQ(again.ask("take " + meanwhile["tag"].dump()), "ERR taken bo has that");

  // Everyone leaves, and a guest reopens the world alone.
  for (Player* player : {&again, &b, &d}) EXPECT_EQ(player->quit(), 0);
  ASSERT_TRUE(eventually([&] { return c.sees("di")["state"] == "stone"; }));
  const Json left = c.status();
  EXPECT_EQ(c.quit(), 0);
  Player alone(home / "c", Words{"host", "crypt"} + on_loopback());
  for (const char* field : {"dungeon", "items"}) EXPECT_EQ(alone.status()[field], left[field]);
  EXPECT_EQ(alone.sees("ada")["at"], before["at"]);
  EXPECT_EQ(alone.status()["players"].size(), 3U);
  EXPECT_EQ(run_undercroft(home / "c", {"check", "crypt"}).status, 0);
}

TEST(Together, AStoredWorldIsJoinedByABareAddressAndAnOpenOneToo) {
  const Scratch home;
  Player a(home / "a", Words{"host", "--seed", "18446744073709551615"} + named("ada"));
  const std::string key = a.invite.substr(0, a.invite.find('@'));
  Player(home / "b", Words{"join", a.address, "--key", key} + named("bo")).quit();
  Player b(home / "b", Words{"join", a.address} + on_loopback());
  EXPECT_EQ(b.status()["seed"], "18446744073709551615");
  EXPECT_EQ(b.status()["me"]["name"], "bo");
  EXPECT_EQ(a.process->errors().find(key), std::string::npos);
  EXPECT_EQ(b.process->errors().find(key), std::string::npos);

  Player open(home / "c", Words{"host", "--open"} + named("cy"));
  EXPECT_EQ(open.invite, open.address);
  Player guest(home / "d", Words{"join", open.invite} + named("di"));
  EXPECT_TRUE(converge({&open, &guest}));
}

TEST(Together, AFriendsWorldNeverReplacesOneOfTheSameNameOrLeavesTheDataDirectory) {
  const Scratch home;
  const std::string name = "../../crypt";
  Player(home / "b/data", Words{"host", name, "--seed", "1"} + named("bo")).quit();
  Player a(home / "a/data", Words{"host", name, "--seed", "2"} + named("ada"));
  Player(home / "b/data", Words{"join", a.invite} + named("bo")).quit();
  EXPECT_EQ(Player(home / "b/data", Words{"host", name} + on_loopback()).status()["seed"], "1");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(home / "b"), {}), 1);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(home.path()), {}), 2);
}

TEST(Together, NamesAndChatCannotForgeALine) {
  const Scratch home;
  Player a(home / "a", Words{"host", "--peaceful"} + named("ada"));
  Player b(home / "b", Words{"join", a.invite} + named("x\nOK\x1b[2J"));
  ASSERT_TRUE(all_linked({&a, &b}));
  EXPECT_EQ(b.ask("say hi\rERR \x1b]0;there\a"), "OK");
  EXPECT_TRUE(a.hears("hi ERR  ]0;there"));
  EXPECT_FALSE(a.sees("x OK [2J").is_null());
}

using AskToQuit = void (*)(const os::Process&);
class Signalled : public testing::TestWithParam<AskToQuit> {};

TEST_P(Signalled, PeersLeaveCleanly) {
  const Scratch home;
  const auto server = start(
      Words{built(), "host", "--headless", "--peaceful", "--data", home / "k"} + on_loopback());
  const std::string invite = server->read_line(kTimeoutMs).value_or("");
  Player a(home / "a", Words{"join", invite} + named("ada"));
  EXPECT_TRUE(a.status()["players"].empty());
  const Json item = nearest_item(a);
  GetParam()(*a.process);
  EXPECT_EQ(a.process->wait(kTimeoutMs), 0);

  // The headless peer has kept the world alive meanwhile.
  Player b(home / "b", Words{"join", invite} + named("bo"));
  EXPECT_TRUE(eventually([&] { return b.sees("ada")["at"] == item["at"]; }));
  GetParam()(*server);
  EXPECT_EQ(server->wait(kTimeoutMs), 0);
}

INSTANTIATE_TEST_SUITE_P(Terminate, Signalled,
                         testing::Values([](const os::Process& process) { process.terminate(); }));
#ifndef _WIN32
INSTANTIATE_TEST_SUITE_P(Interrupt, Signalled, testing::Values([](const os::Process& process) {
                           process.signal(SIGINT);
                         }));
#endif

}  // namespace
}  // namespace undercroft::test
