#include "base/os/terminal.h"

#include <cstdio>

#include "base/os/signals.h"
#include "base/os/standard_streams.h"
#include "base/text.h"

namespace undercroft::os {
namespace {

constexpr std::size_t kMaxLineBytes = 4096;

/// Without its line feed. It reads no further. Nothing at the end of input.
std::optional<std::string> next_line(std::size_t max_bytes) {
  std::string line;
  while (line.size() < max_bytes) {
    const std::string byte = read_standard_input(1);
    if (byte.empty() && line.empty()) return std::nullopt;
    if (byte.empty() || byte == "\n") break;
    line += byte;
  }
  return line;
}

}  // namespace

std::optional<std::string> read_input_line(const char* prompt) {
  if (input_is_terminal()) std::fputs(prompt, stderr);
  for (std::size_t used = 0; used < kMaxLineBytes;) {
    std::optional<std::string> line = next_line(kMaxLineBytes - used);
    if (!line || !clean_text(*line).empty()) return line;
    used += line->size() + 1;
  }
  return std::nullopt;
}

std::optional<std::string> ask_at_terminal(const char* question) {
  if (!input_is_terminal()) return std::nullopt;
  stop_catching_quit_signals();
  std::fputs(question, stderr);
  return next_line(kMaxLineBytes);
}

}  // namespace undercroft::os
