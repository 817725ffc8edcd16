// The Windows release under Wine, with this system's build beside it. tests/wine/check.sh runs
// this.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>
#include <sstream>

#include "storage/data_directory.h"
#include "tests/support/player.h"
#include "tests/window/posix/desktop.h"

namespace undercroft::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

fs::path from_environment(const char* name) {
  const char* const value = std::getenv(name);
  if (value == nullptr) throw std::runtime_error("run this through tests/wine/check.sh");
  return value;
}

class Wine : public testing::Test {
 protected:
  // Wine keeps to the display on which it started.
  Wine() {
    stop_wine();
    run(wine({"wineboot"}));
  }
  ~Wine() override { stop_wine(); }

  static void stop_wine() {
    run({"wineserver", "--kill"});
    run({"wineserver", "--wait"});
  }
  [[nodiscard]] Words wine(const Words& command) const {
    return Words{"env"} + desktop.environment() + Words{"SDL_VIDEODRIVER=windows", "wine"} +
           command;
  }
  [[nodiscard]] Words on_windows(const Words& arguments, const char* ending = ".exe") const {
    return wine({release / (std::string("undercroft") + ending)}) + arguments;
  }
  [[nodiscard]] Player windows_player(const Words& arguments, const char* ending = ".exe") const {
    Player player(start(on_windows(arguments + Words{"--stdio"}, ending)));
    if (!player.is_ready()) throw std::runtime_error("no READY line: " + player.process->errors());
    return player;
  }

  fs::path release = from_environment("UNDERCROFT_FOR_WINDOWS");
  Desktop desktop;
  Scratch scratch;
};

fs::path default_data_directory() {
  for (const auto& user :
       fs::directory_iterator(from_environment("WINEPREFIX") / "drive_c/users")) {
    const fs::path data = user.path() / "AppData/Local/undercroft";
    if (fs::exists(data)) return data;
  }
  throw std::runtime_error("there is no data directory in the user's profile");
}

std::string spawn_a_rat(Player& player) { return player.ask("spawn rat").substr(0, 2); }

TEST_F(Wine, AWindowHostsFromTheMenuAndIsKilledAndTheReplicasAgree) {
  Window host(desktop, start(Words{"env", "SPDLOG_LEVEL=debug"} + on_windows({})));
  ASSERT_TRUE(host.opens("Main menu"));
  host.choose("New world");
  ASSERT_TRUE(host.opens("New world"));
  host.choose("Peaceful", "Up");
  host.choose("seed", "Up");
  host.enter("42");
  ASSERT_TRUE(host.gets_title("party of 1"));
  EXPECT_THAT(host.process->errors(), HasSubstr(release.filename().string() + "\\fonts"));

  const fs::path data = default_data_directory();
  const storage::WorldListing world = storage::DataDirectory(data).worlds().value().at(0);
  const std::string key = world.header.value().key;
  Player bo(scratch / "bo", {"join", key + "@192.168.77.1", "--name", "bo"});
  Player cy =
      windows_player({"--data", scratch / "cy", "join", key + "@[fd77::1]", "--name", "Cÿ"});
  ASSERT_TRUE(host.gets_title("party of 3"));
  ASSERT_TRUE(eventually([&] { return !bo.sees("Cÿ").is_null(); }));
  host.press({"Return"});
  ASSERT_TRUE(host.opens("Chat"));
  host.enter("hello");
  EXPECT_TRUE(bo.hears("hello"));
  EXPECT_TRUE(cy.hears("hello"));
  EXPECT_EQ(spawn_a_rat(bo), "OK");

  host.process->kill();
  ASSERT_TRUE(host.process->wait(kTimeoutMs));
  EXPECT_EQ(spawn_a_rat(cy), "OK");
  EXPECT_EQ(cy.ask("shout still here"), "OK");
  EXPECT_TRUE(bo.hears("still here"));
  EXPECT_TRUE(converge({&bo, &cy}));

  for (const auto& entry : fs::recursive_directory_iterator(data)) {
    // Wine shows the system's own access as the group's.
    EXPECT_EQ(entry.status().permissions() & fs::perms::others_all, fs::perms::none) << entry;
  }
  // The host comes back on Linux, with what the kill left behind.
  fs::copy(data, scratch / "carried", fs::copy_options::recursive);
  Player carried(scratch / "carried", {"join", cy.invite});
  EXPECT_TRUE(converge({&bo, &cy, &carried}));
  EXPECT_EQ(carried.status()["players"].size(), 2U) << "the host is a new player";
}

TEST_F(Wine, OnlyTheProgramForTerminalsHasAConsoleAndBothHaveAnIcon) {
  for (const auto& [file, kind] : {std::pair("undercroft.exe", "(Windows GUI)"),
                                   std::pair("undercroft.com", "(Windows CUI)")}) {
    EXPECT_THAT(run({"x86_64-w64-mingw32-objdump", "-p", release / file}).output, HasSubstr(kind));
    EXPECT_THAT(run({"wrestool", "--list", release / file}).output, HasSubstr("group_icon"));
  }
}

TEST_F(Wine, SeedsGrowTheSameDungeons) {
  const Words generate{"generate", "--seed", "18446744073709551600", "--count", "12"};
  const auto digests = [](const Finished& finished) {
    Words found;
    std::istringstream words(finished.output);
    for (std::string word; words >> word;) {
      if (word.size() == 2 * sizeof(Digest)) found.push_back(word);
    }
    return found;
  };
  const Words ours = digests(run_undercroft(scratch / "data", generate));
  ASSERT_EQ(ours.size(), 12U);
  EXPECT_EQ(digests(run(on_windows(generate, ".com"))), ours);
}

TEST_F(Wine, ADataDirectoryGoesBackAndForth) {
  const std::string data = scratch / "données 游戏";
  for (const std::string name : {"CON", "a:b 🐉"}) {
    const Words host = Words{"host", name, "--seed", "42", "--peaceful"} + on_loopback();
    Player first(data, host);
    ASSERT_EQ(spawn_a_rat(first), "OK");
    const Json id = first.status()["me"]["id"];
    ASSERT_EQ(first.quit(), 0);

    Player second = windows_player(Words{"--data", data} + host, ".com");
    EXPECT_EQ(second.status()["me"]["id"], id);
    ASSERT_EQ(spawn_a_rat(second), "OK");
    ASSERT_EQ(second.quit(), 0);
    EXPECT_EQ(run_undercroft(data, {"check", name}).status, 0);
  }
  const Words list{"--data", data, "worlds", "--json"};
  EXPECT_EQ(run(on_windows(list)).output, run(Words{built()} + list).output);
}

TEST_F(Wine, CtrlCAndLoggingOffLeaveCleanly) {
  const std::string data = scratch / "data";
  const Words host = Words{"--data", data, "host", "--seed", "42"} + on_loopback();
  const Player interrupted = windows_player(host, ".com");
  interrupted.process->signal(SIGINT);
  EXPECT_EQ(interrupted.process->wait(kTimeoutMs), 0);

  Window window(desktop, start(Words{"env", "SPDLOG_LEVEL=debug"} + on_windows(host)));
  ASSERT_TRUE(window.gets_title("party of 1"));
  run(wine({"wineboot", "--end-session"}));
  EXPECT_EQ(window.process->wait(kTimeoutMs), 0);
  // Only a world that was closed has no lock left.
  EXPECT_FALSE(fs::exists(storage::DataDirectory(data).worlds().value().at(0).folder / ".lock"));
}

}  // namespace
}  // namespace undercroft::test
