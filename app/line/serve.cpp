#include "app/line/serve.h"

#include <mutex>
#include <utility>

#include "app/line/session.h"
#include "base/log.h"
#include "base/os/signals.h"
#include "base/os/standard_streams.h"
#include "base/os/terminal.h"

namespace undercroft::line {
namespace {

/// How long one turn of the loop waits for a reader who is behind.
constexpr Millis kWriteWaitMs = 10;

class PeerGame final : public Game {
 public:
  PeerGame(std::unique_ptr<Peer> peer, const OpenWorld& open)
      : peer_(std::move(peer)), open_(open) {}

  Ticket act(const Action& action) override { return peer_->act(action); }
  void stop() override { peer_->stop(); }
  Ticket rekey(const std::vector<PlayerId>& shut_out) override { return peer_->rekey(shut_out); }
  Result<void> call(const std::string& code) override { return peer_->call(code); }
  Result<void> again(const std::string& seed) override { return move_to(peer_->again(seed)); }
  Result<void> follow() override { return move_to(peer_->follow()); }
  Snapshot snapshot() override { return peer_->snapshot(); }
  net::Reachability reachability() override {
    net::Reachability reachability = peer_->reachability();
    reachability.invite = printable_invite(reachability.invite);
    return reachability;
  }

  Peer& peer() { return *peer_; }
  /// Why play cannot go on, if it cannot.
  std::optional<Error> failure() { return stranded_ ? stranded_ : peer_->failure(); }
  /// Alone of these methods, it may be called from another thread.
  void interrupt() {
    const std::scoped_lock lock(replacing_);
    peer_->interrupt();
  }

 private:
  Result<void> move_to(const Result<NextWorld>& next) {
    if (!next) return fail(next);
    const HostOptions last{.world = peer_->snapshot().world};
    if (Result<void> left = peer_->leave(); !left) return left;
    Result<void> moved = replace_peer(*next);
    if (moved) return moved;
    const Result<void> back = replace_peer([&](PeerOptions options) {
      options.role.reset();
      return Peer::host(options, last);
    });
    if (!back) stranded_ = back.error();
    return moved;
  }

  Result<void> replace_peer(const NextWorld& next) {
    return open_(next).map([this](std::unique_ptr<Peer> opened) {
      const std::scoped_lock lock(replacing_);
      peer_ = std::move(opened);
    });
  }

  std::mutex replacing_;
  std::unique_ptr<Peer> peer_;
  const OpenWorld& open_;
  std::optional<Error> stranded_;  ///< Neither the next world nor the last could be opened.
};

/// False if nobody reads the output any more. It is then thrown away.
bool flush_output(Session& session) {
  const auto written = os::write_standard_output(session.output(), kWriteWaitMs);
  session.consume_output(written.value_or(session.output().size()));
  return written.has_value();
}

void log_notes(std::span<const Event> events) {
  for (const Event& event : events) {
    if (const auto* note = std::get_if<event::Note>(&event)) log(Severity::Info, "{}", note->text);
  }
}

void play(PeerGame& game, Session& session, bool headless) {
  os::StandardInput input([&game] { game.interrupt(); });
  while (!os::quit_requested() && !game.failure()) {
    const std::optional<std::string> piece = session.wants_input() ? input.take() : std::nullopt;
    if (piece) session.handle_input(*piece);
    const bool output_open = flush_output(session);
    if (!output_open || (piece && piece->empty())) session.handle_end_of_input();
    if (session.wants_to_leave()) return;
    const bool busy = piece || !session.output().empty();
    const std::vector<Event> events = game.peer().poll(busy ? 0 : kTickMs);
    if (headless) log_notes(events);
    session.handle_events(events);
  }
}

}  // namespace

std::string printable_invite(const std::string& invite) {
  return os::output_is_journal() ? invite.substr(invite.find('@') + 1) : invite;
}

Result<void> serve_standard_streams(std::unique_ptr<Peer> first, const OpenWorld& open,
                                    bool headless) {
  PeerGame game(std::move(first), open);
  Session session(game, headless);
  play(game, session, headless);

  Peer& peer = game.peer();
  const std::optional<std::string> warning = peer.parting_warning();
  Result<void> outcome = peer.leave();
  if (const std::optional<Error> failure = game.failure()) outcome = tl::unexpected(*failure);
  std::vector<Event> last_events = peer.poll(0);
  if (warning) last_events.emplace_back(event::Note{*warning});
  if (headless) log_notes(last_events);
  session.close(last_events, outcome);

  // Everything is stored by now, so a reader who stalls holds up nothing but the exit.
  while (flush_output(session) && !session.output().empty() && !os::quit_requested()) {
  }
  return outcome;
}

}  // namespace undercroft::line
