#include "app/window/input/menu_pad.h"

#include <algorithm>
#include <array>

namespace undercroft::window {
namespace {

/// These differ, so that a stick that trembles at one of them is pressed once.
constexpr float kPressLevel = 0.6F;
constexpr float kReleaseLevel = 0.4F;

constexpr float kFirstRepeatSeconds = 0.35F;
constexpr float kRepeatSeconds = 0.07F;

struct MenuButton {
  Input input;
  PadCommand command{};
  bool repeats = false;
};

constexpr auto kMenuButtons = std::to_array<MenuButton>({
    {{Device::PadButton, SDL_CONTROLLER_BUTTON_DPAD_UP}, PadCommand::Up, true},
    {{Device::PadButton, SDL_CONTROLLER_BUTTON_DPAD_DOWN}, PadCommand::Down, true},
    {{Device::PadButton, SDL_CONTROLLER_BUTTON_DPAD_LEFT}, PadCommand::Left, true},
    {{Device::PadButton, SDL_CONTROLLER_BUTTON_DPAD_RIGHT}, PadCommand::Right, true},
    {{Device::PadAxisLow, SDL_CONTROLLER_AXIS_LEFTY}, PadCommand::Up, true},
    {{Device::PadAxisHigh, SDL_CONTROLLER_AXIS_LEFTY}, PadCommand::Down, true},
    {{Device::PadAxisLow, SDL_CONTROLLER_AXIS_LEFTX}, PadCommand::Left, true},
    {{Device::PadAxisHigh, SDL_CONTROLLER_AXIS_LEFTX}, PadCommand::Right, true},
    {{Device::PadButton, SDL_CONTROLLER_BUTTON_X}, PadCommand::Erase, true},
    {{Device::PadButton, SDL_CONTROLLER_BUTTON_LEFTSHOULDER}, PadCommand::Previous, true},
    {{Device::PadButton, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER}, PadCommand::Next, true},
    {{Device::PadButton, SDL_CONTROLLER_BUTTON_A}, PadCommand::Choose},
    {{Device::PadButton, SDL_CONTROLLER_BUTTON_B}, PadCommand::Back},
    {{Device::PadButton, SDL_CONTROLLER_BUTTON_Y}, PadCommand::Space},
    {{Device::PadButton, SDL_CONTROLLER_BUTTON_BACK}, PadCommand::Clear},
    {{Device::PadButton, SDL_CONTROLLER_BUTTON_START}, PadCommand::Enter},
    {{Device::PadAxisHigh, SDL_CONTROLLER_AXIS_TRIGGERLEFT}, PadCommand::Shift},
});

}  // namespace

std::optional<PadCommand> command_of(Input input) {
  const auto row = std::ranges::find(kMenuButtons, input, &MenuButton::input);
  return row == kMenuButtons.end() ? std::nullopt : std::optional(row->command);
}

std::optional<PadCommand> MenuPad::update(const Controls& controls, float seconds, bool page_open) {
  std::optional<std::size_t> pressed;
  for (std::size_t row = 0; row < kMenuButtons.size(); ++row) {
    const Input input = kMenuButtons[row].input;
    const float level = controls.level(input);
    if (level >= kPressLevel && down_.insert(input).second) pressed = row;
    if (level < kReleaseLevel) down_.erase(input);
  }
  if (!page_open || (repeating_ && !down_.contains(kMenuButtons[*repeating_].input))) {
    repeating_.reset();
  }
  if (pressed && page_open) {
    repeating_ = kMenuButtons[*pressed].repeats ? pressed : std::nullopt;
    seconds_to_repeat_ = kFirstRepeatSeconds;
    return kMenuButtons[*pressed].command;
  }
  seconds_to_repeat_ -= seconds;
  if (!repeating_ || seconds_to_repeat_ > 0) return std::nullopt;
  seconds_to_repeat_ = kRepeatSeconds;
  return kMenuButtons[*repeating_].command;
}

}  // namespace undercroft::window
