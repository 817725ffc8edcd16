// Text that the test has copied on a virtual display, as a chat program would.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "app/window/device/sdl.h"
#include "tests/window/posix/desktop.h"

namespace undercroft::test {

class Clipboard {
 public:
  Clipboard(const Desktop& desktop, const std::string& text) {
    desktop.apply_environment();
    video_.emplace(SDL_INIT_VIDEO);
    if (SDL_SetClipboardText(text.c_str()) != 0) throw std::runtime_error(SDL_GetError());
  }

  /// Under X, whoever copied the text must hand it to each program that pastes it.
  static bool serves_until(const std::function<bool()>& condition) {
    return eventually([&] {
      SDL_PumpEvents();
      return condition();
    });
  }

 private:
  std::optional<window::Subsystem> video_;
};

}  // namespace undercroft::test
