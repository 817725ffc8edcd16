// An example player that knows the game only through the line protocol: lines in, lines out, with
// the time passed in. It first asks for the `rules`. Each round is then one order and one `status`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tools/bot/tactics.h"

namespace undercroft::bot {

class Bot {
 public:
  /// It stops going down once it has arrived on `last_level`, or has won.
  Bot(PlayStyle style, int last_level) : style_(style), last_level_(last_level) {}

  /// One line from the game, without its line end.
  void handle_line(std::string_view line, Millis now);
  /// What to send now, with line ends. Mostly nothing.
  std::string poll_commands(Millis now);

  /// The latest answer to `status`.
  [[nodiscard]] const std::optional<Status>& status() const { return status_; }

 private:
  void handle_status(Status status);

  PlayStyle style_;
  int last_level_;
  std::optional<Rules> rules_;
  KnownMap map_;
  Memory memory_;
  std::optional<Status> status_;
  bool status_is_fresh_ = false;

  Order order_;
  int answers_due_ = 0;
  Millis ask_at_ = 0;
  std::optional<Millis> stop_at_;
};

}  // namespace undercroft::bot
