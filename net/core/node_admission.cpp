// Both ends say Hello, and each may refuse. The follower (the greater public key) then accepts
// every session that it could live with, and the leader picks one of them. So two peers that dial
// each other at once end with the same single link.
#include <algorithm>
#include <set>
#include <utility>

#include "base/digest.h"
#include "base/log.h"
#include "net/core/node.h"
#include "net/core/refusals.h"

namespace undercroft::net {

using Stage = Session::Stage;

void Node::greet(Session& session) {
  tell(session, Hello{realm_, run_, order_.generation, whereabouts_, session.invite});
}

void Node::set_whereabouts(const Whereabouts& whereabouts, Millis now) {
  now_ = now;
  if (std::exchange(whereabouts_, whereabouts) == whereabouts) return;
  for (Session& session : sessions_) {
    if (session.stage != Stage::Ended && session.channel.link() != nullptr) greet(session);
  }
}

void Node::hear(Session& session, const Hello& hello) {
  if (session.stage != Stage::Greeting) {
    session.hello.whereabouts = hello.whereabouts;
    if (session.is_linked()) book_.learn({session.peer(), hello.whereabouts.addresses}, now_);
    return;
  }
  session.stage = Stage::Weighing;
  session.hello = hello;
  session.generation_offset = order_.generation - hello.key_generation;

  if (session.sought && session.sought != session.peer() && session.direct() != nullptr) {
    book_.forget_address(*session.sought, session.direct()->address);
  }
  for (Dial& dial : dials_) {
    if (dial.address == session.invite) dial.found = session.peer();
  }
  if (session.peer() == identity_.public_key) {
    if (session.invite) fail_dial(*session.invite, own_identity(*session.invite));
    return refuse(session, Refusal::Twin);
  }
  weigh(session);
}

void Node::hear(Session& session, Accept accept) {
  if (session.stage != Stage::Weighing) return;
  session.accept_heard = accept;
  weigh(session);
}

void Node::hear(Session& session, Refusal refusal) {
  if (session.invite) {
    fail_dial(*session.invite, explain(refusal));
  } else if (refusal != Refusal::OtherRealm) {
    if (Fellow* fellow = book_.find(session.peer())) tell_refusal(*fellow, explain(refusal));
  }
  end_session(session, "it refused");
}

void Node::weigh(Session& session) {
  if (session.stage != Stage::Weighing) return;
  const std::optional<Realm>& theirs = session.hello.realm;
  if (realm_ ? theirs && theirs != realm_ : !theirs) return refuse(session, Refusal::OtherRealm);
  if (!has_room_for(session.peer())) return refuse(session, Refusal::Full);

  const bool leading = identity_.public_key < session.peer();
  if (leading && !session.accept_heard) return;
  Session* old = link_to(session.peer());
  if (old != nullptr && !makes_way(*old, session)) return;

  if (!std::exchange(session.accept_sent, true)) tell(session, Accept{++links_made_});
  if (!session.accept_heard) return;
  if (old != nullptr) end_session(*old, "a newer link replaces it");
  if (session.stage == Stage::Weighing) admit(session);
}

/// False while that is not known yet, and when `session` has lost.
bool Node::makes_way(Session& old, Session& session) {
  const bool same_run = old.hello.run == session.hello.run;
  if (same_run && identity_.public_key > session.peer()) {
    // The leader's latest choice stands, whichever Accept got here first.
    if (!session.accept_heard || session.accept_heard->serial > old.accept_heard->serial) {
      return true;
    }
    end_session(session, "the leader has moved on");
    return false;
  }
  if (same_run && old.relayed() != nullptr && session.direct() != nullptr) return true;
  // One socket cannot serve two runs, so the old run is over.
  if (!same_run && old.direct() != nullptr && session.direct() != nullptr &&
      old.direct()->address == session.direct()->address) {
    return true;
  }

  // Either the old link answers, or it soon dies and leaves the way free.
  Link& link = *old.channel.link();
  if (!session.challenged_at) {
    session.challenged_at = now_;
    link.challenge(now_);
  } else if (link.answered_since(*session.challenged_at)) {
    same_run ? end_session(session, "there is a link already") : refuse(session, Refusal::Twin);
  }
  return false;
}

bool Node::has_room_for(const PublicKey& peer) const {
  std::set<PublicKey> others{peer};
  for (const Session& session : sessions_) {
    if (session.is_linked() || (session.stage == Stage::Weighing && session.accept_sent)) {
      others.insert(session.peer());
    }
  }
  return others.size() < kMaxMembers;
}

void Node::refuse(Session& session, Refusal refusal) {
  session.stage = Stage::Refusing;
  tell(session, refusal);
  if (session.invite) fail_dial(*session.invite, explain(refusal));
}

void Node::admit(Session& session) {
  const PublicKey& peer = session.peer();
  session.stage = Stage::Linked;
  if (!realm_) realm_ = session.hello.realm;
  log(Severity::Debug, "linked to {} at {}", to_hex(ByteView(peer).first(4)),
      session.direct() != nullptr ? to_string(session.direct()->address) : "a relay");

  std::vector<PublicKey> others;
  others.reserve(links_.size());
  for (const auto& [other, link] : links_) others.push_back(other);
  links_[peer] = &session;
  events_.emplace_back(Linked{peer});

  Contact contact{peer, session.hello.whereabouts.addresses};
  if (const DirectPath* direct = session.direct()) {
    contact.addresses.insert(contact.addresses.begin(), direct->address);
    const std::optional<Address>& invited_at = session.hello.invited_at;
    if (invited_at && scope_of(invited_at->ip) == Scope::Internet) proven_address_ = invited_at;
  }
  Fellow& fellow = book_.learn(contact, now_);
  fellow.route = session.route();
  fellow.relay.reset();
  fellow.refusal_told.clear();

  introduce(session, others);
  for (Frame& message : std::exchange(session.early, {})) deliver(session, std::move(message));
}

}  // namespace undercroft::net
