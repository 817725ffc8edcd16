#include "base/os/process.h"

#include <algorithm>
#include <array>
#include <mutex>

#include "base/os/clock.h"
#include "base/os/windows/win32.h"
#include "base/os/windows_quoting.h"

namespace undercroft::os {
namespace {

/// False if nothing was there, and the pipe is still open.
bool read_into(Descriptor& pipe, std::string& text) {
  if (!pipe.is_open()) return false;
  DWORD size = 0;
  if (PeekNamedPipe(handle_of(pipe), nullptr, 0, nullptr, &size, nullptr) == FALSE) {
    pipe = Descriptor();
    return true;
  }
  if (size == 0) return false;
  std::string piece(size, '\0');
  ReadFile(handle_of(pipe), piece.data(), size, &size, nullptr);
  text.append(piece, 0, size);
  return true;
}

BOOL CALLBACK close_if_of_process(HWND window, LPARAM process) {
  DWORD owner = 0;
  GetWindowThreadProcessId(window, &owner);
  if (owner == process) PostMessageW(window, WM_CLOSE, 0, 0);
  return TRUE;
}

}  // namespace

Result<std::unique_ptr<Process>> Process::start(const std::vector<std::string>& command) {
  // A child inherits every handle that is inheritable when it starts.
  static std::mutex starting;
  const std::scoped_lock lock(starting);
  std::unique_ptr<Process> process(new Process);
  const std::array parent_ends{&process->input_pipe_, &process->output_pipe_,
                               &process->error_pipe_};
  std::array<Descriptor, 3> child_ends;
  for (int stream = 0; stream < 3; ++stream) {
    constexpr DWORD kPipeBytes = 65536;
    std::array<HANDLE, 2> ends{};
    if (CreatePipe(&ends.front(), &ends.back(), nullptr, kPipeBytes) == FALSE) {
      return fail("cannot run {}: {}", command[0], last_error().message());
    }
    child_ends[stream] = own(ends[stream == 0 ? 0 : 1]);
    *parent_ends[stream] = own(ends[stream == 0 ? 1 : 0]);
    SetHandleInformation(handle_of(child_ends[stream]), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  std::wstring line;
  for (const std::string& word : command) line += to_utf16(quoted_for_windows(word) + " ");
  STARTUPINFOW startup{.cb = sizeof startup,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = handle_of(child_ends[0]),
                       .hStdOutput = handle_of(child_ends[1]),
                       .hStdError = handle_of(child_ends[2])};
  PROCESS_INFORMATION started{};
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                     &started) == FALSE) {
    return fail("cannot run {}: {}", command[0], last_error().message());
  }
  CloseHandle(started.hThread);
  process->handle_ = own(started.hProcess);
  process->id_ = static_cast<int>(started.dwProcessId);
  return process;
}

bool Process::write(std::string_view text) const {
  return input_pipe_.is_open() && write_all(handle_of(input_pipe_), text);
}

// Such pipes cannot be waited on.
bool Process::read_pipes(Millis timeout_ms) {
  const Millis deadline = monotonic_ms() + timeout_ms;
  while (true) {
    const bool got_output = read_into(output_pipe_, output_);
    if (read_into(error_pipe_, errors_) || got_output) return true;
    if (monotonic_ms() >= deadline) return false;
    Sleep(2);
  }
}

std::optional<int> Process::collect_status() const {
  DWORD status = 0;
  if (WaitForSingleObject(handle_of(handle_), 0) != WAIT_OBJECT_0) return std::nullopt;
  GetExitCodeProcess(handle_of(handle_), &status);
  return static_cast<int>(status);
}

void Process::terminate() const { EnumWindows(close_if_of_process, id_); }

void Process::kill() const { TerminateProcess(handle_of(handle_), 128 + 9); }

}  // namespace undercroft::os
