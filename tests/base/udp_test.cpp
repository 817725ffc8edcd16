// What every system's sockets must do alike.
#include "base/os/udp.h"

#include <gtest/gtest.h>

#include <thread>

#include "base/os/clock.h"
#include "tests/support/program.h"

namespace undercroft::os {
namespace {

UdpSocket open_on_loopback() { return UdpSocket::open({kLoopbackIp, 0}).value(); }

TEST(Udp, AReplyThatAPortIsClosedHidesNoDatagram) {
  const UdpSocket ours = open_on_loopback();
  const UdpSocket theirs = open_on_loopback();
  const Address closed{kLoopbackIp, open_on_loopback().port()};
  for (int round = 0; round < 3; ++round) {
    ours.send(closed, as_bytes("anyone there?"));
    theirs.send({kLoopbackIp, ours.port()}, as_bytes("hello"));
    Waiter::open().value().wait({&ours}, test::kTimeoutMs);
    const std::optional<Arrival> arrival = ours.receive();
    ASSERT_TRUE(arrival);
    EXPECT_EQ(as_text(arrival->bytes), "hello");
    EXPECT_EQ(arrival->remote, (Address{kLoopbackIp, theirs.port()}));
  }
}

TEST(Udp, APortInUseIsBusy) {
  const UdpSocket first = open_on_loopback();
  const Result<UdpSocket> second = UdpSocket::open({kLoopbackIp, first.port()});
  ASSERT_FALSE(second);
  EXPECT_EQ(second.error().code, code::kBusy);
}

TEST(Waiter, EndsForADatagramThatIsThereAlreadyAndForEachWake) {
  const UdpSocket socket = open_on_loopback();
  const Waiter waiter = Waiter::open().value();
  const Millis deadline = monotonic_ms() + test::kTimeoutMs;
  // More wakes than a pipe holds.
  for (int wakes = 0; wakes < 70'000; ++wakes) waiter.wake();
  waiter.wait({&socket}, test::kTimeoutMs);
  {
    const std::jthread other([&] { waiter.wake(); });
    waiter.wait({nullptr}, test::kTimeoutMs);
  }
  socket.send({kLoopbackIp, socket.port()}, as_bytes("unread"));
  for (int waits = 0; waits < 3; ++waits) waiter.wait({&socket}, test::kTimeoutMs);
  EXPECT_LT(monotonic_ms(), deadline) << "a wait ran out";
}

}  // namespace
}  // namespace undercroft::os
