// A relayed link is a whole session of its own, handshake and all, whose frames ride on two direct
// links. The relay sees who speaks to whom and how much, and nothing more.
#include <algorithm>

#include "base/digest.h"
#include "net/core/node.h"

namespace undercroft::net {
namespace {

/// The relay says so at once if it has lost the far end, so this can be generous.
constexpr Millis kRelayedGreetingMs = 40'000;
constexpr Millis kDirectGreetingCheckMs = 500;

bool hangs_up(const Parcel& parcel) {
  return parcel.step == Parcel::Step::Close || parcel.step == Parcel::Step::Lost;
}

}  // namespace

void Node::open_circuit(Fellow& fellow) {
  const PublicKey& peer = fellow.contact.key;
  if (is_greeting(peer, Route::Direct)) {
    fellow.relay_at = now_ + kDirectGreetingCheckMs;
    return;
  }
  const Session* hop = link_to(*fellow.relay);
  fellow.relay.reset();
  if (hop == nullptr || hop->direct() == nullptr) return ask_after(peer);
  const RelayedPath path{hop->peer(), alias_of(peer), static_cast<std::uint32_t>(random_number())};
  begin_session(path, Role::Initiator, kRelayedGreetingMs).sought = peer;
}

void Node::send_parcel(Session& hop, const Parcel& parcel) {
  send(hop, relayed_lane_of(traits_of(parcel.frame.lane).service), encode_parcel(parcel));
}

void Node::hear_parcel(Session& hop, const Frame& message) {
  std::optional<Parcel> parcel = decode_parcel(message.bytes);
  if (!parcel || hop.direct() == nullptr ||
      traits_of(parcel->frame.lane).service != traits_of(message.lane).service) {
    return end_session(hop, "a relayed frame is malformed");
  }
  parcel->forwarded ? unwrap(hop, *parcel) : forward(hop, std::move(*parcel));
}

void Node::forward(Session& from, Parcel parcel) {
  for (const auto& [peer, to] : links_) {
    if (alias_of(peer) != parcel.far_end || to->direct() == nullptr) continue;
    parcel.far_end = alias_of(from.peer());
    parcel.forwarded = true;
    return send_parcel(*to, parcel);
  }
  if (!hangs_up(parcel))
    send_parcel(from, {parcel.far_end, parcel.circuit, Parcel::Step::Lost, true});
}

void Node::unwrap(Session& hop, const Parcel& parcel) {
  const auto is_meant = [&](const Session& one) {
    return one.relayed() != nullptr && one.relayed()->carries(hop.peer(), parcel);
  };
  if (hangs_up(parcel)) {
    for (Session& session : sessions_) {
      if (is_meant(session)) end_session(session, "its circuit was closed");
    }
  } else if (const auto session = std::ranges::find_if(sessions_, is_meant);
             session != sessions_.end()) {
    receive(*session, parcel.frame);
  } else if (parcel.step == Parcel::Step::Open) {
    const RelayedPath path{hop.peer(), parcel.far_end, parcel.circuit, true};
    receive(begin_session(path, Role::Responder, kRelayedGreetingMs), parcel.frame);
  } else {
    send_parcel(hop, {parcel.far_end, parcel.circuit, Parcel::Step::Close});
  }
}

/// The link to `peer` has ended: as our relay, and as the far end of those whom we relay for.
void Node::end_circuits_over(const PublicKey& peer) {
  for (Session& session : sessions_) {
    if (session.relayed() != nullptr && session.relayed()->relay == peer) {
      end_session(session, "its relay is gone");
    } else if (session.is_linked() && session.direct() != nullptr) {
      send_parcel(session, {alias_of(peer), 0, Parcel::Step::Lost, true});
    }
  }
}

}  // namespace undercroft::net
