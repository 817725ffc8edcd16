// SDL's events, turned into the state of each control. Gamepads may come and go at any time.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/window/device/sdl.h"
#include "app/window/input/bindings.h"
#include "app/window/input/stick.h"

namespace undercroft::window {

class Controls {
 public:
  /// Follows later changes to `bindings`.
  explicit Controls(const Bindings& bindings) : bindings_(bindings) {}

  /// Forgets the last frame's presses and mouse movement.
  void begin_frame();
  void handle(const SDL_Event& event);

  [[nodiscard]] AxisInput axes() const;
  [[nodiscard]] bool held(Control control) const;
  /// It went down in this frame.
  [[nodiscard]] bool pressed(Control control) const;
  [[nodiscard]] bool pressed(Input input) const;
  /// The menu's control went down. So that no binding locks anyone out, Escape always counts, and
  /// so does Start while the control has no button on the gamepad.
  [[nodiscard]] bool menu_pressed() const;
  /// Whatever went down in this frame, bound or not.
  [[nodiscard]] const std::vector<Input>& presses() const { return presses_; }
  /// From 0 to 1.
  [[nodiscard]] float level(Input input) const;

  /// What to tell the player to press, on the device that they touched last.
  [[nodiscard]] std::string label(Control control) const;
  /// The same with the second choice too: "Left click or Space".
  [[nodiscard]] std::string labels(Control control) const;
  [[nodiscard]] bool pad_in_use() const { return pad_in_use_; }
  [[nodiscard]] std::size_t pads() const { return pads_.size(); }
  /// `strength` is from 0 to 1.
  void rumble(float strength);

 private:
  void set(Input input, float level);
  void unplug(SDL_JoystickID id);
  [[nodiscard]] float level(Control control) const;
  [[nodiscard]] Stick stick(Control left, Control right, Control up, Control down) const;

  const Bindings& bindings_;
  Subsystem gamepads_{SDL_INIT_GAMECONTROLLER};
  std::map<SDL_JoystickID, Owned<SDL_GameController>> pads_;
  std::map<Input, float> levels_;
  std::vector<Input> presses_;
  Stick mouse_;
  bool pad_in_use_ = false;
};

}  // namespace undercroft::window
