// Standard input and output, and a way to use them from a loop that must never block on either.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/time.h"

namespace undercroft::os {

/// Waits for input, and returns at most `max_bytes` of it. Empty at its end.
std::string read_standard_input(std::size_t max_bytes);

/// Reads on a thread of its own, and buffers only one piece, so that a fast writer is slowed by its
/// pipe. A read cannot be called off, so nothing else may read standard input afterwards.
class StandardInput {
 public:
  /// `on_arrival` is called, on that thread, whenever there is a new piece to take.
  explicit StandardInput(std::function<void()> on_arrival);
  ~StandardInput();
  StandardInput(const StandardInput&) = delete;
  StandardInput& operator=(const StandardInput&) = delete;

  /// The next piece, if one has come. An empty one is the end of input.
  std::optional<std::string> take();

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;  ///< With the thread, which may outlive this object.
};

/// Writes until all is written or the stream blocks for `timeout_ms`, and returns the bytes
/// written. Nothing if the stream is closed. The next call's text must start with what is left.
std::optional<std::size_t> write_standard_output(std::string_view text, Millis timeout_ms);

}  // namespace undercroft::os
