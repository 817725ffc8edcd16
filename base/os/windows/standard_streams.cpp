#include "base/os/standard_streams.h"

#include <array>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "base/os/terminal.h"
#include "base/os/windows/win32.h"

namespace undercroft::os {
namespace {

/// Under Wine, a read that is still waiting when the program exits takes the shell's next line. So
/// none starts until a key is down.
void wait_for_a_key(HANDLE console) {
  INPUT_RECORD next{};
  DWORD count = 0;
  while (WaitForSingleObject(console, INFINITE) == WAIT_OBJECT_0 &&
         PeekConsoleInputW(console, &next, 1, &count) != FALSE && count > 0 &&
         (next.EventType != KEY_EVENT || next.Event.KeyEvent.bKeyDown == FALSE)) {
    ReadConsoleInputW(console, &next, 1, &count);
  }
}

/// A console gives text outside its code page only as UTF-16. Empty after Ctrl-Z or Ctrl-C.
std::string read_console_line() {
  constexpr wchar_t kCtrlZ = 0x1A;
  const HANDLE console = GetStdHandle(STD_INPUT_HANDLE);
  wait_for_a_key(console);
  std::wstring line;
  std::array<wchar_t, 4096> buffer{};
  DWORD size = 0;
  while (!line.ends_with(L'\n') &&
         ReadConsoleW(console, buffer.data(), buffer.size(), &size, nullptr) != FALSE && size > 0) {
    line.append(buffer.data(), size);
  }
  return line.starts_with(kCtrlZ) ? "" : to_utf8(line);
}

/// Windows cannot say whether a write would block, so a thread of its own makes the writes.
class OutputThread {
 public:
  OutputThread() { std::thread(&OutputThread::run, this).detach(); }

  /// Writes the start of `text`, or goes on with the piece that the last call left unfinished.
  /// Returns its size, or 0 if the time is up first. Nothing if the stream is closed.
  std::optional<std::size_t> write_piece(std::string_view text, Millis timeout_ms) {
    constexpr std::size_t kPieceBytes = 65536;
    std::unique_lock lock(mutex_);
    if (piece_.empty()) {
      piece_ = text.substr(0, kPieceBytes);
      state_ = State::Writing;
      changed_.notify_all();
    }
    const auto is_over = [this] { return state_ != State::Writing; };
    if (!changed_.wait_for(lock, std::chrono::milliseconds(timeout_ms), is_over)) return 0;
    const std::size_t size = std::exchange(piece_, {}).size();
    return state_ == State::Written ? std::optional(size) : std::nullopt;
  }

 private:
  enum class State : std::uint8_t { Writing, Written, Failed };

  void run() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [this] { return state_ == State::Writing; });
      lock.unlock();
      const bool written = write_all(GetStdHandle(STD_OUTPUT_HANDLE), piece_);
      lock.lock();
      state_ = written ? State::Written : State::Failed;
      changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::string piece_;
  State state_ = State::Written;
};

}  // namespace

std::string read_standard_input(std::size_t max_bytes) {
  if (input_is_terminal()) {
    static std::string unread;
    if (unread.empty()) unread = read_console_line();
    std::string piece = unread.substr(0, max_bytes);
    unread.erase(0, piece.size());
    return piece;
  }
  std::string piece(max_bytes, '\0');
  DWORD size = 0;
  // A pipe passes on a write of no bytes, which is not its end. That is an error instead.
  const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  while (ReadFile(input, piece.data(), piece.size(), &size, nullptr) != FALSE && size == 0 &&
         GetFileType(input) == FILE_TYPE_PIPE) {
  }
  piece.resize(size);
  return piece;
}

std::optional<std::size_t> write_standard_output(std::string_view text, Millis timeout_ms) {
  // Never destroyed, since its thread runs until the process ends.
  static auto* const output = new OutputThread;
  std::size_t written = 0;
  while (written < text.size()) {
    const std::optional<std::size_t> size = output->write_piece(text.substr(written), timeout_ms);
    if (!size) return std::nullopt;
    if (*size == 0) break;
    written += *size;
  }
  return written;
}

}  // namespace undercroft::os
