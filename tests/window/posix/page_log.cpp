#include "tests/window/posix/page_log.h"

#include <stdexcept>

#include "tests/support/program.h"

namespace undercroft::test {

bool PageLog::logs(const std::string& text) {
  return eventually([&] {
    const std::size_t at = whole_log_().find(text, read_);
    if (at != std::string::npos) read_ = at + text.size();
    return at != std::string::npos;
  });
}

bool PageLog::focus_moves() {
  if (!logs("focus: ")) return false;
  const std::size_t start = read_;
  if (!logs("\n")) return false;
  focus_ = whole_log_().substr(start, read_ - 1 - start);
  return true;
}

bool PageLog::opens(const std::string& page) { return logs("page: " + page) && focus_moves(); }

void PageLog::step_to(const std::string& name, const std::function<void()>& step) {
  constexpr int kLongestPage = 40;
  for (int steps = 0; !focus_.starts_with(name); ++steps) {
    step();
    if (steps == kLongestPage || !focus_moves()) {
      throw std::runtime_error("cannot reach " + name + ": " + whole_log_());
    }
  }
}

}  // namespace undercroft::test
