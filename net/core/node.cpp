#include "net/core/node.h"

#include <algorithm>
#include <utility>

#include "base/digest.h"
#include "base/log.h"

namespace undercroft::net {
namespace {

/// The dialling end knows the round trip, and gives up sooner.
constexpr Millis kLongestGreetingMs = 40'000;
constexpr std::size_t kMaxEarlyBytes = 2 * kMaxBulkBytes;

}  // namespace

Node::Node(Wire& wire, const Identity& identity, const WorldKey& key, std::optional<Realm> realm)
    : wire_(wire),
      identity_(identity),
      realm_(realm),
      run_(random_number()),
      order_{.key = key},
      secrets_(secrets_of(key)) {
  wire_.set_secrets(secrets_);
}

void Node::advance(const std::vector<WireEvent>& arrived, Millis now) {
  now_ = now;
  for (const WireEvent& event : arrived) {
    std::visit([this](const auto& one) { this->handle(one); }, event);
  }
  // Silence is judged after the arrivals: it may have been this peer that was not running.
  for (Session& session : sessions_) tick(session);
  for (Session& session : sessions_) weigh(session);
  search();
  check_rekeys();
  std::erase_if(sessions_, [](const Session& one) { return one.stage == Session::Stage::Ended; });
  if (book_.take_changed()) events_.emplace_back(ContactsChanged{});
}

Millis Node::due_at() const {
  if (!events_.empty()) return now_;
  Millis due = search_due_at();
  for (const Session& session : sessions_) {
    if (session.is_pending()) due = std::min(due, session.give_up_at);
    if (const Link* link = session.channel.link()) due = std::min(due, link->due_at());
  }
  return due;
}

std::vector<MeshEvent> Node::take_events() { return std::exchange(events_, {}); }

void Node::send(const PublicKey& peer, Channel channel, ByteView bytes, Millis now) {
  now_ = now;
  if (Session* session = link_to(peer)) send(*session, lane_of(channel), bytes);
}

void Node::drop(const PublicKey& peer, Millis now) {
  now_ = now;
  if (Session* session = link_to(peer)) end_session(*session, "it sent nonsense");
}

void Node::hang_up(Route route) {
  // Nobody is to be asked after those whom we leave.
  book_ = {};
  for (Session& session : sessions_) {
    if (session.route() == route) end_session(session, "we are leaving");
  }
}

std::vector<Member> Node::members() const {
  std::vector<Member> members;
  members.reserve(links_.size());
  for (const auto& [peer, session] : links_) {
    const Link& link = *session->channel.link();
    members.push_back({.key = peer,
                       .route = session->route(),
                       .round_trip_ms = link.round_trip_ms(),
                       .loss_percent = link.loss_percent(),
                       .reachable = session->hello.whereabouts.reachable});
  }
  return members;
}

void Node::handle(const ConnectionAccepted& accepted) {
  begin_session(DirectPath{accepted.connection, accepted.from}, Role::Responder,
                kLongestGreetingMs);
}

void Node::handle(const ConnectionClosed& closed) {
  if (Session* session = session_on(closed.connection)) end_session(*session, "it hung up");
}

void Node::handle(const FrameArrived& arrived) {
  if (Session* session = session_on(arrived.connection)) receive(*session, arrived.frame);
}

Session& Node::begin_session(const Path& path, Role role, Millis give_up_after_ms) {
  if (std::ranges::count_if(sessions_, &Session::is_pending) >= kMaxPendingHandshakes) {
    end_session(*std::ranges::find_if(sessions_, &Session::is_pending), "too many are waiting");
  }
  sessions_.push_back({.path = path,
                       .channel = {role, identity_, secrets_.handshake, now_},
                       .give_up_at = now_ + std::min(give_up_after_ms, kLongestGreetingMs),
                       .key = order_.key});
  transmit(sessions_.back());
  return sessions_.back();
}

void Node::end_session(Session& session, std::string_view why) {
  if (session.stage == Session::Stage::Ended) return;
  const bool was_linked = session.is_linked();
  session.stage = Session::Stage::Ended;
  log(Severity::Debug, "{} with {} ends: {}", was_linked ? "link" : "greeting",
      to_hex(ByteView(session.peer()).first(4)), why);

  if (const DirectPath* direct = session.direct()) {
    wire_.close(direct->connection);
  } else if (Session* hop = link_to(session.relayed()->relay)) {
    send_parcel(*hop,
                {session.relayed()->far_end, session.relayed()->circuit, Parcel::Step::Close});
  }
  if (!was_linked) {
    if (session.relayed() != nullptr && session.sought) ask_after(*session.sought);
    return;
  }

  links_.erase(session.peer());
  events_.emplace_back(Unlinked{session.peer()});
  if (session.direct() != nullptr) end_circuits_over(session.peer());
  if (Fellow* fellow = book_.find(session.peer())) {
    fellow->last_route = std::exchange(fellow->route, std::nullopt);
    fellow->seek_afresh(now_);
    ask_after(session.peer());
  }
}

Session* Node::session_on(ConnectionId connection) {
  const auto found = std::ranges::find_if(sessions_, [&](const Session& session) {
    return session.direct() != nullptr && session.direct()->connection == connection;
  });
  return found == sessions_.end() ? nullptr : &*found;
}

Session* Node::link_to(const PublicKey& peer) {
  const auto found = links_.find(peer);
  return found == links_.end() ? nullptr : found->second;
}

void Node::receive(Session& session, const Frame& frame) {
  if (session.stage == Session::Stage::Ended) return;
  const bool was_secure = session.channel.link() != nullptr;
  Result<std::optional<Bytes>> message = session.channel.receive(frame, now_);
  if (!message) return end_session(session, message.error().message);
  if (!was_secure && session.channel.link() != nullptr) greet(session);
  transmit(session);
  if (*message) deliver(session, {frame.lane, std::move(**message)});
}

void Node::deliver(Session& session, Frame message) {
  if (message.lane == Lane::Control) {
    const std::optional<ControlMessage> control = decode_control(message.bytes);
    if (!control) return end_session(session, "a control message is malformed");
    std::visit([&](const auto& one) { hear(session, one); }, *control);
  } else if (session.is_linked() && traits_of(message.lane).relayed) {
    hear_parcel(session, message);
  } else if (session.is_linked()) {
    const Channel channel = traits_of(message.lane).service;
    events_.emplace_back(Received{session.peer(), channel, std::move(message.bytes)});
  } else if (session.accept_sent && is_reliable(message.lane)) {
    session.early_bytes += sizeof message + message.bytes.size();
    session.early.push_back(std::move(message));
    if (session.early_bytes > kMaxEarlyBytes) end_session(session, "it sent too much too soon");
  }
}

void Node::send(Session& session, Lane lane, ByteView bytes) {
  session.channel.link()->send(lane, bytes, now_);
  transmit(session);
}

void Node::tell(Session& session, const ControlMessage& control) {
  send(session, Lane::Control, encode_control(control));
}

void Node::transmit(Session& session) {
  for (Frame& frame : session.channel.take_frames()) {
    if (const DirectPath* direct = session.direct()) {
      wire_.send(direct->connection, std::move(frame));
    } else if (auto& path = std::get<RelayedPath>(session.path);
               Session* hop = link_to(path.relay)) {
      const auto step = std::exchange(path.opened, true) ? Parcel::Step::Carry : Parcel::Step::Open;
      send_parcel(*hop, {path.far_end, path.circuit, step, false, std::move(frame)});
    }
  }
}

void Node::tick(Session& session) {
  if (session.is_pending() && now_ >= session.give_up_at) end_session(session, "it took too long");
  Link* link = session.channel.link();
  if (session.stage == Session::Stage::Ended || link == nullptr) return;
  link->tick(now_);
  if (link->is_dead(now_)) return end_session(session, "it fell silent");
  transmit(session);
}

}  // namespace undercroft::net
