#include "tools/bot/bot.h"

#include <utility>

namespace undercroft::bot {
namespace {

constexpr Millis kPauseMs = 200;
constexpr Millis kIgnoreMs = 1500;
/// A `goto` that takes longer is stopped, so that the bot can choose again.
constexpr Millis kLongestWalkMs = 2000;

auto count_keys_on_ground(const Status& status, const Rules& rules) {
  return std::ranges::count_if(status.items, [&](const Item& item) {
    return rules.of(item.kind).use == ItemUse::Key && item.holder.empty();
  });
}

}  // namespace

void Bot::handle_line(std::string_view line, Millis now) {
  if (line.starts_with("OK {")) {
    --answers_due_;
    if (!rules_) {
      rules_ = parse_rules_answer(line.substr(3));
    } else if (std::optional<Status> status = parse_status(line.substr(3), *rules_)) {
      handle_status(std::move(*status));
    }
  } else if (line == "OK") {
    --answers_due_;
  } else if (line.starts_with("ERR ")) {
    --answers_due_;
    memory_.ignored_until[order_.subject] = now + kIgnoreMs;
    if (order_.locked_door) memory_.stuck_doors.set(*order_.locked_door);
    // An order that fails at once, again and again, must not keep the game busy.
    ask_at_ = now + kTickMs;
  } else {
    map_.read(line);
  }
}

void Bot::handle_status(Status status) {
  const bool doors_may_open =
      !status_ || status_->me.at.level != status.me.at.level ||
      count_keys_on_ground(*status_, *rules_) != count_keys_on_ground(status, *rules_);
  if (doors_may_open) memory_.stuck_doors = {};
  status_ = std::move(status);
  status_is_fresh_ = true;
}

std::string Bot::poll_commands(Millis now) {
  if (answers_due_ > 0) {
    if (!stop_at_ || now < *stop_at_) return "";
    stop_at_.reset();
    ++answers_due_;
    return "stop\n";
  }
  stop_at_.reset();
  if (now < ask_at_) return "";
  if (!std::exchange(status_is_fresh_, false)) {
    answers_due_ = 1;
    return rules_ ? "status\n" : "rules\n";
  }

  order_ = choose_order(style_, last_level_, *rules_, *status_, map_.here(), memory_, now);
  if (order_.command.empty()) {
    ask_at_ = now + kPauseMs;
    return "";
  }
  if (order_.command.starts_with("goto")) stop_at_ = now + kLongestWalkMs;
  answers_due_ = 2;
  return order_.command + "\nstatus\n";
}

}  // namespace undercroft::bot
