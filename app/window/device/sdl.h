// RAII owners for SDL's handles and subsystems.
#pragma once

// On Windows, SDL would otherwise rename `main`.
#ifndef SDL_MAIN_HANDLED
#define SDL_MAIN_HANDLED
#endif
#include <SDL.h>

#include <cstdint>
#include <memory>

namespace undercroft::window {

struct SdlCloser {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
  void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
  void operator()(SDL_GameController* pad) const { SDL_GameControllerClose(pad); }
  void operator()(char* text) const { SDL_free(text); }
};

template <typename T>
using Owned = std::unique_ptr<T, SdlCloser>;

/// Keeps one of SDL's subsystems running.
class Subsystem {
 public:
  explicit Subsystem(std::uint32_t flag) : flag_(flag) {
    // The program has handlers of its own, which let the peer leave cleanly.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // An input method shows its own list of candidates, and reports a composition of any length.
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetMainReady();
    running_ = SDL_InitSubSystem(flag) == 0;
  }
  ~Subsystem() {
    if (running_) SDL_QuitSubSystem(flag_);
  }
  Subsystem(const Subsystem&) = delete;
  Subsystem& operator=(const Subsystem&) = delete;

  [[nodiscard]] bool running() const { return running_; }

 private:
  std::uint32_t flag_;
  bool running_ = false;
};

}  // namespace undercroft::window
