#include "base/os/signals.h"

#include <array>
#include <atomic>
#include <csignal>

namespace undercroft::os {
namespace {

constexpr std::array kQuitSignals{SIGINT, SIGTERM, SIGHUP};

std::atomic<bool> signalled = false;

}  // namespace

void catch_quit_signals() {
  for (const int number : kQuitSignals) {
    std::signal(number, [](int) { signalled = true; });
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void stop_catching_quit_signals() {
  for (const int number : kQuitSignals) std::signal(number, SIG_DFL);
}

bool quit_requested() { return signalled; }

}  // namespace undercroft::os
