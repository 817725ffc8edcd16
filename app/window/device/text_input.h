// The system's text input: its input method, and its own on-screen keyboard where it has one.
#pragma once

#include <cstdint>
#include <string>

#include "app/window/device/sdl.h"

namespace undercroft::window {

class TextInput {
 public:
  enum class State : std::uint8_t {
    Off,       ///< An input method leaves the keys alone.
    Expected,  ///< Typed letters are queued, but no keyboard is shown.
    On,
  };

  /// SDL begins with text input on, and this turns it off.
  TextInput();

  /// True on a Steam Deck.
  static bool has_screen_keyboard();

  /// An input method lists its candidates beside `cursor`, which is in points.
  void set(State state, const SDL_Rect& cursor);
  /// Frees the text that an SDL_TEXTEDITING_EXT holds.
  void handle(const SDL_Event& event);

  /// What is being composed with an input method, and has not been typed yet.
  [[nodiscard]] const std::string& composition() const { return composition_; }

 private:
  State state_ = State::Off;
  SDL_Rect cursor_{};
  std::string composition_;
};

}  // namespace undercroft::window
