// Turns movement and look input into the directions in which the player walks, looks and aims.
//
// In first person one stick walks relative to the look, and the other turns it. In the isometric
// view both point along the screen: one to walk, the other (or the pointer) to aim.
#pragma once

#include <optional>

#include "app/window/input/stick.h"
#include "app/window/settings.h"
#include "replica/actions.h"

namespace undercroft::window {

/// Up the isometric screen is north-west.
inline constexpr float kIsometricUpDegrees = -45;

Angle angle_from(float degrees);
float degrees_of(Angle angle);

class PlayerController {
 public:
  /// Turns both the body and the view.
  void face(Angle angle, float pitch_degrees = 0);

  /// Turns the view alone, as in first person.
  void look(const AxisInput& axes, const Settings& settings, float seconds);
  Steering steer_first_person(const AxisInput& axes, const Settings& settings, float seconds);
  /// `pointer` leads from the player to the mouse's pointer, on the screen.
  Steering steer_isometric(const AxisInput& axes, Stick pointer, float seconds);

  [[nodiscard]] float yaw_degrees() const { return yaw_; }
  [[nodiscard]] float pitch_degrees() const { return pitch_; }
  /// In the isometric view: whether the pointer aims, rather than a stick or the walk.
  [[nodiscard]] bool pointing() const { return pointing_; }

 private:
  Steering steering(float speed);

  float yaw_ = 0;
  float pitch_ = 0;
  float body_ = 0;
  float turning_seconds_ = 0;
  float aim_held_seconds_ = 0;
  bool pointing_ = false;
};

}  // namespace undercroft::window
