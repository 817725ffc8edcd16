// Real players whose data directories have been copied, pruned, or given little to work with.
#include "storage/data_directory.h"

#include <gtest/gtest.h>

#include "replica/peer.h"
#include "tests/support/disk.h"
#include "tests/support/needs_linux.h"
#include "tests/support/player.h"

namespace undercroft::test {
namespace {

namespace fs = std::filesystem;

class DataDirectories : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(Player(data, host).quit(), 0); }

  /// Whether playing says, in a note and on standard error, that this makes a new player.
  [[nodiscard]] static bool warns(const std::string& directory, const Words& command) {
    Player player(directory, command);
    EXPECT_EQ(player.quit(), 0);
    const auto says_so = [](const std::string& text) {
      return text.find("a new player") != std::string::npos;
    };
    const bool logged = says_so(player.process->errors());
    EXPECT_EQ(std::ranges::any_of(player.events, says_so) || says_so(player.process->output()),
              logged);
    return logged;
  }

  Scratch scratch;
  std::string data = scratch / "ada";
  fs::path identity = fs::path(data) / "identity";
  fs::path folder = fs::path(data) / "worlds/crypt";
  Words host = Words{"host", "crypt", "--seed", "42", "--peaceful"} + on_loopback();
};

TEST_F(DataDirectories, AMissingIdentityIsToldOfAndCanBePutBack) {
  EXPECT_FALSE(warns(data, host));
  fs::rename(identity, scratch / "backup");
  const Finished check = run_undercroft(data, {"check", "crypt"});
  EXPECT_EQ(check.status, 1);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "is missing", check.errors);
  EXPECT_TRUE(warns(data, host));
  EXPECT_FALSE(warns(data, host));

  fs::rename(scratch / "backup", identity);
  EXPECT_FALSE(warns(data, host));
  EXPECT_EQ(run_undercroft(data, {"check", "crypt"}).status, 0);
}

TEST_F(DataDirectories, AMissingIdentityIsToldOfOnEveryRoadToANewOne) {
  Player bo(scratch / "bo", host);
  const Words join = Words{"join", bo.invite} + on_loopback();
  for (const Words& command :
       {Words{"host", "another"} + on_loopback(), join, join + Words{"--headless"}}) {
    fs::remove(identity);
    EXPECT_TRUE(warns(data, command)) << command[0];
  }
  EXPECT_FALSE(warns(scratch / "newcomer", join));
}

TEST_F(DataDirectories, AWorldThatWasCopiedWithoutItsIdentityIsToldOf) {
  Player ada(data, host);
  for (const Words& command : {host, Words{"join", ada.invite} + on_loopback()}) {
    const storage::DataDirectory laptop(scratch / command[0]);
    ASSERT_TRUE(laptop.store_identity({7}));
    fs::create_directories(laptop.root() / "worlds");
    fs::copy(folder, laptop.root() / "worlds/crypt");
    EXPECT_EQ(run_undercroft(laptop.root().string(), {"check", "crypt"}).status, 1);
    EXPECT_TRUE(warns(laptop.root().string(), command)) << command[0];
  }
}

TEST_F(DataDirectories, JoiningLeavesABackupBesideTheWorldAlone) {
  Player ada(data, host);
  const Words join = Words{"join", ada.invite} + on_loopback();
  ASSERT_EQ(Player(scratch / "bo", join).quit(), 0);
  const fs::path worlds = scratch / "bo/worlds";
  fs::copy(worlds / "crypt", worlds / "backup");
  const auto backup = fingerprint(worlds / "backup");
  ASSERT_EQ(Player(scratch / "bo", join).quit(), 0);
  EXPECT_EQ(fingerprint(worlds / "backup"), backup);
}

TEST_F(DataDirectories, NoLimitOnMemoryOrDescriptorsMakesASoundWorldDamaged) {
  NEEDS_LINUX("prlimit");
  const std::array large{storage::Entry{storage::Table::Local, {1}, Bytes(20 << 20)}};
  ASSERT_TRUE(storage::DataDirectory(data).open("crypt").value().store->commit(large));
  const auto check = [&](const std::string& limit) {
    return run({"prlimit", limit, built(), "--data", data, "check", "crypt"});
  };
  if (check("--as=4000000000").status != 0) GTEST_SKIP() << "a sanitizer needs all addresses";
  int named = 0;
  for (int megabytes = 10; megabytes < 200; megabytes += 10) {
    const Finished limited = check(fmt::format("--as={}", megabytes << 20));
    EXPECT_EQ(limited.errors.find("damaged"), std::string::npos) << limited.errors;
    named += static_cast<int>(limited.errors.find("not enough memory") != std::string::npos);
  }
  EXPECT_GT(named, 0);
  for (int descriptors = 4; descriptors < 16; ++descriptors) {
    const Finished limited =
        run(Words{"prlimit", fmt::format("--nofile={}", descriptors), built(), "--data", data} +
                host + Words{"--stdio"},
            "quit\n");
    EXPECT_EQ(limited.errors.find("damaged"), std::string::npos) << limited.errors;
    EXPECT_EQ(limited.errors.find("disk"), std::string::npos) << limited.errors;
  }
  EXPECT_EQ(run_undercroft(data, {"check", "crypt"}).status, 0);
}

TEST_F(DataDirectories, NoLimitOnMemoryThatStopsAThreadCrashesOrGoesUnnamed) {
  NEEDS_LINUX("prlimit");
  // Each thread's stack takes a gigabyte, so the limit decides how many can start.
  constexpr std::int64_t kGigabyte = 1 << 30;
  const auto host_with = [&](int threads) {
    return run(Words{"prlimit", fmt::format("--stack={}", kGigabyte),
                     fmt::format("--as={}", (threads * kGigabyte) + (kGigabyte * 3 / 4)), built(),
                     "--data", data} +
                   host + Words{"--stdio"},
               "quit\n");
  };
  if (host_with(8).status != 0) GTEST_SKIP() << "a sanitizer needs all addresses";
  for (int threads = 0; threads < 3; ++threads) {
    const Finished limited = host_with(threads);
    EXPECT_EQ(limited.status, 1) << threads;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "ulimit -v", limited.errors);
  }
  EXPECT_EQ(run_undercroft(data, {"check", "crypt"}).status, 0);
}

TEST_F(DataDirectories, AKeyNeverNamesAWorldOrShowsInAnError) {
  const std::string key = net::generate_world_key().text;
  const std::string map = scratch / "map.iff";
  ASSERT_EQ(run_undercroft(data, {"export", "crypt", "-o", map}).status, 0);
  const storage::DataDirectory directory(data);
  for (const std::string& name : {key, key + "@127.0.0.1:19906", "join me: " + key}) {
    const auto hosted = Peer::host({.data = data, .port = 0, .bind = "127.0.0.1"}, {.world = name});
    ASSERT_FALSE(hosted);
    const Finished imported = run_undercroft(data, {"import", map, name});
    EXPECT_NE(imported.status, 0);
    const std::string said =
        hosted.error().message + imported.errors + directory.read(name).error().message;
    EXPECT_EQ(said.find(key), std::string::npos) << said;
  }
  EXPECT_EQ(directory.worlds()->size(), 1U);

  // An earlier version let an invite name a world.
  fs::rename(folder, folder.parent_path() / (key + "@friend"));
  const std::string name = directory.worlds()->front().name;
  EXPECT_EQ(name, "[key]@friend");
  EXPECT_EQ(directory.read(name).value().name, name);
  EXPECT_TRUE(
      Peer::host({.data = data, .port = 0, .bind = "127.0.0.1"}, {.world = key + "@friend"}));
}

TEST_F(DataDirectories, AKeyInAFoldersNameIsHiddenWhereverItsPathIsShown) {
  const std::string key = net::generate_world_key().text;
  const fs::path renamed = folder.parent_path() / (key + "@friend");
  fs::rename(folder, renamed);
  const auto expect_hidden = [&](const Words& command) {
    const Finished finished = run_undercroft(data, command);
    const std::string said = finished.output + finished.errors;
    EXPECT_PRED_FORMAT2(testing::IsSubstring,
                        os::kIsWindows ? R"(\[key]@friend\)" : "worlds/[key]@friend", said);
    EXPECT_PRED_FORMAT2(testing::IsNotSubstring, key, said);
  };
  fs::remove(renamed / "data.mdb");
  expect_hidden({"regenerate", "[key]@friend"});

  fs::remove(renamed / "data.mdb");
  fs::create_directory(renamed / "data.mdb");
  expect_hidden({"check", "[key]@friend"});
  expect_hidden({"worlds"});
  expect_hidden({"worlds", "--json"});
}

TEST_F(DataDirectories, OnlyTheAvatarThatIsWornStaysStored) {
  const PeerOptions options{.data = data, .port = 0, .bind = "127.0.0.1"};
  const auto stored_avatars = [&] {
    std::vector<Bytes> digests;
    const storage::WorldContents world = storage::DataDirectory(data).read("crypt").value();
    for (const storage::Entry& entry : world.entries) {
      if (entry.table == storage::Table::Avatars) digests.push_back(entry.key);
    }
    return digests;
  };
  const std::unique_ptr<Peer> peer = Peer::host(options, {}).value();
  Bytes worn;
  for (const int look : {1, 2, 3, 4, 5, 2}) {
    const auto avatar = std::make_shared<Avatar>();
    avatar->lying[0].pixels[0] = look;
    worn = to_bytes(digest_of(encode_avatar(*avatar)));
    peer->set_avatar(avatar);
    ASSERT_TRUE(eventually([&] { return std::ranges::count(stored_avatars(), worn) == 1; }));
  }
  ASSERT_TRUE(peer->leave());
  EXPECT_EQ(stored_avatars(), std::vector<Bytes>{worn});
}

}  // namespace
}  // namespace undercroft::test
