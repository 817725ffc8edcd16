// Whatever is typed, the key reaches no name server, message, file name or process list.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "base/text.h"
#include "tests/support/player.h"

namespace undercroft::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kKey = "7hq2mx9dw4kzr8bv3ntc";
constexpr std::array kSpellings{"7hq2mx9dw4kzr8bv3ntc", "7HQ2M-X9DW4-KZR8B-V3NTC",
                                "7hq2mx9dwukzr8bv3ntc", "7hq2mx9dwkzr8bv3ntc",
                                "7hq2 mx9d w4kz r8bv 3ntc"};

bool shows_key(const std::string& text, std::string_view key = kKey) {
  constexpr std::size_t kPiece = 6;
  std::string folded = fold_text(text);
  std::erase_if(folded, [](char c) { return c == ' ' || c == '-'; });
  for (; key.size() >= kPiece; key.remove_prefix(1)) {
    if (folded.find(key.substr(0, kPiece)) != std::string::npos) return true;
  }
  return false;
}

std::string command_line_of(const os::Process& process) {
  std::ostringstream text;
  text << std::ifstream(fmt::format("/proc/{}/cmdline", process.id())).rdbuf();
  return text.str();
}

class Secrecy : public testing::Test {
 protected:
  /// Runs `undercroft ARGUMENTS` as a shell reads them, with a resolver that asks nobody.
  Finished type(const std::string& arguments) {
    return run({"bash", "-c",
                R"(cd "$1" && XDG_DATA_HOME=$1 LD_PRELOAD=$2 ASAN_OPTIONS=verify_asan_link_order=0 \
                   exec "$0" )" +
                    arguments,
                built(), home_.path(), built("tests/libname-server.so")});
  }

  void expect_told_what_to_type(std::string_view form) {
    for (const char* spelling : kSpellings) {
      const std::string arguments = fmt::format(fmt::runtime(form), spelling);
      SCOPED_TRACE(arguments);
      const Finished finished = type(arguments);
      EXPECT_NE(finished.status, 0);
      EXPECT_THAT(finished.errors, HasSubstr("KEY@HOST:PORT"));
      EXPECT_THAT(finished.errors, Not(HasSubstr("name server")));
      EXPECT_FALSE(shows_key(finished.output + finished.errors)) << finished.errors;
      EXPECT_TRUE(std::filesystem::is_empty(home_.path()));
    }
  }

  Scratch home_;
  const std::string quietly_ = " --stdio --bind 127.0.0.1 --port 0";
};

TEST_F(Secrecy, AMistypedInviteIsNotLookedUp) {
  for (const char* form :
       {"join {}", "join '{}'", "join '{}:19906'", "join 127.0.0.1:19906 {}", "join {} 127.0.0.1",
        "join '127.0.0.1:19906@{}'", "join '{}crypt.example:19906'", "join '{}.crypt.example'",
        "join 'www.crypt.{}'", "join '{}2127.0.0.1'", "join '{}:127.0.0.1:19906'", "join '{0}@{0}'",
        "join '{0}@crypt.example{0}'", "join '{}' --key crypt.example", "join - <<<'{}:19906'"}) {
    expect_told_what_to_type(form + quietly_);
  }
}

TEST_F(Secrecy, AKeyInTheWrongPlaceIsNeitherUsedNorEchoed) {
  for (const char* form : {"host '{}@127.0.0.1:19906'", "host {}", "host --name '{}@127.0.0.1'",
                           "host --advertise '{}'", "host --data '{}@127.0.0.1:19906'",
                           "host --avatar '{}'", "jion {}@127.0.0.1"}) {
    expect_told_what_to_type(form + quietly_);
  }
  for (const char* form :
       {"{}@127.0.0.1:19906", "host --stdio --bind '{}'", "check '{}'", "forget '{}' --yes",
        "import map.tmx '{}'", "export --seed 1 -o '{}.tmx'", "worlds {}"}) {
    expect_told_what_to_type(form);
  }
}

TEST_F(Secrecy, TheParsersOwnErrorsNameTheOptionAndNotTheKey) {
  for (const char* option : {"--port", "--monsters", "--avatar-layout", "--prot"}) {
    const Finished finished = type(fmt::format("host {} {}@127.0.0.1", option, kKey));
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.errors, HasSubstr(option));
    EXPECT_FALSE(shows_key(finished.errors)) << finished.errors;
  }
}

TEST_F(Secrecy, RealHostsAreLookedUpAndRealNamesAreTaken) {
  for (const std::string host :
       {"crypt.example", "living-room-computer", "desktop-4f7g2hk-office",
        "ec2-203-0-113-25.compute-1.example", "nas.k3j9x2m4q8w7z1v5.myfritz.example"}) {
    EXPECT_THAT(type("join " + host + quietly_).errors, HasSubstr("name server asked for " + host));
  }
  EXPECT_THAT(type(fmt::format("join {}@x4k9q2w7z3j8m5v1b6n0.example{}", kKey, quietly_)).errors,
              HasSubstr("name server asked for x4k9q2w7z3j8m5v1b6n0.example"));
  EXPECT_THAT(type(fmt::format("join {}@xn--b1agh1afp7d3cwq2k.xn--p1ai{}", kKey, quietly_)).errors,
              HasSubstr("name server asked for xn--b1agh1afp7d3cwq2k.xn--p1ai"));
  EXPECT_THAT(type("host TheCavernsOfDoom2024 --name xXDragonSlayer2000Xx" + quietly_).errors,
              HasSubstr("The world TheCavernsOfDoom2024 is open"));
}

TEST_F(Secrecy, TheProcessListAndTheLineProtocolsErrorsDoNotShowIt) {
  Player ada(home_ / "a", Words{"host", "--peaceful"} + on_loopback());
  const std::string key = ada.invite.substr(0, ada.invite.find('@'));
  for (const Words& way : {Words{ada.invite}, Words{ada.address, "--key", key},
                           Words{ada.address, "--key=" + ada.invite}}) {
    Player bo(home_ / "b", Words{"join"} + way + on_loopback());
    EXPECT_THAT(command_line_of(*bo.process), HasSubstr("join"));
    EXPECT_FALSE(shows_key(command_line_of(*bo.process), key));
    EXPECT_EQ(bo.quit(), 0);
  }
  for (const std::string command : {"", "join ", "image ", "rekey ", "take ", "spawn "}) {
    const std::string answer = ada.ask(command + ada.invite);
    EXPECT_TRUE(answer.starts_with("ERR ") && !shows_key(answer, key)) << answer;
  }
}

TEST_F(Secrecy, TheJournalGetsInvitesWithoutTheirKey) {
  // This is how systemd tells a service that its output is the journal.
  const std::string as_service =
      R"(export JOURNAL_STREAM=$(stat -Lc %d:%i /proc/$$/fd/1); exec "$@")";
  const Words host = Words{"bash",   "-c",        as_service, "bash",      built(),
                           "--data", home_ / "a", "host",     "--headless"} +
                     on_loopback();
  const Finished served = run(host + Words{"--stdio"}, "status\nrekey\n");
  EXPECT_THAT(served.output, HasSubstr(R"(OK {"invite":"127.0.0.1:)"));
  EXPECT_THAT(served.output + served.errors, Not(HasSubstr("@")));
  EXPECT_THAT(start(host)->read_line(kTimeoutMs).value_or(""), testing::StartsWith("127.0.0.1:"));
}

}  // namespace
}  // namespace undercroft::test
