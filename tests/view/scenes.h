// Small scenes, and ways to tell what a picture of one shows.
#pragma once

#include <cstdlib>

#include "tests/support/drawn_dungeon.h"
#include "view/renderer.h"

namespace undercroft::test {

inline constexpr Rgba kMagenta{255, 0, 255, 255};
inline constexpr Rgba kGreen{0, 255, 0, 255};

inline Scene scene_in(const std::shared_ptr<Dungeon>& dungeon) {
  return {.terrain = std::make_shared<Terrain>(dungeon)};
}
inline Scene scene_in(const std::vector<Drawing>& levels) {
  return scene_in(drawn_dungeon(levels));
}

inline Camera standing(Spot feet, float yaw_degrees, float pitch_degrees = 0) {
  return {{feet.x, feet.y, feet.depth - kEyeHeight}, yaw_degrees, pitch_degrees};
}

inline Image picture(const Scene& scene, const Camera& camera, View view = View::FirstPerson) {
  static Renderer renderer;
  Image frame(320, 200);
  renderer.draw(view, scene, camera, frame);
  return frame;
}

/// A figure that is one solid block of a colour that no dungeon has.
inline std::shared_ptr<Avatar> block_avatar(Rgba colour) {
  auto avatar = std::make_shared<Avatar>();
  avatar->palette[1] = colour;
  for (int frame = 0; frame < kBodyFrames; ++frame) {
    for (int facing = 0; facing < kFacings; ++facing) {
      avatar->head[frame][facing].pixels.fill(1);
      avatar->body[frame][facing].pixels.fill(1);
    }
  }
  return avatar;
}

inline Actor block_actor(Spot feet, Rgba colour = kMagenta, ActorKind kind = ActorKind::Player) {
  return {.kind = kind, .feet = feet, .avatar = block_avatar(colour)};
}

/// The pixels that are `colour` in some light. Each of its channels must be full or empty.
inline int count_of(const Image& image, Rgba colour) {
  const auto like = [](int shown, int wanted) { return wanted == 0 ? shown < 4 : shown > 40; };
  return static_cast<int>(std::ranges::count_if(image.pixels, [&](Rgba pixel) {
    return like(pixel.r, colour.r) && like(pixel.g, colour.g) && like(pixel.b, colour.b);
  }));
}

/// The pixels that differ by more than `tolerance` in some channel.
inline int differences(const Image& first, const Image& second, int tolerance = 0) {
  int count = 0;
  for (std::size_t i = 0; i < first.pixels.size(); ++i) {
    const Rgba a = first.pixels[i];
    const Rgba b = second.pixels[i];
    if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b),
                  std::abs(a.a - b.a)}) > tolerance)
      ++count;
  }
  return count;
}

/// The mean of the channels around a point, from 0 to 255.
inline double brightness(const Image& image, ScreenPoint at, int radius = 3) {
  double sum = 0;
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      const Rgba pixel = image.at(static_cast<int>(at.x) + x, static_cast<int>(at.y) + y);
      sum += pixel.r + pixel.g + pixel.b;
    }
  }
  return sum / (3 * ((2 * radius) + 1) * ((2 * radius) + 1));
}

}  // namespace undercroft::test
