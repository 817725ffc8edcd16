// Real meshes with a proxy between them that counts, delays, loses and meddles.
#include <enet/enet.h>

#include <atomic>

#include "base/os/clock.h"
#include "base/rng.h"
#include "net/core/limits.h"
#include "tests/net/loopback.h"

namespace undercroft::net {
namespace {

using rigs::Toward;

class ThroughAProxy : public OnLoopback {
 protected:
  void link(rigs::Weather weather = {}) {
    ada_ = &host("ada");
    bo_ = &join("bo", behind_proxy(*ada_, weather));
    ASSERT_TRUE(all_linked({ada_, bo_}));
  }

  /// Both send a numbered record each period, as the game does, until `done` holds.
  bool play_until(Millis period_ms, const std::function<bool()>& done) {
    Millis send_at = 0;
    const auto play = [&] {
      if (done()) return true;
      if (monotonic_ms() < send_at) return false;
      send_at = monotonic_ms() + period_ms;
      Bytes record;
      append_number(record, static_cast<std::uint64_t>(records_sent_++));
      ada_->mesh->send(bo_->key, Channel::Unreliable, record);
      bo_->mesh->send(ada_->key, Channel::Unreliable, record);
      return false;
    };
    return until(play, 3 * test::kTimeoutMs);
  }

  [[nodiscard]] std::size_t records_heard() const { return bo_->on(Channel::Unreliable).size(); }

  Friend* ada_ = nullptr;
  Friend* bo_ = nullptr;
  std::size_t records_sent_ = 0;
};

TEST_F(ThroughAProxy, ARecordCostsThirtyTwoBytesAndTheMeshItselfAlmostNothing) {
  link();
  ASSERT_TRUE(play_until(250, [&] { return records_heard() == 4; }));
  const rigs::Traffic before = proxy_->traffic(Toward::Client);
  const Millis started_at = monotonic_ms();
  constexpr int kRecords = 48;
  ASSERT_TRUE(play_until(250, [&] { return records_heard() == 4 + kRecords; }));

  const std::int64_t bytes = proxy_->traffic(Toward::Client).bytes - before.bytes;
  const std::int64_t own_bytes = bytes - (kRecords * (8 + 32));
  EXPECT_GE(own_bytes, 0);
  EXPECT_LE(own_bytes, 15 * (monotonic_ms() - started_at) / 1000);
}

TEST_F(ThroughAProxy, NoDatagramIsTooLargeForATunnelOrShowsItsContents) {
  link();
  const Bytes secret = patterned(16);
  std::atomic<int> shown = 0;
  proxy_->set_filter([&](Toward, const Bytes& bytes) {
    shown += std::ranges::search(bytes, secret).empty() ? 0 : 1;
    return std::vector<Bytes>{bytes};
  });
  constexpr std::size_t kMessages = 600;
  for (std::size_t size = 1; size < kMessages; ++size) {
    ada_->mesh->send(bo_->key, Channel::Reliable, patterned(size));
  }
  ada_->mesh->send(bo_->key, Channel::Bulk, patterned(100'000));
  EXPECT_TRUE(until([&] { return bo_->messages.size() == kMessages; }));
  proxy_->set_filter({});
  EXPECT_LE(proxy_->traffic(Toward::Client).largest_bytes, kMaxDatagramBytes);
  EXPECT_EQ(shown, 0);
}

TEST_F(ThroughAProxy, NoRecordIsDroppedWhileTheRoundTripRises) {
  link();
  for (Millis delay_ms = 20; delay_ms <= 400; delay_ms += 20) {
    proxy_->set_weather({.delay_ms = delay_ms});
    // ENet judges the round trip by reliable packets.
    ada_->mesh->send(bo_->key, Channel::Reliable, patterned(10));
    const std::size_t enough = records_sent_ + 5;
    ASSERT_TRUE(play_until(20, [&] { return records_sent_ == enough; }));
  }
  EXPECT_TRUE(until([&] { return records_heard() == records_sent_; }));
}

TEST_F(ThroughAProxy, BulkOnAModemLineLetsRecordsAndMessagesOvertakeIt) {
  link({.delay_ms = 30, .bits_per_second = 14'400});
  const Bytes bulk = patterned(12'000);
  const std::int64_t bytes_before = proxy_->traffic(Toward::Client).bytes;
  ada_->mesh->send(bo_->key, Channel::Bulk, bulk);
  ada_->mesh->send(bo_->key, Channel::Reliable, patterned(40));

  std::size_t most_under_way = 0;
  ASSERT_TRUE(play_until(200, [&] {
    most_under_way = std::max(most_under_way, records_sent_ - records_heard());
    return !bo_->on(Channel::Bulk).empty();
  }));
  EXPECT_EQ(bo_->on(Channel::Reliable).size(), 1U);
  // Unpaced, some forty would wait behind the bulk.
  EXPECT_LE(most_under_way, 10U);
  const std::int64_t bytes = proxy_->traffic(Toward::Client).bytes - bytes_before;
  EXPECT_LT(bytes - (40 * records_sent_), bulk.size() * 3 / 2) << "too much was sent twice";
  EXPECT_EQ(bo_->unlinks, 0);
}

TEST_F(ThroughAProxy, JoiningAndTalkingWorkAtASecondOfDelayWithAQuarterLostAndRepeated) {
  link({.delay_ms = 1000, .jitter_ms = 100, .loss_percent = 25, .duplicate_percent = 25});
  std::vector<Bytes> sent;
  for (std::size_t i = 0; i < 30; ++i) {
    sent.push_back(patterned(20 * i, i));
    ada_->mesh->send(bo_->key, Channel::Reliable, sent.back());
  }
  ASSERT_TRUE(play_until(100, [&] {
    return bo_->on(Channel::Reliable).size() == sent.size() && records_heard() > 64;
  }));
  EXPECT_TRUE(bo_->on(Channel::Reliable) == sent);
  const std::vector<Bytes> records = bo_->on(Channel::Unreliable);
  EXPECT_EQ(std::set(records.begin(), records.end()).size(), records.size());
  EXPECT_EQ(ada_->unlinks + bo_->unlinks, 0);
  EXPECT_GT(bo_->mesh->members().at(0).loss_percent, 5);
}

TEST_F(ThroughAProxy, AlteredReplayedAndReflectedDatagramsChangeNothing) {
  ada_ = &host("ada");
  const Address address = behind_proxy(*ada_);
  proxy_->set_filter(
      [rng = Rng(7), past = std::vector<Bytes>()](Toward, const Bytes& bytes) mutable {
        past.push_back(bytes);
        Bytes altered = bytes;
        // An altered probe is simply a probe with a wrong key.
        if (bytes[0] == 0xFF) return std::vector<Bytes>{bytes};
        const int at = rng.below(static_cast<int>(bytes.size()));
        altered[at] ^= 1 << rng.below(8);
        const Bytes shortened(bytes.begin(), bytes.begin() + at);
        const Bytes& old = past[rng.below(static_cast<int>(past.size()))];
        return std::vector<Bytes>{altered, shortened, old, patterned(5000), bytes};
      });
  bo_ = &join("bo", address);
  ASSERT_TRUE(all_linked({ada_, bo_}));

  std::vector<Bytes> sent;
  for (std::size_t i = 0; i < 200; ++i) {
    sent.push_back(patterned(i, i));
    ada_->mesh->send(bo_->key, Channel::Reliable, sent.back());
    ada_->mesh->send(bo_->key, Channel::Unreliable, sent.back());
    ASSERT_TRUE(until([&] { return bo_->messages.size() >= 2 * sent.size(); }));
  }
  EXPECT_TRUE(bo_->on(Channel::Reliable) == sent);
  EXPECT_TRUE(bo_->on(Channel::Unreliable) == sent);
  EXPECT_TRUE(ada_->messages.empty());
  EXPECT_EQ(ada_->unlinks + bo_->unlinks, 0);
}

// Only the shared ENet library has a clock of its own.
#ifndef _WIN32
TEST_F(ThroughAProxy, AJumpOfTheWallClockCostsNoLink) {
  link();
  for (const enet_uint32 jump_ms : {3'600'000U, -7'200'000U}) {
    // The library's own clock is the wall clock plus an offset, so this is a jump of it.
    proxy_->set_weather({.loss_percent = 100});
    ada_->mesh->send(bo_->key, Channel::Reliable, patterned(10));
    ada_->turn();
    const auto sent = proxy_->traffic(Toward::Client).datagrams;
    enet_time_set(enet_time_get() + jump_ms);
    ASSERT_TRUE(until([&] { return proxy_->traffic(Toward::Client).datagrams > sent; }));
    proxy_->set_weather({});
    ASSERT_TRUE(until([&] { return !bo_->messages.empty(); }));
    bo_->messages.clear();
  }
  EXPECT_EQ(ada_->unlinks + bo_->unlinks, 0);
}
#endif

}  // namespace
}  // namespace undercroft::net
