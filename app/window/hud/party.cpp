// The party panel: each other player's health, level and link quality.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "app/window/hud/hud.h"
#include "app/window/ui/elide.h"
#include "view/looks.h"

namespace undercroft::window {
namespace {

using namespace ui;

/// A larger party gets short rows.
constexpr std::size_t kMaxTallRows = 3;
constexpr float kRowEm = 2.7F;
constexpr float kShortRowEm = 1.4F;
/// For the chat and the status bar.
constexpr float kRoomBelowEm = 12;
constexpr std::size_t kFewestRows = 7;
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
  draw_emblem(from + em(2.75F, 0.68F), em(0.38F), player.role, colour_of(player));
  painter.text(from + em(3.4F, 0.15F), elided(player.name, em(kPartyWidthEm - 5.2F)),
               {Face::Body, colour_of(player)});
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

void draw_short_row(const HudFrame& frame, const PlayerView& player, ImVec2 from) {
  const Painter painter = Painter::hud();
  const bool fallen = player.state == PlayerState::Fallen;
  draw_emblem(from + em(0.8F, 0.8F), em(0.4F), player.role, colour_of(player));
  painter.text(from + em(1.5F, 0.15F), elided(player.name, em(5.2F), Face::Small),
               {Face::Small, colour_of(player)});
  painter.text(from + em(kPartyWidthEm - 1.9F, 0.15F),
               fmt::format("{} {}", fallen ? "fallen" : "level", player.stance.place.level),
               {Face::Small, fallen ? kAlarm : kAsh, Align::TopRight});
  draw_link(from + em(kPartyWidthEm - 1.5F, 0.95F), player);
  painter.bar(from + em(1.5F, 1.1F), from + em(kPartyWidthEm - 0.5F, 1.32F),
              static_cast<float>(player.health) / frame.snapshot.full_health, kBlood);
}

/// At most `rows` of those who are here, the nearest if there are more, always in the same order.
std::vector<const PlayerView*> players_to_list(const Snapshot& snapshot, std::size_t rows) {
  std::vector<const PlayerView*> here;
  for (const PlayerView& player : snapshot.players) {
    if (player.state != PlayerState::Stone) here.push_back(&player);
  }
  const Place me = snapshot.position.place();
  std::ranges::stable_sort(here, {}, [me](const PlayerView* player) {
    const Place at = player->stance.place;
    return std::tuple(std::abs(at.level - me.level), player->state != PlayerState::Fallen,
                      distance(at.cell, me.cell));
  });
  here.resize(std::min(here.size(), rows));
  std::ranges::sort(here, {}, &PlayerView::id);
  return here;
}

}  // namespace

const Picture& portrait_of(const PlayerView& player, const Settings& settings, Framing framing) {
  const bool hidden = settings.hidden_avatars.contains(to_hex(player.id));
  return Gui::current().portrait(hidden ? nullptr : player.avatar,
                                 figure_look(player.colour, player.role),
                                 player.state == PlayerState::Stone, framing);
}

void draw_party(const HudFrame& frame) {
  const auto fitting = static_cast<std::size_t>(
      std::max(0.F, (screen_size().y - em(kRoomBelowEm)) / em(kShortRowEm)));
  const std::vector<const PlayerView*> here =
      players_to_list(frame.snapshot, std::max(fitting, kFewestRows));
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
  const bool tall = here.size() <= kMaxTallRows;
  const ImVec2 row = em(0, tall ? kRowEm : kShortRowEm);
  painter.panel(at, at + em(kPartyWidthEm, 0.2F) + (row * here.size()), 0.7F);
  for (const PlayerView* player : here) {
    (tall ? draw_row : draw_short_row)(frame, *player, at);
    at = at + row;
  }
  const auto statues =
      std::ranges::count(frame.snapshot.players, PlayerState::Stone, &PlayerView::state);
  if (const auto more = std::ssize(frame.snapshot.players) - statues - std::ssize(here); more > 0) {
    painter.text(at + em(0.3F, 0.5F), fmt::format("and {} further off", more), {Face::Small});
  }
}

}  // namespace undercroft::window
