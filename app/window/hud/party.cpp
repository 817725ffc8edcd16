// The party panel: each other player's health, level and link quality.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "app/window/hud/hud.h"
#include "app/window/ui/elide.h"

namespace undercroft::window {
namespace {

using namespace ui;

constexpr std::size_t kMaxRows = 5;
constexpr float kRowEm = 2.7F;
constexpr float kPartyWidthEm = 12.5F;

/// From 0 to 4.
int link_bars(const PlayerView& player) {
  if (player.link == LinkKind::None) return 0;
  if (player.round_trip_ms > 500 || player.loss_percent > 15) return 1;
  if (player.round_trip_ms > 250 || player.loss_percent > 5) return 2;
  return player.round_trip_ms > 100 || player.loss_percent > 1 ? 3 : 4;
}

void draw_link(ImVec2 foot, const PlayerView& player) {
  const int bars = link_bars(player);
  for (int i = 0; i < 4; ++i) {
    // An inactive bar is drawn short, so that the sign does not depend on colour.
    const float height = i < bars ? 0.25F + (0.17F * i) : 0.08F;
    const ImVec2 corner = foot + (em(0.27F, 0) * i);
    Painter::hud()->AddRectFilled(corner - em(0, height), corner + em(0.17F, 0),
                                  bars > 2 ? kMoss : kAlarm);
  }
}

void draw_row(const HudFrame& frame, const PlayerView& player, ImVec2 from) {
  const Painter painter = Painter::hud();
  painter.picture(portrait_of(player, frame.shell.settings()), from + em(0.3F, 0.2F),
                  from + em(2, kRowEm - 0.2F));
  painter.text(from + em(2.3F, 0.15F), elided(player.name, em(kPartyWidthEm - 4.1F)));
  draw_link(from + em(kPartyWidthEm - 1.5F, 1.05F), player);
  painter.bar(from + em(2.3F, 1.3F), from + em(kPartyWidthEm - 0.5F, 1.55F),
              static_cast<float>(player.health) / frame.snapshot.full_health, kBlood);

  const bool fallen = player.state == PlayerState::Fallen;
  painter.text(from + em(2.3F, 1.7F),
               fmt::format("{} {}", fallen ? "fallen on" : "level", player.stance.place.level),
               {Face::Small, fallen ? kAlarm : kAsh});
  painter.text(
      from + em(kPartyWidthEm - 0.5F, 1.7F),
      player.link == LinkKind::Relayed ? "relayed" : fmt::format("{} ms", player.round_trip_ms),
      {Face::Small, kAsh, Align::TopRight});
}

}  // namespace

const Picture& portrait_of(const PlayerView& player, const Settings& settings, Framing framing) {
  const bool hidden = settings.hidden_avatars.contains(to_hex(player.id));
  return Gui::current().portrait(hidden ? nullptr : player.avatar,
                                 static_cast<std::uint32_t>(player.tag),
                                 player.state == PlayerState::Stone, framing);
}

void draw_party(const HudFrame& frame) {
  // In a large party, fallen players are listed first.
  std::vector<const PlayerView*> here;
  for (const PlayerState state : {PlayerState::Fallen, PlayerState::Present}) {
    for (const PlayerView& player : frame.snapshot.players) {
      if (player.state == state) here.push_back(&player);
    }
  }
  const Painter painter = Painter::hud();
  ImVec2 at = em(0.8F, 0.8F);
  const auto headless = std::ranges::count(frame.snapshot.peers, true, &PeerView::headless);
  if (headless > 0) {
    painter.text(at, fmt::format("{} here with no body", headless), {Face::Small});
    at = at + em(0, 1.2F);
  }
  if (here.empty()) {
    const KeyHint hint{frame.shell.controls().label(Control::Menu), "Invite a friend"};
    const float width = Painter::hint_width(hint.key, hint.meaning, Face::Small);
    draw_hints(at + ImVec2(width / 2, 0) + em(0.5F, 0.9F), {hint}, Face::Small);
    return;
  }
  const std::size_t rows = std::min(here.size(), kMaxRows);
  painter.panel(at, at + em(kPartyWidthEm, 0.2F) + (em(0, kRowEm) * rows), 0.7F);
  for (std::size_t i = 0; i < rows; ++i) {
    draw_row(frame, *here[i], at);
    at = at + em(0, kRowEm);
  }
  if (here.size() > rows) {
    painter.text(at + em(0.3F, 0.5F), fmt::format("and {} more", here.size() - rows),
                 {Face::Small});
  }
}

}  // namespace undercroft::window
