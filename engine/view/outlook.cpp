#include "engine/view/outlook.h"

#include "engine/view/sprites/billboards.h"

namespace undercroft {
namespace {

constexpr int kBearings = 24;
constexpr float kDegreesApart = 360.0F / kBearings;

/// How many cells one can see along a bearing, up to where the light gives out.
float sight_along(const Terrain& terrain, Spot eye, float bearing) {
  constexpr float kStep = 0.1F;
  constexpr int kMostSteps = 80;
  int steps = 0;
  for (; steps < kMostSteps; ++steps) {
    const Place place =
        view::place_at(view::point_of(eye) + view::offset_from(bearing, 0, steps * kStep, 0));
    if (!inside(place) || !terrain[place.level].sight.has(place.cell)) break;
  }
  return steps * kStep;
}

}  // namespace

Camera camera_at(const Terrain& terrain, Place place) {
  Camera camera{.eye = {place.cell.x + 0.5F, place.cell.y + 0.5F, place.level - kEyeHeight}};
  const bool on_stairs = climb_of(terrain.dungeon().at(place)) < 0;
  float best = -1;
  for (int i = 0; i < kBearings; ++i) {
    const float bearing = i * kDegreesApart;
    const auto sight = [&](float aside) {
      return sight_along(terrain, camera.eye, bearing + aside);
    };
    float merit = (2 * sight(0)) + sight(-12) + sight(12) + sight(-28) + sight(28);
    if (on_stairs) {
      const float climb = view::degrees_of(angle_of(view::ascent_of(terrain.dungeon(), place)));
      if (std::cos(view::radians(bearing - climb)) > -0.1F) merit /= 8;
    }
    if (merit <= best) continue;
    best = merit;
    camera.yaw_degrees = bearing;
  }
  return camera;
}

Camera camera_outside(int level) {
  return {.eye = {39, 52, level - 2.3F},
          .yaw_degrees = -32.6F,
          .pitch_degrees = -32,
          .field_degrees = 68,
          .flying = true};
}

}  // namespace undercroft
