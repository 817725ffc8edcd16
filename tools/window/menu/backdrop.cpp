#include "tools/window/menu/backdrop.h"

#include <algorithm>
#include <cmath>

#include "engine/world/paths.h"
#include "generator/generator.h"
#include "replica/scene_of.h"

namespace undercroft::window {
namespace {

constexpr std::uint64_t kSeed = 1990;
constexpr float kCellsPerSecond = 0.4F;

}  // namespace

Scene untouched_scene(std::shared_ptr<const Dungeon> dungeon) {
  Scene scene;
  const auto terrain = std::make_shared<Terrain>(std::move(dungeon));
  for (int level = 0; level < kLevels; ++level) {
    terrain->open(level, ~Bitboard{});
    const Level& born = terrain->dungeon().levels[level];
    for (const ItemSpawn& item : born.items) scene.items.push_back({item.kind, {item.cell, level}});
    for (const MonsterSpawn& monster : born.monsters) {
      scene.actors.push_back({.role = Role::Monster,
                              .feet = spot_of({.place = {monster.cell, level}}),
                              .monster = monster.kind});
    }
  }
  scene.terrain = terrain;
  return scene;
}

Backdrop::Backdrop() : scene_(untouched_scene(std::make_shared<Dungeon>(generate_dungeon(kSeed)))) {
  enter(0);
}

void Backdrop::enter(int level) {
  const Level& born = scene_.terrain->dungeon().levels[level];
  const DistanceMap steps = distance_map((*scene_.terrain)[level].walk, Bitboard::of(born.exit));
  level_ = level;
  walked_ = 0;
  route_ = {born.start};
  // The generator promises a way from start to exit, so each step can be one nearer.
  for (int left = steps[index_of(born.start)]; left > 0; --left) {
    const Cell here = route_.back();
    route_.push_back(here + std::ranges::min(kCardinals, {}, [&](Direction direction) {
                       return steps[index_of(here + direction)];
                     }));
  }
}

Spot Backdrop::spot_along(float cells) const {
  // A quadratic B-spline, which cuts a corner by an eighth of a cell.
  const float nearest = std::round(cells);
  const float past = cells - nearest;
  const std::array weights{(0.5F - past) * (0.5F - past) / 2, 0.75F - (past * past),
                           (0.5F + past) * (0.5F + past) / 2};
  Spot spot{0.5F, 0.5F, level_ - kEyeHeight};
  for (int i = 0; i < 3; ++i) {
    const Cell cell = route_[std::clamp<int>(nearest + i - 1, 0, route_.size() - 1)];
    spot.x += weights[i] * cell.x;
    spot.y += weights[i] * cell.y;
  }
  return spot;
}

void Backdrop::show(Shell& shell) {
  walked_ += kCellsPerSecond * shell.seconds();
  const float length = route_.size() - 3.F;
  if (walked_ >= length) enter((level_ + 1) % kLevels);
  scene_.seconds = walked_ / kCellsPerSecond;
  scene_.flicker = shell.settings().flicker / 100.F;

  const Spot eye = spot_along(walked_);
  const Spot ahead = spot_along(walked_ + 2);
  const float yaw = Stick{ahead.x - eye.x, ahead.y - eye.y}.degrees();
  shell.show(View::FirstPerson, scene_, {.eye = eye, .yaw_degrees = yaw, .flying = true});
  const float darkness = 1 - (2 * std::min(walked_, length - walked_));
  ui::Brush::hud()->AddRectFilled({0, 0}, ui::screen_size(), ui::faded(ui::kBlack, darkness));
}

}  // namespace undercroft::window
