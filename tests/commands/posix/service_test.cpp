// The commands of packaging/undercroft.service, run as systemd would run them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <fstream>
#include <sstream>

#include "tests/support/player.h"

namespace undercroft::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The quoted shell script of that setting.
std::string script_of(const std::string& setting) {
  std::ostringstream file;
  file << std::ifstream(source_directory() / "packaging/undercroft.service").rdbuf();
  const std::string unit = file.str();
  const std::size_t begin = unit.find('\'', unit.find("\n" + setting + "=")) + 1;
  std::string script = unit.substr(begin, unit.find('\'', begin) - begin);
  for (std::size_t at = 0; (at = script.find("$$", at)) != std::string::npos;)
    script.erase(at++, 1);
  return script;
}

class Service : public testing::Test {
 protected:
  Service() {
    std::filesystem::create_directory(home_ / "state");
    std::filesystem::create_directory(home_ / "run");
  }

  [[nodiscard]] Words command(const std::string& setting) const {
    return {"env",
            "PATH=" + built("") + ":/usr/bin:/bin",
            "STATE_DIRECTORY=" + home_ / "state",
            "RUNTIME_DIRECTORY=" + home_ / "run",
            "OPTIONS=--bind 127.0.0.1 --port 0",
            "bash",
            "-ec",
            script_of(setting)};
  }

  Json ask(const std::string& line) {
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(home_ / "run/answers"); }));
    const Finished asked = run(
        {"sh", "-c", R"(cd "$0" && tee commands >/dev/null && head -n 1 answers)", home_ / "run"},
        line + "\n");
    return Json::parse(asked.output.substr(3));
  }

  Scratch home_;
};

TEST_F(Service, TakesAnInviteAndChangesTheKeyWithNoKeyInItsJournal) {
  Player ada(home_ / "ada", Words{"host", "crypt", "--peaceful"} + on_loopback());
  EXPECT_EQ(run(command("ExecStartPre")).status, 0) << "with no invite there is nothing to do";
  std::ofstream(home_ / "state/invite") << ada.invite << "\n";
  const Finished joined = run(command("ExecStartPre"));
  ASSERT_EQ(joined.status, 0) << joined.errors;
  EXPECT_FALSE(std::filesystem::exists(home_ / "state/invite"));

  const auto server = start(command("ExecStart"));
  server->close_input();
  ASSERT_TRUE(eventually([&] { return ask("status")["peers"].size() == 1; }));
  const Json changed = ask("rekey");
  EXPECT_EQ(changed["received"], Json::array({ada.status()["me"]["id"]}));
  const std::string invite = changed["invite"];
  Player bo(home_ / "bo", Words{"join", invite} + on_loopback());
  EXPECT_EQ(bo.status()["world"], "crypt");

  server->signal(SIGTERM);
  EXPECT_EQ(server->wait(kTimeoutMs), 0);
  const std::string journal = joined.output + joined.errors + server->output() + server->errors();
  EXPECT_THAT(journal, HasSubstr("The world crypt is open"));
  for (const std::string& secret : {ada.invite, invite}) {
    EXPECT_THAT(journal, Not(HasSubstr(secret.substr(0, secret.find('@')))));
  }
}

}  // namespace
}  // namespace undercroft::test
