// A gamepad that is plugged in for as long as the object lives. SDL treats it like any other.
#pragma once

#include <atomic>
#include <stdexcept>

#include "app/window/device/sdl.h"
#include "tests/support/program.h"

namespace undercroft::test {

class VirtualPad {
 public:
  VirtualPad()
      : index_(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                         SDL_CONTROLLER_BUTTON_MAX, 0)),
        joystick_(SDL_JoystickOpen(index_)) {
    if (joystick_ == nullptr) throw std::runtime_error(SDL_GetError());
    push(SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);  // A trigger rests at one end of its axis.
    push(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    SDL_AddEventWatch(watch, this);
  }
  ~VirtualPad() {
    SDL_DelEventWatch(watch, this);
    SDL_JoystickClose(joystick_);
    SDL_JoystickDetachVirtual(index_);
  }
  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;

  /// From -1 to 1.
  void push(SDL_GameControllerAxis axis, float amount) {
    SDL_JoystickSetVirtualAxis(joystick_, axis,
                               static_cast<Sint16>(amount * SDL_JOYSTICK_AXIS_MAX));
  }
  void set(SDL_GameControllerButton button, bool down) {
    SDL_JoystickSetVirtualButton(joystick_, button, down ? SDL_PRESSED : SDL_RELEASED);
  }

  /// For a window that runs on another thread. The button is let go as soon as SDL has reported it,
  /// so it never repeats, however busy the machine is.
  void tap(SDL_GameControllerButton button) {
    tapping_ = true;
    set(button, true);
    if (!eventually([&] { return !tapping_; }))
      throw std::runtime_error("nobody reads the gamepad");
  }

 private:
  static int watch(void* self, SDL_Event* event) {
    auto& pad = *static_cast<VirtualPad*>(self);
    if (event->type == SDL_CONTROLLERBUTTONUP) pad.tapping_ = false;
    if (event->type == SDL_CONTROLLERBUTTONDOWN && pad.tapping_) {
      pad.set(static_cast<SDL_GameControllerButton>(event->cbutton.button), false);
    }
    return 1;
  }

  std::atomic<bool> tapping_ = false;
  int index_;
  SDL_Joystick* joystick_;
};

}  // namespace undercroft::test
