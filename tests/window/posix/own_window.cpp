#include "tests/window/posix/own_window.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <exception>
#include <memory>
#include <string>
#include <thread>
#include <utility>

#include "app/window/window.h"
#include "base/files.h"

namespace undercroft::test {
namespace {

/// The log reads this once, at its first line, which any test may write.
[[maybe_unused]] const int kDebugLinesOn = setenv("SPDLOG_LEVEL", "debug", 1);

class LogToFile {
 public:
  explicit LogToFile(const std::string& path) {
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600);
    dup2(file, STDERR_FILENO);
    close(file);
  }
  ~LogToFile() {
    dup2(terminal_, STDERR_FILENO);
    close(terminal_);
  }
  LogToFile(const LogToFile&) = delete;
  LogToFile& operator=(const LogToFile&) = delete;

 private:
  int terminal_ = dup(STDERR_FILENO);
};

}  // namespace

std::string OwnWindow::whole_log() const {
  return std::string(as_text(read_file(scratch / "log", 1 << 20).value_or(Bytes{})));
}

void OwnWindow::show(std::unique_ptr<Peer> peer, const std::function<void()>& script) {
  desktop->apply_environment();
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  data_of("ada");
  const LogToFile logging(scratch / "log");
  const std::jthread player([&] {
    try {
      if (PageLog([this] { return whole_log(); }).logs("the window is open")) script();
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
    SDL_Event quit{.type = SDL_QUIT};
    SDL_PushEvent(&quit);
  });
  EXPECT_TRUE(window::play(options(), std::move(peer)));
  EXPECT_FALSE(HasFailure()) << whole_log();
}

void OwnWindow::play(const std::function<void(Peer&)>& script) {
  std::unique_ptr<Peer> owned = Peer::host(options(), {.seed = 42, .peaceful = true}).value();
  Peer& peer = *owned;
  show(std::move(owned), [&] { script(peer); });
}

}  // namespace undercroft::test
