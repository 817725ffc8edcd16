// The wire alone: ENet on our platform layer, with the datagrams carried by the simulator's
// network.
#include <enet/enet.h>

#include <functional>

#include "net/core/limits.h"
#include "net/wire/enet_wire.h"
#include "tests/net/loopback.h"
#include "tests/support/needs_linux.h"
#include "tools/sim/network.h"

namespace undercroft::net {
namespace {

/// Two wires, of which the first dials the second.
class WirePair {
 public:
  struct End {
    explicit End(SecureRandom& random) : wire(random) {}
    EnetWire wire;
    std::optional<ConnectionId> connection;
    std::vector<Frame> frames;
    bool closed = false;
  };

  explicit WirePair(const WorldKey& listeners_key = {}) {
    for (End* end : {&dialler, &listener}) {
      network.add_host(sim::Nat::None, [this, end](Datagram datagram) {
        end->wire.set_time(agenda_.now_ms());
        end->wire.receive(std::move(datagram));
      });
    }
    dialler.wire.set_secrets(secrets_of({}));
    listener.wire.set_secrets(secrets_of(listeners_key));
    dialler.connection = dialler.wire.connect(network.local_address(1));
  }

  void send(Lane lane, Bytes bytes) {
    dialler.wire.send(*dialler.connection, {lane, std::move(bytes)});
  }

  /// How long it took for `condition` to hold; kNever if that is more than `limit_ms`.
  Millis time_until(const std::function<bool()>& condition, Millis limit_ms = 50'000) {
    for (Millis waited_ms = 0; waited_ms <= limit_ms; waited_ms += 5) {
      if (condition()) return waited_ms;
      agenda_.run_for(5);
      serve(0, dialler);
      serve(1, listener);
    }
    return kNever;
  }
  void run_for(Millis duration_ms) {
    time_until([] { return false; }, duration_ms);
  }
  bool connect() {
    return time_until([&] { return listener.connection.has_value(); }, 10'000) != kNever;
  }

 private:
  void serve(int host, End& end) {
    end.wire.set_time(agenda_.now_ms());
    for (Datagram& datagram : end.wire.flush()) network.send(host, std::move(datagram));
    for (WireEvent& event : end.wire.take_events()) {
      if (auto* accepted = std::get_if<ConnectionAccepted>(&event))
        end.connection = accepted->connection;
      if (auto* arrived = std::get_if<FrameArrived>(&event)) end.frames.push_back(arrived->frame);
      end.closed = end.closed || std::holds_alternative<ConnectionClosed>(event);
    }
    ASSERT_GT(end.wire.due_at(), agenda_.now_ms()) << "its driver would never sleep";
  }

  SecureRandom random_{Digest{}};
  sim::Agenda agenda_;

 public:
  sim::Network network{agenda_, 1};
  End dialler{random_};
  End listener{random_};
};

TEST(Wire, TheSameSeedGivesTheSameDatagrams) {
  // Both live at once, so ENet's hosts have different addresses in memory.
  std::array<WirePair, 2> pairs{WirePair(), WirePair()};
  for (WirePair& pair : pairs) ASSERT_TRUE(pair.connect());
  EXPECT_EQ(pairs[0].network.checksum(), pairs[1].network.checksum());
}

TEST(Wire, NoDatagramIsLargerThanTheLimit) {
  WirePair pair;
  ASSERT_TRUE(pair.connect());
  std::size_t largest = 0;
  pair.network.filter = [&](int, const Datagram& datagram) {
    largest = std::max(largest, datagram.bytes.size());
    return true;
  };
  for (int i = 0; i < 400; ++i) {
    pair.send(Lane::Unreliable, {1});
    pair.listener.wire.send(*pair.listener.connection, {Lane::Unreliable, {1}});
    pair.send(Lane::Unreliable, patterned(i));
    pair.listener.wire.send(*pair.listener.connection, {Lane::Unreliable, patterned(i)});
  }
  pair.run_for(100);
  EXPECT_GT(largest, kMaxDatagramBytes - 20);
  EXPECT_LE(largest, kMaxDatagramBytes);
}

TEST(Wire, FramesBehindALostOneAreHeldOnlyUpToTheLimit) {
  WirePair pair;
  ASSERT_TRUE(pair.connect());
  // The window must first grow beyond the lost frame.
  for (int i = 0; i < 500; ++i) pair.send(Lane::Bulk, Bytes(kChunkBytes));
  pair.run_for(2000);
  pair.listener.frames.clear();
  const Bytes lost = patterned(kMaxDatagramBytes - 100);
  pair.network.filter = [&](int, const Datagram& datagram) {
    return datagram.bytes.size() < lost.size() || std::ranges::search(datagram.bytes, lost).empty();
  };
  pair.send(Lane::Bulk, lost);
  // What the listener does not hold piles up at the dialler, until that ends the connection.
  std::size_t sent = 0;
  pair.time_until([&] {
    for (int i = 0; i < 4; ++i, sent += kChunkBytes) pair.send(Lane::Bulk, Bytes(kChunkBytes));
    return pair.dialler.closed;
  });
  EXPECT_TRUE(pair.dialler.closed && pair.listener.frames.empty());
  EXPECT_NEAR(sent, kMaxQueuedBytes + kMaxOutOfOrderBytes, 200'000);
}

TEST(Wire, TheWindowGrowsOnAFastLine) {
  WirePair pair;
  pair.network.weather.latency_ms = 50;
  ASSERT_TRUE(pair.connect());
  constexpr std::size_t kFrames = 1000;
  for (std::size_t i = 0; i < kFrames; ++i) pair.send(Lane::Bulk, patterned(kChunkBytes));
  // The first window would need 500 round trips.
  EXPECT_LT(pair.time_until([&] { return pair.listener.frames.size() == kFrames; }), 3000);
}

TEST(Wire, TheWindowGrowsAgainWhenTheDelayIsNotOfItsMaking) {
  for (const sim::Weather later : {sim::Weather{120}, sim::Weather{10, 130}}) {
    WirePair pair;
    ASSERT_TRUE(pair.connect());
    pair.send(Lane::Reliable, patterned(10));
    pair.run_for(1000);
    pair.network.weather = later;
    constexpr std::size_t kFrames = 200;
    for (std::size_t i = 0; i < kFrames; ++i) pair.send(Lane::Bulk, patterned(kChunkBytes));
    // The least window would need half a minute.
    EXPECT_LT(pair.time_until([&] { return pair.listener.frames.size() > kFrames; }), 7000);
  }
}

TEST(Wire, AStreamOfMessagesDoesNotStarveBulk) {
  WirePair pair;
  ASSERT_TRUE(pair.connect());
  const auto stream_for = [&](Millis duration_ms) {
    for (Millis ms = 0; ms < duration_ms; ms += 50) {
      pair.send(Lane::Reliable, patterned(60));
      pair.run_for(50);
    }
  };
  stream_for(1000);
  // The window takes the longer round trip for a queue, and shrinks to its least.
  pair.network.weather.latency_ms = 200;
  stream_for(5000);
  for (int i = 0; i < 4; ++i) pair.send(Lane::RelayedBulk, patterned(kChunkBytes));
  stream_for(2000);
  EXPECT_EQ(std::ranges::count(pair.listener.frames, Lane::RelayedBulk, &Frame::lane), 4);
}

TEST(Wire, AFrameArrivesSoonAfterALongOutage) {
  for (const Millis outage_ms : {10'000, 14'000, 18'000}) {
    WirePair pair;
    ASSERT_TRUE(pair.connect());
    pair.network.part(0, 1);
    pair.send(Lane::Reliable, patterned(10));
    pair.run_for(outage_ms);
    pair.network.mend_all();
    EXPECT_LT(pair.time_until([&] { return !pair.listener.frames.empty(); }), 1500);
  }
}

TEST(Wire, AFrameIsSoonSentAgainHoweverLongRoundTripsOnceTook) {
  WirePair pair;
  ASSERT_TRUE(pair.connect());
  pair.network.weather.latency_ms = 4000;
  pair.send(Lane::Reliable, patterned(10));
  pair.run_for(9000);
  pair.network.weather.latency_ms = 10;
  pair.network.part(0, 1);
  pair.send(Lane::Reliable, patterned(10));
  pair.run_for(100);
  pair.network.mend_all();
  EXPECT_LT(pair.time_until([&] { return pair.listener.frames.size() == 2; }), 4500);
}

TEST(Wire, ARequestUnderAnotherKeyDrawsNoAnswer) {
  WirePair pair(WorldKey{"another"});
  EXPECT_FALSE(pair.connect());
  EXPECT_TRUE(pair.network.last_delivery_ms(0, 1));
  EXPECT_FALSE(pair.network.last_delivery_ms(1, 0));
}

TEST(Wire, ARequestThatIsNeverConfirmedDrawsFewAnswersAndWorksOnce) {
  WirePair pair;
  int answers = 0;
  pair.network.filter = [&](int from, const Datagram&) {
    answers += from;
    return from == 0;
  };
  pair.run_for(30'000);
  EXPECT_GT(answers, 1);
  EXPECT_LE(answers, 17);
  EXPECT_EQ(pair.listener.wire.due_at(), kNever);
}

TEST(Wire, ARequestThatIsReflectedToItsSenderDrawsNoAnswer) {
  WirePair pair;
  const Datagram request = pair.dialler.wire.flush().at(0);
  pair.dialler.wire.receive(request);
  EXPECT_TRUE(pair.dialler.wire.flush().empty());
}

TEST(Wire, AnEarlierConnectionsGoodbyeDoesNotEndTheNext) {
  WirePair pair;
  ASSERT_TRUE(pair.connect());
  pair.run_for(100);
  pair.dialler.wire.close(*pair.dialler.connection);
  const Datagram goodbye = pair.dialler.wire.flush().at(0);
  pair.network.send(0, goodbye);
  pair.run_for(100);
  ASSERT_TRUE(std::exchange(pair.listener.closed, false));

  pair.listener.connection.reset();
  pair.dialler.connection = pair.dialler.wire.connect(goodbye.remote);
  ASSERT_TRUE(pair.connect());
  pair.network.send(0, goodbye);
  pair.run_for(100);
  EXPECT_FALSE(pair.listener.closed);
}

using Embedding = OnLoopback;

TEST_F(Embedding, AProgramCanStillUseEnetItselfBesideAMesh) {
  NEEDS_LINUX("a shared ENet library");
  Friend& ada = host("ada");
  Friend& bo = join("bo", ada.address());
  using Host = std::unique_ptr<ENetHost, decltype(&enet_host_destroy)>;
  const ENetAddress loopback{ENET_HOST_TO_NET_32(big_endian_number(kLoopbackIp.packed())), 0};
  const Host server(enet_host_create(&loopback, 1, 1, 0, 0), enet_host_destroy);
  const Host client(enet_host_create(&loopback, 1, 1, 0, 0), enet_host_destroy);
  ASSERT_TRUE(server && client && enet_host_connect(client.get(), &server->address, 1, 0));
  int connected = 0;
  EXPECT_TRUE(until([&] {
    for (const Host* one : {&server, &client}) {
      ENetEvent event{};
      if (enet_host_service(one->get(), &event, 0) > 0)
        connected += event.type == ENET_EVENT_TYPE_CONNECT ? 1 : 0;
    }
    return connected == 2 && !bo.linked.empty();
  }));
}

}  // namespace
}  // namespace undercroft::net
