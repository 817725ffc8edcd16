// How text gets into a field: from the system's text input, or else from our on-screen keyboard,
// which opens when a gamepad activates a field and the system has no keyboard to show.
#pragma once

#include <imgui.h>

#include <cstddef>
#include <optional>
#include <string>

#include "app/window/device/text_input.h"
#include "app/window/ui/screen_keyboard.h"

namespace undercroft::window::ui {

class TextEntry {
 public:
  void handle(const SDL_Event& event);
  /// Returns `command`, unless a field or the on-screen keyboard has used it.
  std::optional<PadCommand> begin_frame(std::optional<PadCommand> command, bool pad_in_use);
  /// Lays out a field. True when Enter is pressed in it.
  bool field(const char* hint, std::string& text, std::size_t max_characters);
  /// Draws what lies over the page, and turns the system's text input on or off.
  void end_frame(float pixels_per_point);

  /// A field is about to become active, so what is typed from now on is kept for it.
  void expect_typing();
  /// Whether a field was being edited when it was last laid out.
  [[nodiscard]] bool typing() const { return active_ || keyboard_; }
  /// In this frame, a gamepad's B ends typing by the system's text input.
  [[nodiscard]] bool leaving_field() const { return leaving_field_; }
  [[nodiscard]] bool pad_in_use() const { return pad_in_use_; }

 private:
  struct OpenKeyboard {
    ScreenKeyboard keys;
    ImGuiID field = 0;
    float field_y = 0;
    ScreenKeyboard::Request request = ScreenKeyboard::Request::None;
    bool field_shown = true;  ///< In this frame.
  };

  bool take_from_keyboard(std::string& text);
  void draw_composition() const;

  TextInput system_;
  std::optional<OpenKeyboard> keyboard_;
  ImVec2 cursor_;
  int expecting_frames_ = 0;
  bool active_ = false;
  bool leaving_field_ = false;
  bool pad_in_use_ = false;
};

}  // namespace undercroft::window::ui
