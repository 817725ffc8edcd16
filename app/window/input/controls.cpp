#include "app/window/input/controls.h"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace undercroft::window {
namespace {

/// Worn sticks rest this far from their centre.
constexpr float kDeadZone = 0.2F;
/// An axis pushed this far counts as a button held down.
constexpr float kHeldLevel = 0.5F;
constexpr int kRumbleMs = 150;

}  // namespace

void Controls::begin_frame() {
  presses_.clear();
  mouse_ = {};
}

void Controls::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      set({Device::Key, event.key.keysym.scancode}, event.key.state);
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      set({Device::Mouse, event.button.button}, event.button.state);
      break;
    case SDL_MOUSEMOTION:
      mouse_.x += event.motion.xrel;
      mouse_.y += event.motion.yrel;
      break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      set({Device::PadButton, event.cbutton.button}, event.cbutton.state);
      break;
    case SDL_CONTROLLERAXISMOTION: {
      const float value = static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX;
      set({Device::PadAxisLow, event.caxis.axis}, std::clamp(-value, 0.F, 1.F));
      set({Device::PadAxisHigh, event.caxis.axis}, std::clamp(value, 0.F, 1.F));
      break;
    }
    case SDL_CONTROLLERDEVICEADDED:
      if (Owned<SDL_GameController> pad{SDL_GameControllerOpen(event.cdevice.which)}) {
        pads_[SDL_JoystickGetDeviceInstanceID(event.cdevice.which)] = std::move(pad);
      }
      break;
    case SDL_CONTROLLERDEVICEREMOVED:
      unplug(event.cdevice.which);
      break;
    default:
      break;
  }
}

void Controls::set(Input input, float level) {
  float& known = levels_[input];
  if (known < kHeldLevel && level >= kHeldLevel) {
    presses_.push_back(input);
    pad_in_use_ = input.on_pad();
  }
  known = level;
}

void Controls::unplug(SDL_JoystickID id) {
  pads_.erase(id);
  // An unplugged pad sends no releases, so the player would otherwise keep walking.
  std::erase_if(levels_, [](const auto& entry) { return entry.first.on_pad(); });
  pad_in_use_ = false;
}

float Controls::level(Input input) const {
  const auto found = levels_.find(input);
  return found == levels_.end() ? 0 : found->second;
}

float Controls::level(Control control) const {
  float most = 0;
  for (const std::optional<Input>& input : bindings_.in_effect(control)) {
    if (input) most = std::max(most, level(*input));
  }
  return most;
}

bool Controls::held(Control control) const {
  return level(control) >= kHeldLevel || pressed(control);
}

bool Controls::pressed(Input input) const { return std::ranges::count(presses_, input) > 0; }

bool Controls::pressed(Control control) const {
  return std::ranges::any_of(bindings_.in_effect(control), [&](const std::optional<Input>& input) {
    return input && pressed(*input);
  });
}

bool Controls::menu_pressed() const {
  return pressed(Control::Menu) || pressed({Device::Key, SDL_SCANCODE_ESCAPE}) ||
         (!bindings_[Control::Menu][kPadSlot] &&
          pressed({Device::PadButton, SDL_CONTROLLER_BUTTON_START}));
}

Stick Controls::stick(Control left, Control right, Control up, Control down) const {
  const Stick raw{level(right) - level(left), level(down) - level(up)};
  const float length = raw.length();
  if (length <= kDeadZone) return {};
  const float scale = (std::min(length, 1.F) - kDeadZone) / (1 - kDeadZone) / length;
  return {raw.x * scale, raw.y * scale};
}

AxisInput Controls::axes() const {
  return {stick(Control::Left, Control::Right, Control::Forward, Control::Back),
          stick(Control::TurnLeft, Control::TurnRight, Control::LookUp, Control::LookDown), mouse_};
}

std::string Controls::label(Control control) const {
  const Bindings::Slots slots = bindings_.in_effect(control);
  if (pad_in_use_ && slots[kPadSlot]) return label_of(*slots[kPadSlot]);
  for (const std::optional<Input>& input : slots) {
    if (input) return label_of(*input);
  }
  return "unbound";
}

std::string Controls::labels(Control control) const {
  const Bindings::Slots slots = bindings_.in_effect(control);
  if (pad_in_use_ || !slots[0] || !slots[1]) return label(control);
  return label_of(*slots[0]) + " or " + label_of(*slots[1]);
}

void Controls::rumble(float strength) {
  if (!pad_in_use_) return;
  const auto motor = static_cast<std::uint16_t>(std::clamp(strength, 0.F, 1.F) * UINT16_MAX);
  for (const auto& [id, pad] : pads_) SDL_GameControllerRumble(pad.get(), motor, motor, kRumbleMs);
}

}  // namespace undercroft::window
