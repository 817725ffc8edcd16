// The colours and signs that stand for players, wherever they are shown.
#include <cmath>

#include "app/window/hud/hud.h"
#include "view/looks.h"

namespace undercroft::window {
namespace {

void fill_emblem(ImVec2 centre, float radius, std::optional<Role> role, ui::Colour colour) {
  const ui::Painter painter = ui::Painter::hud();
  const auto at = [&](float x, float y) { return centre + (ImVec2(x, y) * radius); };
  if (!role) return painter->AddCircleFilled(centre, 0.8F * radius, colour);
  switch (*role) {
    case Role::Warden: {
      const std::array corners{at(-0.8F, -0.85F), at(0.8F, -0.85F), at(0.75F, 0.3F), at(0, 1),
                               at(-0.75F, 0.3F)};
      return painter->AddConvexPolyFilled(corners.data(), corners.size(), colour);
    }
    case Role::Ranger:
      painter->AddTriangleFilled(at(0.85F, -0.85F), at(0.55F, 0.55F), at(-0.55F, -0.55F), colour);
      return painter->AddLine(centre, at(-0.8F, 0.8F), colour, 0.4F * radius);
    case Role::Healer:
      painter->AddRectFilled(at(-0.33F, -0.9F), at(0.33F, 0.9F), colour);
      return painter->AddRectFilled(at(-0.9F, -0.33F), at(0.9F, 0.33F), colour);
    case Role::Mage:
      painter->AddTriangleFilled(at(0, -1.05F), at(0.9F, 0.52F), at(-0.9F, 0.52F), colour);
      return painter->AddTriangleFilled(at(0, 1.05F), at(-0.9F, -0.52F), at(0.9F, -0.52F), colour);
  }
}

}  // namespace

ui::Colour colour_of(const PlayerView& player) {
  const auto channel = [&](int shift) {
    return 90 + (((kPlayerTints[player.colour] >> shift) & 255) * 165 / 255);
  };
  return IM_COL32(channel(16), channel(8), channel(0), 255);
}

void draw_emblem(ImVec2 centre, float radius, std::optional<Role> role, ui::Colour colour) {
  fill_emblem(centre, radius + ui::em(0.09F), role, ui::kBlack);
  fill_emblem(centre, radius, role, colour);
}

void draw_ping_mark(ImVec2 centre, float radius, ui::Colour colour) {
  const ui::Painter painter = ui::Painter::hud();
  const auto age = static_cast<float>(std::fmod(ImGui::GetTime(), 1));
  painter->AddCircle(centre, radius * (1 + (1.2F * age)), ui::faded(colour, 1 - age), 0,
                     ui::em(0.12F));
  painter.diamond(centre, radius + ui::em(0.1F), ui::kBlack);
  painter.diamond(centre, radius, colour);
}

const PlayerView& author_of(const Zone& ping, const Snapshot& snapshot) {
  const PlayerView* author = find_player(snapshot, ping.author);
  return author != nullptr ? *author : snapshot.me;
}

}  // namespace undercroft::window
