#include "app/window/input/bindings.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/window/device/sdl.h"
#include "base/text.h"

namespace undercroft::window {
namespace {

constexpr std::string_view kKeyPrefix = "key ";
constexpr std::string_view kMousePrefix = "mouse ";
constexpr std::string_view kPadPrefix = "pad ";

// In the order of SDL's codes.
constexpr auto kMouseLabels =
    std::to_array<std::string_view>({"Left click", "Middle click", "Right click"});
constexpr auto kButtonLabels =
    std::to_array<std::string_view>({"A", "B", "X", "Y", "Back", "Guide", "Start", "L3", "R3", "LB",
                                     "RB", "D-pad ↑", "D-pad ↓", "D-pad ←", "D-pad →"});
constexpr auto kAxisLabels = std::to_array<std::array<std::string_view, 2>>({
    {"Left stick ←", "Left stick →"},
    {"Left stick ↑", "Left stick ↓"},
    {"Right stick ←", "Right stick →"},
    {"Right stick ↑", "Right stick ↓"},
    {"LT", "LT"},
    {"RT", "RT"},
});

std::optional<Input> pad_input_named(const std::string& name) {
  if (name.starts_with('+') || name.starts_with('-')) {
    const int axis = SDL_GameControllerGetAxisFromString(name.c_str() + 1);
    if (axis == SDL_CONTROLLER_AXIS_INVALID) return std::nullopt;
    return Input{name[0] == '+' ? Device::PadAxisHigh : Device::PadAxisLow, axis};
  }
  const int button = SDL_GameControllerGetButtonFromString(name.c_str());
  if (button == SDL_CONTROLLER_BUTTON_INVALID) return std::nullopt;
  return Input{Device::PadButton, button};
}

/// SDL has no name for some keys, such as the one beside the left Shift of an ISO keyboard.
std::string key_name(SDL_Scancode key) {
  const char* const name = SDL_GetScancodeName(key);
  if (SDL_GetScancodeFromName(name) == key) return name;
  return fmt::format("{}{}", kKeyPrefix, static_cast<int>(key));
}

std::string key_label(SDL_Scancode key) {
  if (key == SDL_SCANCODE_RETURN) return "Enter";
  if (key == SDL_SCANCODE_ESCAPE) return "Esc";
  const std::string on_layout = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
  return on_layout.empty() ? key_name(key) : on_layout;
}

}  // namespace

std::string name_of(Input input) {
  if (input.device == Device::Key) return key_name(static_cast<SDL_Scancode>(input.code));
  if (input.device == Device::Mouse) return fmt::format("{}{}", kMousePrefix, input.code);
  if (input.device == Device::PadButton) {
    const auto button = static_cast<SDL_GameControllerButton>(input.code);
    return fmt::format("{}{}", kPadPrefix, SDL_GameControllerGetStringForButton(button));
  }
  const auto axis = static_cast<SDL_GameControllerAxis>(input.code);
  return fmt::format("{}{}{}", kPadPrefix, input.device == Device::PadAxisHigh ? '+' : '-',
                     SDL_GameControllerGetStringForAxis(axis));
}

std::optional<Input> input_named(std::string_view name) {
  const std::string folded = fold_text(name);
  if (folded.starts_with(kPadPrefix)) return pad_input_named(folded.substr(kPadPrefix.size()));
  if (folded.starts_with(kMousePrefix)) {
    const auto button = parse_number<std::uint8_t>(folded.substr(kMousePrefix.size()));
    if (!button || *button == 0) return std::nullopt;
    return Input{Device::Mouse, *button};
  }
  if (folded.starts_with(kKeyPrefix)) {
    const int code = parse_number<int>(folded.substr(kKeyPrefix.size())).value_or(0);
    if (code < SDL_SCANCODE_A || code >= SDL_NUM_SCANCODES) return std::nullopt;
    return Input{Device::Key, code};
  }
  // SDL knows only one name of each: the first on Linux, and the second on Windows.
  if (folded == "left gui" || folded == "left windows")
    return Input{Device::Key, SDL_SCANCODE_LGUI};
  if (folded == "right gui" || folded == "right windows")
    return Input{Device::Key, SDL_SCANCODE_RGUI};
  const SDL_Scancode key = SDL_GetScancodeFromName(folded.c_str());
  if (key == SDL_SCANCODE_UNKNOWN) return std::nullopt;
  return Input{Device::Key, key};
}

std::string label_of(Input input) {
  const auto code = static_cast<std::size_t>(input.code);
  switch (input.device) {
    case Device::Key:
      return key_label(static_cast<SDL_Scancode>(input.code));
    case Device::Mouse:
      return code <= kMouseLabels.size() ? std::string(kMouseLabels[code - 1]) : name_of(input);
    case Device::PadButton:
      return code < kButtonLabels.size() ? std::string(kButtonLabels[code]) : name_of(input);
    default:
      return std::string(kAxisLabels[code][input.device == Device::PadAxisHigh ? 1 : 0]);
  }
}

Bindings::Bindings() {
  for (std::size_t control = 0; control < kControls.size(); ++control) {
    for (std::size_t slot = 0; slot < kSlots; ++slot) {
      slots_[control][slot] = input_named(kControls[control].defaults[slot]);
    }
  }
}

Bindings::Slots Bindings::in_effect(Control control) const {
  Slots slots = (*this)[control];
  if (slots[kPadSlot] || (control != Control::Shout && control != Control::Say)) return slots;
  const std::optional<Input> button = input_named(traits(control).defaults[kPadSlot]);
  const auto holds_it = [&](const Slots& other) { return std::ranges::count(other, button) > 0; };
  if (std::ranges::none_of(slots_, holds_it)) slots[kPadSlot] = button;
  return slots;
}

void Bindings::bind(Control control, std::size_t slot, std::optional<Input> input) {
  const Occasion mine = traits(control).occasion;
  for (std::size_t other = 0; other < kControls.size(); ++other) {
    const Occasion theirs = kControls[other].occasion;
    if (mine != theirs && mine != Occasion::Always && theirs != Occasion::Always) continue;
    for (std::optional<Input>& bound : slots_[other]) {
      if (bound == input) bound.reset();
    }
  }
  slots_[static_cast<std::size_t>(control)][slot] = input;
}

}  // namespace undercroft::window
