// What a gamepad asks of a page. These buttons are fixed, so no binding can lock anyone out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>

#include "app/window/input/controls.h"

namespace undercroft::window {

enum class PadCommand : std::uint8_t {
  Up,
  Down,
  Left,
  Right,
  Choose,    ///< A
  Back,      ///< B
  Erase,     ///< X
  Space,     ///< Y
  Previous,  ///< LB
  Next,      ///< RB
  Shift,     ///< LT
  Clear,     ///< Back
  Enter,     ///< Start
};

std::optional<PadCommand> command_of(Input input);

class MenuPad {
 public:
  /// Call once a frame. A held direction repeats. What was pressed while no page was open gives no
  /// command, even if it is still held.
  std::optional<PadCommand> update(const Controls& controls, float seconds, bool page_open);

 private:
  std::set<Input> down_;
  std::optional<std::size_t> repeating_;  ///< A row of the table of buttons.
  float seconds_to_repeat_ = 0;
};

}  // namespace undercroft::window
