// The line protocol itself, with no stream, thread or clock: bytes and the game's events go in, and
// bytes come out. docs/line-protocol.md describes the lines.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/line/request.h"
#include "app/line/sent_view.h"
#include "net/mesh.h"

namespace undercroft::line {

/// With this many commands waiting, a session asks for no more input.
inline constexpr std::size_t kMaxWaitingCommands = 1024;
/// With this much output unread, it starts no command, and counts chat and notes without keeping
/// them.
inline constexpr std::size_t kMaxUnreadBytes = std::size_t{4} << 20;

/// What a session needs of a Peer, or of a simulated one. See replica/peer.h for each method.
class Game {
 public:
  virtual ~Game() = default;
  virtual Ticket act(const Action& action) = 0;
  virtual void stop() = 0;
  virtual Ticket rekey(const std::vector<PlayerId>& shut_out) = 0;
  virtual Result<void> call(const std::string& code) = 0;
  /// These two block until the game is in the new world. If they fail, it is in the old one.
  virtual Result<void> again(const std::string& seed) = 0;
  virtual Result<void> follow() = 0;
  virtual Snapshot snapshot() = 0;
  virtual net::Reachability reachability() = 0;
};

class Session {
 public:
  /// Begins the output with READY and what the player sees. A `headless` peer sees nothing.
  explicit Session(Game& game, bool headless = false);

  void handle_input(std::string_view bytes);
  /// The commands that came before it are carried out, and then the session wants to leave.
  void handle_end_of_input();
  /// Call once a tick, even with no events, since the view changes too.
  void handle_events(std::span<const Event> events);

  [[nodiscard]] bool wants_input() const;
  /// The next command is `quit`, or the input has ended. Leave the world, and call `close`.
  [[nodiscard]] bool wants_to_leave() const;
  /// Ends the session, even without `quit`. `last_events` may hold the running command's answer;
  /// the waiting ones fail, and `quit` answers with the `outcome` of leaving.
  void close(std::span<const Event> last_events, const Result<void>& outcome);

  /// What `consume_output` has not yet removed.
  [[nodiscard]] std::string_view output() const { return output_; }
  void consume_output(std::size_t bytes) { output_.erase(0, bytes); }

 private:
  void enqueue(Result<Request> request);
  void stop_travelling();
  void run_commands();
  /// The text after OK, or nothing while the game works on the command.
  std::optional<Result<std::string>> start(const Request& request);
  std::optional<Result<std::string>> start(const Action& action);
  /// The answer to `again` or `follow`, after the new world's first view.
  Result<std::string> finish_move(const Result<void>& moved);
  void write_view();
  void write_event(const Event& event);
  void finish_running(const event::Answer& answered);
  /// Answers the first of `commands_`, and removes it.
  void answer(const Result<std::string>& result);
  void write_text(std::string_view prefix, std::string_view text);

  Game& game_;
  bool headless_;
  RequestReader reader_;
  SentView sent_view_;
  std::deque<Result<Request>> commands_;
  std::optional<Ticket> running_;  ///< Of the first of `commands_`.
  bool input_ended_ = false;
  std::string output_;
  int lines_left_out_ = 0;
};

}  // namespace undercroft::line
