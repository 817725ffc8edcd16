// First-person frames: the vector path beside the plain one, on one thread each.
#include <fmt/format.h>

#include "generator/generator.h"
#include "tools/bench/bench.h"
#include "view/default_camera.h"
#include "view/rays/cast.h"
#include "view/renderer.h"

namespace undercroft::bench {
namespace {

constexpr double kWantedSpeedUp = 3;

struct Stop {
  Scene scene;
  Camera camera;
};

/// One view in each theme, from a monster's home, with its level's monsters and items and
/// your own hands and torch.
std::vector<Stop> tour() {
  const auto dungeon = std::make_shared<Dungeon>(generate_dungeon(42));
  const auto terrain = std::make_shared<Terrain>(dungeon);
  std::vector<Stop> stops;
  for (std::size_t theme = 0; theme < kThemeNames.size(); ++theme) {
    const auto* level =
        std::ranges::find(dungeon->levels, static_cast<Theme>(theme), &Level::theme);
    if (level == dungeon->levels.end() || level->monsters.empty()) continue;
    const int depth = static_cast<int>(level - dungeon->levels.begin());
    Scene scene{.terrain = terrain};
    for (const MonsterSpawn& monster : level->monsters) {
      scene.actors.push_back(
          {.kind = ActorKind::Monster,
           .feet = {monster.cell.x + 0.5F, monster.cell.y + 0.5F, static_cast<float>(depth)},
           .monster = dungeon->rules->of(monster.kind).appearance});
    }
    for (const ItemSpawn& item : level->items)
      scene.items.push_back({dungeon->rules->of(item.kind).appearance, {item.cell, depth}});
    scene.actors.front().kind = ActorKind::You;
    stops.push_back({scene, camera_at(*terrain, {level->monsters.front().cell, depth})});
  }
  return stops;
}

Row compare_at(int width, int height, const std::vector<Stop>& stops) {
  Image frame(width, height);
  // A renderer for each stop, as for a player who stays on a level: nothing is rebuilt.
  const auto job_on = [&](RayPath path) -> std::function<void()> {
    std::vector<std::shared_ptr<Renderer>> renderers(stops.size());
    for (auto& renderer : renderers) renderer = std::make_shared<Renderer>(1, path);
    auto job = [&, renderers] {
      for (std::size_t i = 0; i < stops.size(); ++i)
        renderers[i]->draw(View::FirstPerson, stops[i].scene, stops[i].camera, frame);
    };
    job();
    return job;
  };
  const std::vector<double> seconds =
      seconds_per_call({job_on(RayPath::Vector), job_on(RayPath::Plain)});
  const auto frames = static_cast<double>(stops.size());
  const double speed_up = seconds[1] / seconds[0];
  return {fmt::format("First-person frame, {}x{}, one thread", width, height),
          fmt::format("{:.1f}x: {:.0f} frames/s ({}), plain {:.1f}", speed_up, frames / seconds[0],
                      view::vector_target(), frames / seconds[1]),
          fmt::format("at least {}x", kWantedSpeedUp), speed_up >= kWantedSpeedUp};
}

std::vector<Row> run() {
  const std::vector<Stop> stops = tour();
  return {compare_at(320, 200, stops), compare_at(1280, 720, stops)};
}

const Registration frame_rows("frames", run);

}  // namespace
}  // namespace undercroft::bench
