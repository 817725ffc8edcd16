// The fixture for a window in the test's own process. A virtual gamepad, a dropped file and an
// input method's events cannot be given to any other.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/window/device/sdl.h"
#include "replica/peer.h"
#include "tests/window/posix/page_log.h"
#include "tests/window/posix/real_windows.h"

namespace undercroft::test {

class OwnWindow : public Windows {
 protected:
  /// Runs the window while `script` runs on another thread, and then closes it. With no `peer` it
  /// starts at the menu. The player is "ada".
  void show(std::unique_ptr<Peer> peer, const std::function<void()>& script);
  /// Plays in a new world.
  void play(const std::function<void(Peer&)>& script);

  [[nodiscard]] PeerOptions options() const {
    return {.data = scratch / "ada", .port = 0, .bind = "127.0.0.1"};
  }
  [[nodiscard]] std::string whole_log() const;

  PageLog pages{[this] { return whole_log(); }};

 private:
  /// So that a virtual gamepad can be plugged in before the window opens, and outlive it.
  window::Subsystem gamepads_{SDL_INIT_GAMECONTROLLER};
};

}  // namespace undercroft::test
