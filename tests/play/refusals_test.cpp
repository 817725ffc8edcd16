// What cannot be done gets a plain message and status 1, and changes nothing stored.
#include <gtest/gtest.h>

#include <map>

#include "base/os/udp.h"
#include "net/keys.h"
#include "tests/support/disk.h"
#include "tests/support/player.h"

namespace undercroft::test {
namespace {

class Refusal : public testing::Test {
 protected:
  static std::map<std::string, std::string> contents(const std::string& data) {
    if (!std::filesystem::exists(data)) return {};
    return fingerprint(data);
  }

  static void expect_refused(const std::string& data, const Words& arguments,
                             const std::string& cause) {
    const auto before = contents(data);
    const Finished result = run_undercroft(data, arguments);
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.output, "");
    EXPECT_NE(result.errors.find(cause), std::string::npos) << result.errors;
    EXPECT_EQ(contents(data), before);
  }

  static Words stdio(const Words& command) { return command + on_loopback() + Words{"--stdio"}; }

  Scratch home;
  Player host{home / "a", Words{"host", "crypt", "--seed", "42", "--peaceful"} + on_loopback()};
};

TEST_F(Refusal, OfAWrongKey) {
  expect_refused(home / "b", stdio({"join", net::generate_world_key().text + "@" + host.address}),
                 "key");
}

TEST_F(Refusal, OfABareAddressWhoseKeyIsNotStored) {
  expect_refused(home / "b", stdio({"join", host.address}), "--key");
}

TEST_F(Refusal, OfAnAddressWhereNobodyListens) {
  // It keeps the port from any other test.
  const os::UdpSocket silent = os::UdpSocket::open({kLoopbackIp, 0}).value();
  const std::string key = host.invite.substr(0, host.invite.find('@'));
  expect_refused(home / "b", stdio({"join", fmt::format("{}@127.0.0.1:{}", key, silent.port())}),
                 "answer");
}

TEST_F(Refusal, OfALinkLocalAddress) {
  expect_refused(home / "b", stdio({"join", "[fe80::1]:19906"}), "link-local");
}

TEST_F(Refusal, OfABusyPort) {
  const std::string port = host.address.substr(host.address.find(':') + 1);
  expect_refused(home / "b", {"host", "--stdio", "--bind", "127.0.0.1", "--port", port}, port);
}

TEST_F(Refusal, OfAnUnknownWorldOrAnotherSeed) {
  ASSERT_EQ(host.quit(), 0);
  expect_refused(home / "a", {"check", "vault"}, "vault");
  expect_refused(home / "a", {"map", "vault"}, "vault");
  expect_refused(home / "a", stdio({"host", "crypt", "--seed", "43"}), "seed 42");
}

TEST_F(Refusal, OfASecondTerminalWithTheSameDataSaysWhatToDo) {
  expect_refused(home / "a", stdio({"host", "crypt"}), "--data");
  expect_refused(home / "a", stdio({"join", host.invite}), "--data");
  EXPECT_TRUE(host.ask("status").starts_with("OK"));
}

TEST_F(Refusal, OfAMalformedLineLetsPlayGoOn) {
  for (const char* line :
       {"dance", "step up", "goto 1", "take -1", "attack 99999999999999999999999"}) {
    EXPECT_TRUE(host.ask(line).starts_with("ERR ")) << line;
  }
  EXPECT_EQ(host.ask("look 90"), "OK");
}

TEST_F(Refusal, OfWrongUsageHasStatusTwo) {
  EXPECT_EQ(run_undercroft(home / "b", {"join"}).status, 2);
  EXPECT_EQ(run_undercroft(home / "b", {"host", "--port", "70000"}).status, 2);
}

}  // namespace
}  // namespace undercroft::test
