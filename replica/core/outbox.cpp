#include "replica/core/outbox.h"

#include <cassert>
#include <tuple>

#include "proto/replica.pb.h"

namespace undercroft {

void Outbox::send(const LinkedPeer& to, const wire::Message& message, Channel channel) {
  // The receiver reads everything on the unreliable channel as a batch.
  assert(channel != Channel::Unreliable);
  Bytes bytes(message.ByteSizeLong());
  std::ignore = message.SerializeWithCachedSizesToArray(bytes.data());
  assert(bytes.size() <= (channel == Channel::Bulk ? kMaxBulkBytes : kMaxReliableBytes));
  queued_.push_back({to.id, channel, std::move(bytes)});
}

void Outbox::send_batch(const LinkedPeer& to, Bytes batch) {
  assert(batch.size() <= kMaxUnreliableBytes);
  queued_.push_back({to.id, Channel::Unreliable, std::move(batch)});
}

void Outbox::remove_peer(const LinkedPeer& peer) {
  std::erase_if(queued_, [&](const Outgoing& out) { return out.to == peer.id; });
}

}  // namespace undercroft
