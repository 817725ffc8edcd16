// The party's map, with north up: a minimap of this level, and a full-size one of any level.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "app/window/hud/hud.h"
#include "app/window/play/player_controller.h"

namespace undercroft::window {
namespace {

using namespace ui;

enum class Sign : std::uint8_t { None, Door, Lock, Down, Up, Goal, Cross, Waves, Hole, Bars };

struct Symbol {
  Colour ground;
  Sign sign = Sign::None;
};

constexpr Colour kWall = IM_COL32(170, 138, 96, 255);
constexpr Colour kFloor = IM_COL32(62, 48, 37, 255);
constexpr Symbol kDoor{kFloor, Sign::Door};
constexpr Symbol kLock{kFloor, Sign::Lock};
constexpr Symbol kDown{kFloor, Sign::Down};
constexpr Symbol kUp{kFloor, Sign::Up};
constexpr Symbol kGoal{kFloor, Sign::Goal};
constexpr Symbol kSanctuary{IM_COL32(52, 78, 48, 255), Sign::Cross};
constexpr Symbol kWater{IM_COL32(28, 54, 84, 255), Sign::Waves};
constexpr Symbol kHole{kBlack, Sign::Hole};
constexpr Symbol kGrate{kFloor, Sign::Bars};

constexpr auto kLegend = std::to_array<std::pair<Symbol, std::string_view>>({
    {kDown, "way down"},
    {kUp, "way up"},
    {kGoal, "the goal"},
    {kDoor, "door"},
    {kLock, "locked"},
    {kSanctuary, "sanctuary"},
    {kWater, "water"},
    {kGrate, "grate"},
    {kHole, "a drop"},
});

/// Nothing for what looks like rock, which a secret door does until it is opened.
std::optional<Symbol> symbol_of(const Terrain& terrain, Place place) {
  const CellKind kind = terrain.dungeon().at(place);
  const LevelBoards& boards = terrain[place.level];
  if (boards.closed.has(place.cell)) {
    if (kind == CellKind::SecretDoor) return std::nullopt;
    return boards.locked.has(place.cell) ? kLock : kDoor;
  }
  if (climb_of(kind) != 0) return climb_of(kind) > 0 ? kDown : kUp;
  if (kind == CellKind::Goal) return kGoal;
  if (kind == CellKind::Sanctuary) return kSanctuary;
  if (kind == CellKind::Water) return kWater;
  if (kind == CellKind::Grate) return kGrate;
  if (traits(kind).fall) return kHole;
  if (traits(kind).walk) return Symbol{kFloor};
  return std::nullopt;
}

void draw_symbol(Symbol symbol, ImVec2 from, float side) {
  const Painter painter = Painter::hud();
  const auto at = [&](float x, float y) { return from + (ImVec2(x, y) * side); };
  const auto box = [&](float left, float top, float right, float bottom, Colour colour) {
    painter->AddRectFilled(at(left, top), at(right, bottom), colour);
  };
  box(0, 0, 1, 1, symbol.ground);
  switch (symbol.sign) {
    case Sign::None:
      break;
    case Sign::Door:
      box(0.15F, 0.15F, 0.85F, 0.85F, IM_COL32(176, 104, 44, 255));
      break;
    case Sign::Lock:
      box(0.05F, 0.05F, 0.95F, 0.95F, kGold);
      box(0.4F, 0.25F, 0.6F, 0.75F, kBlack);
      break;
    case Sign::Down:
      painter->AddTriangleFilled(at(0, 0.1F), at(1, 0.1F), at(0.5F, 1), kGold);
      break;
    case Sign::Up:
      painter->AddTriangle(at(0.5F, 0.1F), at(0.9F, 0.85F), at(0.1F, 0.85F), kParchment, side / 9);
      break;
    case Sign::Goal:
      painter.diamond(at(0.5F, 0.5F), 0.6F * side, kEmber);
      break;
    case Sign::Cross:
      box(0.42F, 0.22F, 0.58F, 0.78F, faded(kMoss, 0.7F));
      box(0.22F, 0.42F, 0.78F, 0.58F, faded(kMoss, 0.7F));
      break;
    case Sign::Waves:
      box(0.1F, 0.25F, 0.55F, 0.36F, faded(kFrost, 0.45F));
      box(0.45F, 0.65F, 0.9F, 0.76F, faded(kFrost, 0.45F));
      break;
    case Sign::Hole:
      painter->AddLine(at(0.75F, 0.15F), at(0.15F, 0.75F), faded(kAlarm, 0.4F));
      break;
    case Sign::Bars:
      for (const float x : {0.15F, 0.45F, 0.75F}) box(x, 0, x + 0.12F, 1, kAsh);
      break;
  }
}

/// `origin` is where the level's north-west corner goes, and `side` the size of a cell.
void draw_cells(const Snapshot& snapshot, int level, ImVec2 origin, float side) {
  const Bitboard& explored = (*snapshot.explored)[level];
  const auto corner = [&](Cell cell) { return origin + (ImVec2(cell.x, cell.y) * side); };
  Bitboard open;
  explored.for_each([&](Cell cell) {
    if (const std::optional<Symbol> symbol = symbol_of(*snapshot.terrain, {cell, level})) {
      open.set(cell);
      draw_symbol(*symbol, corner(cell), side);
    }
  });
  // Only wall faces beside explored floor are drawn, so that gaps show what is unexplored.
  const float thickness = std::ceil(side / 7);
  (explored - open).for_each([&](Cell cell) {
    for (const Direction direction : kCardinals) {
      if (!open.has(cell + direction)) continue;
      const Cell out = offset_of(direction);
      const float rest = side - thickness;
      const ImVec2 from(out.x > 0 ? rest : 0, out.y > 0 ? rest : 0);
      const ImVec2 to(out.x < 0 ? thickness : side, out.y < 0 ? thickness : side);
      Painter::hud()->AddRectFilled(corner(cell) + from, corner(cell) + to, kWall);
    }
  });
  for (const ItemView& item : snapshot.items) {
    if (item.holder || item.place.level != level || !open.has(item.place.cell)) continue;
    const ImVec2 from = corner(item.place.cell);
    Painter::hud().picture(Gui::current().icon(snapshot.rules->of(item.kind).appearance), from,
                           from + ImVec2(side, side));
  }
}

void draw_people(const HudFrame& frame, int level, ImVec2 origin, float side, bool named) {
  const Painter painter = Painter::hud();
  const auto place = [&](const Actor& actor) {
    return origin + (ImVec2(actor.feet.x, actor.feet.y) * side);
  };
  std::vector<ImVec2> names_at;
  auto actor = frame.animator.scene().actors.begin() + std::ssize(frame.snapshot.monsters);
  for (const PlayerView& player : frame.snapshot.players) {
    const ImVec2 at = place(*actor++);
    if (player.stance.place.level != level) continue;
    if (player.state == PlayerState::Present) {
      draw_emblem(at, 0.5F * side, player.role, colour_of(player));
    } else if (player.state == PlayerState::Fallen) {
      painter.text(at, "×", {Face::Body, kAlarm, Align::Centre});
    } else {
      painter->AddCircle(at, 0.34F * side, kAsh, 0, side / 8);
    }
    // Names that would overlap are left out. The party panel has their colours.
    const auto overlaps = [&](ImVec2 other) {
      return std::abs(other.x - at.x) < em(2.5F) && std::abs(other.y - at.y) < em(1);
    };
    if (!named || std::ranges::any_of(names_at, overlaps)) continue;
    names_at.push_back(at);
    painter.caption(at - ImVec2(0, side / 2), player.name,
                    {Face::Small, colour_of(player), Align::Bottom});
  }
  for (const Zone& zone : frame.snapshot.zones) {
    if (zone.kind != ZoneKind::Ping || zone.place.level != level) continue;
    draw_ping_mark(origin + (ImVec2(zone.place.cell.x + 0.5F, zone.place.cell.y + 0.5F) * side),
                   0.45F * side, colour_of(author_of(zone, frame.snapshot)));
  }
  if (level != frame.snapshot.position.level) return;
  painter.arrow(place(frame.animator.you()), 0.6F * side, frame.yaw_degrees, kWhite);
}

}  // namespace

std::string level_title(const Dungeon& dungeon, int level) {
  return fmt::format("Level {}: the {}", level, name_of(dungeon.levels[level].theme));
}

void draw_small_map(const HudFrame& frame) {
  constexpr float kCellsAcross = 15;
  const Painter painter = Painter::hud();
  const float side = std::round(em(0.58F));
  const ImVec2 size(kCellsAcross * side, kCellsAcross * side);
  const ImVec2 from(screen_size().x - size.x - em(0.8F, 0).x, em(0, 0.8F).y);
  const Spot you = frame.animator.you().feet;
  const ImVec2 exact = from + (size * 0.5F) - (ImVec2(you.x, you.y) * side);
  const ImVec2 origin(std::round(exact.x), std::round(exact.y));

  painter.panel(from, from + size, 0.75F);
  painter->PushClipRect(from + ImVec2(2, 2), from + size - ImVec2(2, 2));
  draw_cells(frame.snapshot, frame.snapshot.position.level, origin, side);
  draw_people(frame, frame.snapshot.position.level, origin, side, false);
  painter->PopClipRect();
  painter.caption(from + ImVec2(size.x / 2, 0), "N", {Face::Small, kGold, Align::Centre});
  painter.caption(from + size + em(0, 0.4F),
                  level_title(frame.snapshot.terrain->dungeon(), frame.snapshot.position.level),
                  {Face::Small, kParchment, Align::TopRight});
}

void draw_large_map(const HudFrame& frame, int level) {
  const Painter painter = Painter::hud();
  const ImVec2 room = screen_size() - em(11, 9);
  const float side = std::floor(std::min(room.x, room.y) / kSide);
  const ImVec2 size = ImVec2(side * kSide, side * kSide) + em(9, 4);
  const ImVec2 exact = ((screen_size() - size) * 0.5F) - em(0, 1.6F);
  const ImVec2 from(std::round(exact.x), std::round(exact.y));
  const ImVec2 origin = from + em(1, 3);

  painter.panel(from, from + size, 0.9F);
  painter.text(from + ImVec2(size.x / 2, em(0.7F)),
               level_title(frame.snapshot.terrain->dungeon(), level),
               {Face::Heading, kGold, Align::Top});
  painter.divider(from + ImVec2(size.x / 2, em(2.6F)), size.x - em(2));
  painter->AddRectFilled(origin, origin + ImVec2(side * kSide, side * kSide), faded(kBlack, 0.35F));
  draw_cells(frame.snapshot, level, origin, side);
  draw_people(frame, level, origin, side, true);

  ImVec2 at = origin + ImVec2(side * kSide, 0) + em(1, 1);
  for (const auto& [symbol, meaning] : kLegend) {
    draw_symbol(symbol, at, std::round(em(0.9F)));
    painter.text(at + em(1.4F, 0.45F), meaning, {Face::Small, kAsh, Align::Left});
    at = at + em(0, 1.4F);
  }
  const Controls& controls = frame.shell.controls();
  painter.hint(at + em(0, 1), controls.label(Control::Rise), "level up", Face::Small);
  painter.hint(at + em(0, 2.5F), controls.label(Control::Sink), "level down", Face::Small);
}

}  // namespace undercroft::window
