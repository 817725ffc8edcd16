#include "app/window/play/player_controller.h"

#include <algorithm>
#include <cmath>

namespace undercroft::window {
namespace {

constexpr float kMouseDegreesPerPoint = 0.14F;
constexpr float kTurnDegreesPerSecond = 200;
/// A turn starts slowly, so that a tap on a key can aim.
constexpr float kFullTurnAfterSeconds = 0.3F;
constexpr float kSteepestPitch = 89;
/// How far the head of someone standing turns before the body follows.
constexpr float kMaxHeadTurnDegrees = 60;
/// After the aiming stick is let go, the aim stays this long before it follows the walk.
constexpr float kAimHoldSeconds = 0.7F;

}  // namespace

Angle angle_from(float degrees) { return static_cast<Angle>(std::lround(degrees * 256 / 360)); }
float degrees_of(Angle angle) { return angle * 360.F / 256; }

void PlayerController::face(Angle angle, float pitch_degrees) {
  yaw_ = body_ = degrees_of(angle);
  pitch_ = pitch_degrees;
}

void PlayerController::look(const AxisInput& axes, const Settings& settings, float seconds) {
  const float push = axes.look.length();
  turning_seconds_ = push > 0 ? turning_seconds_ + seconds : 0;
  const float ramp = std::lerp(0.3F, 1.F, std::min(1.F, turning_seconds_ / kFullTurnAfterSeconds));
  // Squaring the push leaves most of a stick's travel for fine aim.
  const float turn = kTurnDegreesPerSecond * ramp * push * seconds;
  const float speed = settings.look_speed / 100.F;
  const float across = (axes.look.x * turn) + (axes.mouse.x * kMouseDegreesPerPoint);
  const float down = (axes.look.y * turn / 2) + (axes.mouse.y * kMouseDegreesPerPoint);
  yaw_ = std::remainder(yaw_ + (across * speed), 360.F);
  pitch_ = std::clamp(pitch_ - (down * speed * (settings.invert_look ? -1 : 1)), -kSteepestPitch,
                      kSteepestPitch);
}

Steering PlayerController::steer_first_person(const AxisInput& axes, const Settings& settings,
                                              float seconds) {
  look(axes, settings, seconds);
  if (axes.move.length() > 0) body_ = yaw_ + axes.move.degrees();
  return steering(axes.move.length());
}

Steering PlayerController::steer_isometric(const AxisInput& axes, Stick pointer, float seconds) {
  pitch_ = 0;
  const bool walking = axes.move.length() > 0;
  // Not corrected for the 2:1 projection, so that two keys together lead along a corridor.
  if (walking) body_ = kIsometricUpDegrees + axes.move.degrees();

  aim_held_seconds_ -= seconds;
  pointing_ |= axes.mouse.length() > 0;
  if (axes.look.length() > 0) {
    pointing_ = false;
    aim_held_seconds_ = kAimHoldSeconds;
    yaw_ = kIsometricUpDegrees + axes.look.degrees();
  } else if (pointing_ && pointer.length() > 0) {
    // The ground is drawn half as tall as it is wide.
    yaw_ = kIsometricUpDegrees + Stick{pointer.x, 2 * pointer.y}.degrees();
  } else if (walking && aim_held_seconds_ <= 0) {
    yaw_ = body_;
  }
  return steering(axes.move.length());
}

Steering PlayerController::steering(float speed) {
  if (speed <= 0) {
    body_ = yaw_ + std::clamp(std::remainder(body_ - yaw_, 360.F), -kMaxHeadTurnDegrees,
                              kMaxHeadTurnDegrees);
  }
  return {.heading = angle_from(body_),
          .percent = static_cast<int>(std::lround(100 * speed)),
          .head = angle_from(yaw_),
          .weapon = angle_from(yaw_)};
}

}  // namespace undercroft::window
