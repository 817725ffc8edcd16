// What process.h does alike on every system.
#include "base/os/process.h"

#include "base/os/clock.h"

namespace undercroft::os {

Process::~Process() {
  if (id_ == 0) return;
  kill();
  while (!wait(1000)) {
  }
}

std::optional<std::string> Process::read_line(Millis timeout_ms) {
  const Millis deadline = monotonic_ms() + timeout_ms;
  while (true) {
    if (const std::size_t end = output_.find('\n'); end != std::string::npos) {
      std::string line = output_.substr(0, end);
      output_.erase(0, end + 1);
      return line;
    }
    if (!output_pipe_.is_open() || !read_pipes(deadline - monotonic_ms())) return std::nullopt;
  }
}

std::optional<int> Process::wait(Millis timeout_ms) {
  const Millis deadline = monotonic_ms() + timeout_ms;
  while (!status_) {
    status_ = collect_status();
    if (status_) {
      while (read_pipes(0)) {
      }
    } else if (monotonic_ms() >= deadline) {
      break;
    } else {
      read_pipes(2);
    }
  }
  return status_;
}

const std::string& Process::errors() {
  while (read_pipes(0)) {
  }
  return errors_;
}

}  // namespace undercroft::os
