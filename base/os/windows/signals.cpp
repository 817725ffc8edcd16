#include "base/os/signals.h"

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "base/os/windows/win32.h"

namespace undercroft::os {
namespace {

std::atomic<bool> catching = false;
std::atomic<bool> signalled = false;

/// When its console closes or the session ends, Windows ends the program as soon as the handler
/// returns. So the handler stays here until the program has left the world and exits by itself.
void quit_and_wait_for_exit() {
  signalled = true;
  Sleep(INFINITE);
}

BOOL WINAPI on_console_event(DWORD event) {
  if (!catching) return FALSE;
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) quit_and_wait_for_exit();
  signalled = true;
  return TRUE;
}

LRESULT CALLBACK on_window_message(HWND window, UINT message, WPARAM first, LPARAM second) {
  if (catching && message == WM_ENDSESSION && first != FALSE) quit_and_wait_for_exit();
  if (message != WM_CLOSE) return DefWindowProcW(window, message, first, second);
  // `taskkill` sends this.
  if (!catching) ExitProcess(CONTROL_C_EXIT);
  signalled = true;
  return 0;
}

/// A program that can open windows hears of a log-off only through a window. This one is hidden.
void watch_session(std::promise<void> watching) {
  const WNDCLASSW kind{.lpfnWndProc = on_window_message,
                       .hInstance = GetModuleHandleW(nullptr),
                       .lpszClassName = L"UndercroftSession"};
  RegisterClassW(&kind);
  CreateWindowExW(0, kind.lpszClassName, L"", 0, 0, 0, 0, 0, nullptr, nullptr, kind.hInstance,
                  nullptr);
  watching.set_value();
  for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}

}  // namespace

void catch_quit_signals() {
  catching = true;
  static std::once_flag once;
  std::call_once(once, [] {
    SetConsoleCtrlHandler(on_console_event, TRUE);
    std::promise<void> watching;
    const std::future<void> watched = watching.get_future();
    std::thread(watch_session, std::move(watching)).detach();
    watched.wait();
  });
}

void stop_catching_quit_signals() { catching = false; }

bool quit_requested() { return signalled; }

}  // namespace undercroft::os
