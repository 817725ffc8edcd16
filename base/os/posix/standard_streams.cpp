#include "base/os/standard_streams.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>

namespace undercroft::os {
namespace {

/// True also when the stream is broken, so that the call that follows finds that out.
bool is_ready(int stream, short event, Millis timeout_ms) {
  pollfd watched{stream, event, 0};
  return poll(&watched, 1, static_cast<int>(timeout_ms)) > 0;
}

bool may_retry() { return errno == EINTR || errno == EAGAIN; }

}  // namespace

std::string read_standard_input(std::size_t max_bytes) {
  std::string piece(max_bytes, '\0');
  ssize_t size = 0;
  // The stream may have been made non-blocking by another program that shares it.
  while ((size = read(STDIN_FILENO, piece.data(), piece.size())) < 0 && may_retry()) {
    is_ready(STDIN_FILENO, POLLIN, -1);
  }
  piece.resize(std::max<ssize_t>(size, 0));
  return piece;
}

std::optional<std::size_t> write_standard_output(std::string_view text, Millis timeout_ms) {
  std::size_t written = 0;
  while (written < text.size() && is_ready(STDOUT_FILENO, POLLOUT, timeout_ms)) {
    // A pipe that is ready takes this much without blocking. Making the stream non-blocking would
    // change it for the shell that shares it, too.
    const std::string_view piece = text.substr(written, PIPE_BUF);
    const ssize_t size = write(STDOUT_FILENO, piece.data(), piece.size());
    if (size < 0 && !may_retry()) return std::nullopt;
    written += std::max<ssize_t>(size, 0);
  }
  return written;
}

}  // namespace undercroft::os
