// What a mesh makes of its own addresses: its invite, and what it claims about being reached.
#include <gmock/gmock.h>

#include "tests/net/heard.h"

namespace undercroft::net {
namespace {

using testing::HasSubstr;

Address on_port_4000(const char* ip) { return {parse_ip(ip).value(), 4000}; }
LocalAddress routed(const char* ip) { return {on_port_4000(ip), true}; }
LocalAddress unrouted(const char* ip) { return {on_port_4000(ip), false}; }

class OwnAddressesOf {
 public:
  explicit OwnAddressesOf(const Listening& listening, const std::vector<HostPort>& advertised = {},
                          const WorldKey& key = generate_world_key())
      : mesh({identity_named("ada"), key, kRealm, listening, advertised}, SecureRandom(Digest{}),
             0) {}

  [[nodiscard]] std::string listed() const {
    const std::string invite = mesh.reachability().invite;
    return invite.substr(invite.find('@') + 1);
  }

  Mesh mesh;
};

TEST(OwnAddresses, OnALocalNetworkSayWhichPortToForward) {
  for (const char* ip : {"10.1.2.3", "172.31.0.1", "192.168.1.5", "100.64.0.9", "192.0.0.4"}) {
    const Reachability home = OwnAddressesOf({{routed(ip)}}).mesh.reachability();
    EXPECT_FALSE(home.reachable) << ip;
    EXPECT_THAT(home.advice, HasSubstr("only on your local network"));
    EXPECT_THAT(home.advice, HasSubstr("UDP port 4000"));
  }
}

TEST(OwnAddresses, APublicOneCountsOnlyIfTheInternetIsReachedFromIt) {
  const OwnAddressesOf server({{routed("172.32.0.1"), unrouted("10.1.2.3")}});
  EXPECT_EQ(server.listed(), "172.32.0.1:4000,10.1.2.3:4000");
  EXPECT_TRUE(server.mesh.is_reachable());

  const OwnAddressesOf with_vpn({{routed("192.168.1.5"), unrouted("25.12.34.56")}});
  EXPECT_EQ(with_vpn.listed(), "192.168.1.5:4000,25.12.34.56:4000");
  EXPECT_FALSE(with_vpn.mesh.is_reachable());
}

TEST(OwnAddresses, AnInviteListsOnlyThoseWorthTrying) {
  OwnAddressesOf home({{routed("192.168.1.5"), routed("fd00::5"), routed("2001:db8::5"),
                        routed("2001:db8::6"), unrouted("10.8.0.2"), unrouted("10.9.0.2")}});
  EXPECT_EQ(home.listed(), "192.168.1.5:4000,10.8.0.2:4000,[2001:db8::5]:4000");
  EXPECT_FALSE(home.mesh.is_reachable());
  home.mesh.set_router(Inquiry::from(on_port_4000("203.0.113.5")));
  EXPECT_EQ(home.listed(), "203.0.113.5:4000,192.168.1.5:4000,10.8.0.2:4000,[2001:db8::5]:4000");
  EXPECT_TRUE(home.mesh.is_reachable());

  EXPECT_EQ(OwnAddressesOf({{routed("10.0.0.5"), routed("fd00::5")}}).listed(), "10.0.0.5:4000");
  EXPECT_EQ(OwnAddressesOf({{routed("fd00::5")}}).listed(), "[fd00::5]:4000");
}

TEST(OwnAddresses, APeerThatIsBoundToOneListsOne) {
  const Listening bound{.addresses = {routed("192.168.1.5")}, .is_bound = true};
  OwnAddressesOf home(bound);
  EXPECT_EQ(home.listed(), "192.168.1.5:4000");
  home.mesh.set_router(Inquiry::from(on_port_4000("203.0.113.5")));
  EXPECT_EQ(home.listed(), "203.0.113.5:4000");
  EXPECT_EQ(OwnAddressesOf(bound, {{"crypt.example", 5}}).listed(), "crypt.example:5");
}

TEST(OwnAddresses, AnOpenWorldIsOnGlobalIpv6OnlyWhenAsked) {
  Listening both{{routed("192.168.1.5"), routed("2001:db8::5")}};
  const Ip stranger = *parse_ip("2001:db8:9::1");
  const OwnAddressesOf open(both, {}, {});
  EXPECT_EQ(open.listed(), "192.168.1.5:4000");
  EXPECT_FALSE(open.mesh.answers_strangers_at(stranger));
  EXPECT_FALSE(OwnAddressesOf(both, {{"crypt.example"}}, {}).mesh.answers_strangers_at(stranger));
  EXPECT_TRUE(OwnAddressesOf(both, {{"2001:db8::5"}}, {}).mesh.answers_strangers_at(stranger));
  EXPECT_TRUE(OwnAddressesOf(both).mesh.answers_strangers_at(stranger));
  both.was_asked_for_ipv6 = true;
  EXPECT_EQ(OwnAddressesOf(both, {}, {}).listed(), "192.168.1.5:4000,[2001:db8::5]:4000");
}

TEST(OwnAddresses, ALocalIpv6AddressIsNoWayToTheIpv6Internet) {
  OwnAddressesOf home({{routed("192.168.1.5"), unrouted("fd00::5")}});
  EXPECT_EQ(home.mesh.call({{on_port_4000("2001:db8::9")}}).error().code, "no-way");
  EXPECT_TRUE(home.mesh.call({{on_port_4000("fd00::9")}}));
}

TEST(OwnAddresses, AJoinerWithNoKeyHearsACallFromGlobalIpv6) {
  OwnAddressesOf member({{routed("2001:db8:1::5")}}, {}, {});
  Mesh joiner({identity_named("bo"), {}, std::nullopt, {{routed("2001:db8:2::5")}}},
              SecureRandom(Digest{1}), 0);
  joiner.dial({{{"2001:db8::99"}}, true});
  joiner.set_time(4000);
  joiner.service();
  joiner.flush();
  ASSERT_TRUE(member.mesh.call(parse_callback(joiner.waiting().value().callback).value()));
  joiner.receive({on_port_4000("2001:db8:1::5"), member.mesh.flush().at(0).bytes});
  joiner.service();
  EXPECT_EQ(std::ranges::count(joiner.flush(), on_port_4000("2001:db8:1::5"), &Datagram::remote),
            1);
}

TEST(OwnAddresses, TheNextStepFollowsFromWhatIsKnown) {
  const auto next = [](const Listening& listening) {
    return OwnAddressesOf(listening).mesh.diagnosis().next;
  };
  EXPECT_EQ(next({{unrouted("127.0.0.1")}}), NextStep::Connect);
  EXPECT_EQ(next({{unrouted("127.0.0.1")}, true}), NextStep::ListenWidely);
  EXPECT_EQ(next({{unrouted("192.168.1.5")}}), NextStep::Connect);
  EXPECT_EQ(next({{routed("203.0.113.5")}}), NextStep::ShareInvite);
  EXPECT_EQ(next({{routed("2001:db8::5")}}), NextStep::UseCallback);

  OwnAddressesOf home({{routed("192.168.1.5")}});
  EXPECT_EQ(home.mesh.diagnosis().next, NextStep::AskRouter);
  home.mesh.set_router({Inquiry::State::Asking});
  EXPECT_EQ(home.mesh.diagnosis().next, NextStep::Wait);
  home.mesh.set_router(Inquiry::from(fail("no router answered by UPnP")));
  EXPECT_EQ(home.mesh.diagnosis().next, NextStep::AskStunServer);
  EXPECT_THAT(home.mesh.diagnosis().findings, testing::Contains(HasSubstr("no router answered")));
}

TEST(OwnAddresses, AMachineWithNoNetworkIsToldToConnectAndNothingElse) {
  const Listening offline{{unrouted("127.0.0.1")}};
  const OwnAddressesOf host(offline);
  EXPECT_THAT(host.mesh.diagnosis().who_can_reach, HasSubstr("on no network"));
  EXPECT_THAT(host.mesh.reachability().advice, testing::Not(HasSubstr("--")));

  const auto advice_on_dialling = [&](const char* ip) {
    Mesh joiner({identity_named("bo"), generate_world_key(), std::nullopt, offline},
                SecureRandom(Digest{1}), 0);
    joiner.dial({{{ip}}, true});
    joiner.set_time(4000);
    joiner.service();
    return joiner.waiting().value().advice;
  };
  EXPECT_EQ(advice_on_dialling("203.0.113.5"),
            "This machine is on no network. Connect it to the internet, or to your friend's "
            "network.");
  EXPECT_THAT(advice_on_dialling("127.0.0.1"), testing::Not(HasSubstr("no network")));
}

TEST(OwnAddresses, AWindowsAdviceNamesNoOption) {
  for (int step = 0; step <= static_cast<int>(NextStep::LetAFriendHost); ++step) {
    const Diagnosis diagnosis{.next = static_cast<NextStep>(step)};
    EXPECT_THAT(describe_next_step(diagnosis, Wording::Window), testing::Not(HasSubstr("--")));
  }
}

}  // namespace
}  // namespace undercroft::net
