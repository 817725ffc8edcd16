// The keys that ImGui sees. A gamepad is passed on as keys too, since ImGui's versions treat keys
// alike and gamepads differently.
#pragma once

#include <imgui.h>

#include <map>
#include <optional>

#include "app/window/device/sdl.h"
#include "app/window/input/menu_pad.h"

namespace undercroft::window::ui {

/// Whether it chooses a widget, scrolls, or moves the focus. Tab is left out: it closes the
/// belongings, and the arrows do its work.
bool works_a_page(Input input);

class MenuKeys {
 public:
  /// `typing` says whether a text field is active.
  void handle(const SDL_KeyboardEvent& event, bool typing);
  /// Call before each of ImGui's frames, after that frame's events.
  void begin_frame(std::optional<PadCommand> command, bool typing);

  /// Escape, or a gamepad's B. ImGui is not told: it would drop the focus and undo what was typed.
  [[nodiscard]] bool back_pressed() const { return back_pressed_; }

 private:
  std::map<SDL_Scancode, ImGuiKey> held_;
  std::optional<ImGuiKey> held_by_pad_;
  bool escape_pending_ = false;
  bool back_pressed_ = false;
};

}  // namespace undercroft::window::ui
