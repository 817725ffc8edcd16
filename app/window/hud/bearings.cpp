// Where pings and unseen friends are: over their place if that is in the picture, whatever stands
// between, and otherwise on a ring around the picture's middle.
#include <fmt/format.h>

#include <cmath>

#include "app/scene/scene_of.h"
#include "app/window/hud/hud.h"
#include "app/window/play/player_controller.h"
#include "app/window/ui/elide.h"

namespace undercroft::window {
namespace {

using namespace ui;

/// Clockwise from the top of the picture, as on a map.
float degrees_to(const HudFrame& frame, Spot spot) {
  const Spot you = frame.animator.you().feet;
  const float up = frame.shell.settings().isometric ? kIsometricUpDegrees : frame.yaw_degrees;
  return Stick{spot.x - you.x, spot.y - you.y}.degrees() - up;
}

ImVec2 on_ring(float degrees) {
  const ImVec2 screen = screen_size();
  return {screen.x * (0.5F + (0.25F * std::sin(degrees * kRadiansPerDegree))),
          screen.y * (0.45F - (0.36F * std::cos(degrees * kRadiansPerDegree)))};
}

std::string label_at(const HudFrame& frame, const PlayerView& player, int level) {
  const std::string name = elided(player.name, em(6), Face::Small);
  const int below = level - frame.snapshot.position.level;
  return below == 0 ? name
                    : fmt::format("{}, {} {}", name, std::abs(below), below > 0 ? "down" : "up");
}

/// Writes labels, each moved down until it is clear of the earlier ones.
class Labels {
 public:
  void add(ImVec2 at, const std::string& text, Colour colour) {
    const auto is_taken = [&](ImVec2 other) {
      return std::abs(other.x - at.x) < em(5) && std::abs(other.y - at.y) < em(0.95F);
    };
    while (std::ranges::any_of(taken_, is_taken)) at.y += em(1);
    taken_.push_back(at);
    Painter::hud().caption(at, text, {Face::Small, colour, Align::Top});
  }

 private:
  std::vector<ImVec2> taken_;
};

void draw_ping(const HudFrame& frame, const Zone& ping, Labels& labels) {
  const PlayerView& author = author_of(ping, frame.snapshot);
  Spot spot = spot_of({.place = ping.place});
  spot.depth -= 0.3F;
  const float degrees = degrees_to(frame, spot);
  const std::optional<ImVec2> in_picture = frame.shell.locate(spot, Occlusion::Ignored);
  const ImVec2 at = in_picture.value_or(on_ring(degrees));
  draw_ping_mark(at, em(0.45F), colour_of(author));
  if (!in_picture) Painter::hud().arrow(at, em(0.3F), degrees, kBlack);
  labels.add(at + em(0, 0.8F), label_at(frame, author, ping.place.level), colour_of(author));
}

void draw_arrow_to(const HudFrame& frame, const PlayerView& player, Spot feet, Labels& labels) {
  const Spot you = frame.animator.you().feet;
  const bool is_beside =
      feet.depth == you.depth && std::hypot(feet.x - you.x, feet.y - you.y) < 1.5F;
  if (is_beside || frame.shell.locate({feet.x, feet.y, feet.depth - 0.3F})) return;
  const float degrees = degrees_to(frame, feet);
  const bool fallen = player.state == PlayerState::Fallen;
  const ImVec2 at = on_ring(degrees);
  Painter::hud().arrow(at, em(0.62F), degrees, kBlack);
  Painter::hud().arrow(at, em(0.5F), degrees, colour_of(player));
  labels.add(at + em(0, 0.7F),
             label_at(frame, player, player.stance.place.level) + (fallen ? " (fallen)" : ""),
             fallen ? kAlarm : colour_of(player));
}

}  // namespace

void draw_bearings(const HudFrame& frame) {
  Labels labels;
  for (const Zone& zone : frame.snapshot.zones) {
    if (zone.kind == ZoneKind::Ping) draw_ping(frame, zone, labels);
  }
  auto actor = frame.animator.scene().actors.begin() + std::ssize(frame.snapshot.monsters);
  for (const PlayerView& player : frame.snapshot.players) {
    const Spot feet = (actor++)->feet;
    if (player.state != PlayerState::Stone) draw_arrow_to(frame, player, feet, labels);
  }
}

}  // namespace undercroft::window
