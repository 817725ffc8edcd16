// Callbacks, pasted invites and the page that says who can reach you, in real windows.
#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <optional>
#include <string>

#include "base/os/udp.h"
#include "net/callback.h"
#include "net/keys.h"
#include "tests/window/posix/clipboard.h"
#include "tests/window/posix/real_windows.h"

namespace undercroft::test {
namespace {

/// A free port of this machine at which nobody answers.
os::UdpSocket silent_socket() { return os::UdpSocket::open({kLoopbackIp, 0}).value(); }

void open_game_menu(Window& window) {
  ASSERT_TRUE(window.gets_title("party of 1"));
  window.press({"Escape"});
  ASSERT_TRUE(window.opens("The world "));
}

void choose_to_paste_a_code(Window& window) {
  window.seek("Who can reach you");
  window.choose("Paste a callback code", "Right");
}

TEST_F(Windows, AJoinerWhomNobodyAnswersCopiesACodeAndAMemberCallsBackWithOnePress) {
  Player host(scratch / "host", Words{"host", "--seed", "42", "--headless"} + on_loopback());
  Window ada(*desktop, 0, data_of("ada"), Words{"join", host.invite} + on_loopback());
  open_game_menu(ada);

  const os::UdpSocket silent = silent_socket();
  Window bo = open_menu(1, data_of("bo"));
  bo.choose("Join a friend");
  ASSERT_TRUE(bo.opens("Join a friend"));
  bo.enter(
      fmt::format("{}@127.0.0.1:{}", host.invite.substr(0, host.invite.find('@')), silent.port()));
  ASSERT_TRUE(bo.opens("Nobody answers yet"));
  bo.choose("Copy the code");
  ASSERT_TRUE(bo.logs("The code is copied"));

  choose_to_paste_a_code(ada);
  ASSERT_TRUE(ada.logs("The call has begun"));
  EXPECT_TRUE(ada.logs("call: Bo is here"));
  EXPECT_TRUE(bo.gets_title("party of 2"));
}

TEST_F(Windows, ABadCodeIsExplainedAndSoIsACallThatBringsNoLink) {
  Window ada(*desktop, 0, data_of("ada"), Words{"host", "--peaceful"} + on_loopback());
  open_game_menu(ada);
  choose_to_paste_a_code(ada);
  ASSERT_TRUE(ada.opens("Call a friend back"));
  const os::UdpSocket silent = silent_socket();
  const std::string code = to_string(net::Callback{{{kLoopbackIp, silent.port()}}});
  ada.enter(code.substr(0, code.size() - 4));
  ASSERT_TRUE(ada.logs("mistyped or cut short"));
  ada.press({"ctrl+a"});
  ada.enter("here: " + code);
  ASSERT_TRUE(ada.logs("The call has begun"));
  EXPECT_TRUE(ada.logs("call: The callback brought no link"));
}

TEST_F(Windows, ALongInviteIsFoundInAMessageOfSeveralLinesThatIsPastedIntoTheField) {
  Player host(scratch / "host", Words{"host", "--seed", "42", "--peaceful"} + on_loopback());
  const os::UdpSocket silent = silent_socket();
  std::string invite = host.invite.substr(0, host.invite.find('@') + 1);
  for (int i = 2; i < 8; ++i) invite += fmt::format("127.0.0.{}:{},", i, silent.port());
  std::string message;
  for (int line = 0; line < 30; ++line) message += "are you there yet\n";
  message += invite + host.address + "\n2 of us are waiting";

  Window bo = open_menu(0, data_of("bo"));
  bo.choose("Join a friend");
  ASSERT_TRUE(bo.opens("Join a friend"));
  const Clipboard clipboard(*desktop, message);
  bo.press({"ctrl+v"});
  bo.press({"Return"});
  EXPECT_TRUE(Clipboard::serves_until([&] { return !host.sees("bo").is_null(); }));
}

TEST_F(Windows, OnlyAValidStunServerIsSaved) {
  const std::string data = data_of("ada");
  Window ada = open_menu(0, data);
  seek_controls(ada);
  ada.choose("Network", "Right");
  ASSERT_TRUE(ada.opens("Network"));
  ada.press({"ctrl+a"});
  ada.enter("stun.example:99999");
  ASSERT_TRUE(ada.logs("a STUN server is given as"));
  EXPECT_EQ(window::load_settings(data).settings.stun_server, stun_server);
  ada.press({"ctrl+a"});
  ada.enter("stun.example");
  EXPECT_TRUE(eventually(
      [&] { return window::load_settings(data).settings.stun_server == "stun.example:3478"; }));
}

/// The test and its windows are in a network namespace, on a home network whose router is silent.
/// The test plays the STUN server.
class HomeWindows : public Windows {
 protected:
  void SetUp() override {
    Windows::SetUp();
    if (IsSkipped()) return;
    real_network_ = open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC);
    if (unshare(CLONE_NEWNET) != 0) GTEST_SKIP() << "this needs network namespaces";
    const Finished made = run({"sh", "-ec", R"(PATH=$PATH:/usr/sbin; ip link set lo up
        ip link add name eth0 type veth peer name router; ip link set router up
        ip address add 192.168.7.2/24 dev eth0; ip link set eth0 up
        ip route add default via 192.168.7.1)"});
    if (made.status != 0) GTEST_SKIP() << "this needs iproute2: " << made.errors;
    server_.emplace(silent_socket());
    stun_server = fmt::format("127.0.0.1:{}", server_->port());
  }

  void TearDown() override {
    if (real_network_ < 0) return;
    setns(real_network_, CLONE_NEWNET);
    close(real_network_);
  }

  /// Presses the button that names the server, which must not have been asked before, and answers.
  void ask_stun(Window& window) {
    window.seek("Ask the STUN server " + stun_server, "Up");
    EXPECT_FALSE(server_->receive());
    window.press({"Return"});
    std::optional<os::Arrival> request;
    ASSERT_TRUE(eventually([&] { return (request = server_->receive()).has_value(); }));
    // The request's header, as a success with one attribute: an address masked with the cookie.
    Bytes answer = request->bytes;
    answer[0] = 1;
    answer[3] = 12;
    append(answer, Bytes{0, 0x20, 0, 8, 0, 1});
    answer.push_back((request->remote.port >> 8) ^ answer[4]);
    answer.push_back((request->remote.port & 0xFF) ^ answer[5]);
    const Bytes outer{44, 128, 0, 9};
    for (std::size_t i = 0; i < outer.size(); ++i) answer.push_back(outer[i] ^ answer[4 + i]);
    server_->send(request->remote, answer);
  }

 private:
  int real_network_ = -1;
  std::optional<os::UdpSocket> server_;
};

TEST_F(HomeWindows, AWaitingJoinerAsksTheStunServerOnlyByItsButtonAndCanCancel) {
  Window bo(*desktop, 0, data_of("bo"), {"menu"});
  ASSERT_TRUE(bo.opens("Main menu"));
  bo.choose("Join a friend");
  ASSERT_TRUE(bo.opens("Join a friend"));
  bo.enter(net::generate_world_key().text + "@44.128.0.2:19906");
  ASSERT_TRUE(bo.opens("Nobody answers yet"));
  ask_stun(bo);
  ASSERT_TRUE(bo.opens("Nobody answers yet"));
  bo.press({"Up"});  // The STUN server's button has gone, so this wraps to the last row.
  ASSERT_TRUE(bo.focus_moves());
  bo.seek("Ask the router", "Left");
  bo.press({"Escape"});
  EXPECT_TRUE(bo.opens("Join a friend"));
}

TEST_F(HomeWindows, AJoinerWithNoNetworkIsOfferedNoCodeUntilItComesBack) {
  const auto ip = [](const std::string& command) {
    return run({"sh", "-ec", "PATH=$PATH:/usr/sbin; ip " + command}).status;
  };
  ASSERT_EQ(ip("link set eth0 down"), 0);
  Window bo(*desktop, 0, data_of("bo"), {"menu"});
  ASSERT_TRUE(bo.opens("Main menu"));
  bo.choose("Join a friend");
  ASSERT_TRUE(bo.opens("Join a friend"));
  bo.enter(net::generate_world_key().text + "@44.128.0.2:19906");
  ASSERT_TRUE(bo.opens("No network"));
  ASSERT_EQ(ip("link set eth0 up"), 0);
  EXPECT_TRUE(bo.opens("Nobody answers yet"));
}

TEST_F(HomeWindows, TheMainMenuSaysWhoCanReachYouBeforeAndAfterAskingTheStunServer) {
  Window ada(*desktop, 0, data_of("ada"), {"menu"});
  ASSERT_TRUE(ada.opens("Main menu"));
  ada.choose("Who can reach you");
  ASSERT_TRUE(ada.logs("works only on your local network") && ada.opens("Who can reach you"));
  ask_stun(ada);
  EXPECT_TRUE(ada.logs("may need a callback"));
}

TEST_F(HomeWindows, AMemberLearnsTheirOuterAddressAndIsOfferedTheInvite) {
  Window ada(*desktop, 0, data_of("ada"), {"host", "--peaceful"});
  open_game_menu(ada);
  ada.choose("Who can reach you");
  ASSERT_TRUE(ada.opens("Who can reach you"));
  ask_stun(ada);
  ASSERT_TRUE(ada.logs("44.128.0.9"));
  ada.choose("Copy the invite", "Up");
  EXPECT_TRUE(ada.logs("The invite is copied"));
}

}  // namespace
}  // namespace undercroft::test
