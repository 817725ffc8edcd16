#include "net/wire/connection.h"

#include <algorithm>
#include <new>
#include <utility>

namespace undercroft::net {
namespace {

/// Links judge silence themselves. This ends one whose small frames pass and whose large ones
/// never.
constexpr enet_uint32 kStuckMs = 60'000;
/// Bulk leaves this much room, so that a reliable message need not wait for its acknowledgements.
constexpr std::size_t kHeadroomBytes = 600;
constexpr Millis kRatePauseMs = 5;

}  // namespace

Connection::Connection(ConnectionId id, ENetPeer& peer, bool dialled, const Secrets& secrets)
    : id_(id),
      peer_(peer),
      sending_key_(dialled ? secrets.from_dialler : secrets.from_listener),
      receiving_key_(dialled ? secrets.from_listener : secrets.from_dialler) {
  enet_peer_timeout(&peer_, 0, kStuckMs, kStuckMs);
}

void Connection::take_over() {
  enet_peer_ping_interval(&peer_, UINT32_MAX);
  enet_peer_throttle_configure(&peer_, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                               ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

bool Connection::queue(Frame frame, Millis now) {
  if (!is_reliable(frame.lane)) {
    hand_over(frame.lane, frame.bytes);
    return true;
  }
  waiting_bytes_ += frame.bytes.size();
  waiting_[static_cast<std::size_t>(frame.lane)].push_back(std::move(frame.bytes));
  // At once if there is room, so that frames of different lanes leave in the order of sending.
  feed(now);
  return waiting_bytes_ <= kMaxQueuedBytes;
}

bool Connection::feed(Millis now) {
  const std::size_t before = waiting_bytes_;
  held_by_rate_ = false;
  for (std::size_t index = 0; index < kLaneCount && is_open(); ++index) {
    const auto lane = static_cast<Lane>(index);
    const bool bulk = traits_of(lane).service == Channel::Bulk;
    const std::size_t room = pacer_.window_bytes() + (bulk ? 0 : kHeadroomBytes);
    std::list<Bytes>& frames = waiting_[index];
    while (!frames.empty() &&
           (in_flight_bytes_ == 0 || in_flight_bytes_ + frames.front().size() <= room)) {
      held_by_rate_ = !allowance_.take(now);
      if (held_by_rate_) break;
      hand_over(lane, frames.front());
      waiting_bytes_ -= frames.front().size();
      frames.pop_front();
    }
  }
  return waiting_bytes_ != before;
}

void Connection::hand_over(Lane lane, ByteView bytes) {
  ENetPacket* packet = enet_packet_create(
      bytes.data(), bytes.size(),
      is_reliable(lane) ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
  if (packet == nullptr) throw std::bad_alloc();
  if (is_reliable(lane)) {
    in_flight_bytes_ += bytes.size();
    packet->userData = this;
    packet->freeCallback = [](ENetPacket* done) {
      static_cast<Connection*>(done->userData)->in_flight_bytes_ -= done->dataLength;
    };
  }
  if (enet_peer_send(&peer_, static_cast<enet_uint8>(lane), packet) != 0)
    enet_packet_destroy(packet);
}

void Connection::note(const Acknowledgement& acknowledgement, Millis now) {
  // Only the first acknowledgement of a command finds it, so a replayed one measures nothing.
  for_each_unacknowledged(peer_, [&](const ENetOutgoingCommand& command) {
    if (command.reliableSequenceNumber != acknowledgement.sequence ||
        command.command.header.channelID != acknowledgement.channel) {
      return;
    }
    const auto round_trip_ms =
        static_cast<std::int16_t>(peer_.host->serviceTime - acknowledgement.sent_at);
    if (round_trip_ms >= 0)
      pacer_.acknowledged(command.fragmentLength, in_flight_bytes_, round_trip_ms, now);
  });
}

std::optional<Millis> Connection::schedule() {
  const enet_uint32 enet_now = peer_.host->serviceTime;
  Millis wait_ms = kNever;
  for_each_unacknowledged(peer_, [&](ENetOutgoingCommand& command) {
    const Millis after_ms = pacer_.resend_after_ms(command.sendAttempts, in_flight_bytes_);
    command.roundTripTimeout = static_cast<enet_uint32>(after_ms);
    wait_ms = std::min(wait_ms, after_ms - static_cast<std::int32_t>(enet_now - command.sentTime));
  });
  if (wait_ms != kNever) peer_.nextTimeout = enet_now + static_cast<enet_uint32>(wait_ms);
  if (held_by_rate_) wait_ms = std::min(wait_ms, kRatePauseMs);
  if (wait_ms == kNever) return std::nullopt;
  return wait_ms;
}

}  // namespace undercroft::net
