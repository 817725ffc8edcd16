// The player's own health, treasure, weapons and drinks.
#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "app/window/hud/hud.h"
#include "app/window/play/interactions.h"

namespace undercroft::window {
namespace {

using namespace ui;

constexpr float kSlotEm = 3.1F;
/// A ruleset may have more kinds of drink than there is room for.
constexpr int kMaxDrinkSlots = 4;

struct Slot {
  std::optional<ItemKind> item;
  std::string count;
  std::optional<Control> control;
};

Slot weapon_slot(const Gear& gear, Reach reach) {
  const bool close = reach == Reach::Close;
  const std::optional<ItemKind> item = close ? gear.blade : gear.bow;
  return {item, "", close ? Control::Strike : Control::Shoot};
}

std::vector<Slot> slots_of(const Snapshot& snapshot) {
  const Gear& gear = snapshot.me.gear;
  std::vector<Slot> slots{weapon_slot(gear, Reach::Close), weapon_slot(gear, Reach::Ranged)};
  if (gear.armour) slots.push_back({gear.armour});
  int drinks = 0;
  for (const Stack& stack : belongings(snapshot)) {
    if (snapshot.rules->of(stack.kind).use != ItemUse::Drink || ++drinks > kMaxDrinkSlots) continue;
    slots.push_back({stack.kind, std::to_string(stack.count), Control::Drink});
  }
  return slots;
}

// The knife and the sling are no items, so the gallery has no pictures of them.
void draw_knife(ImVec2 centre) {
  const Painter painter = Painter::hud();
  const auto at = [&](float x, float y) { return centre + em(x, y); };
  painter->AddTriangleFilled(at(1, -1), at(-0.25F, 0.25F), at(-0.5F, 0),
                             IM_COL32(214, 220, 232, 255));
  painter->AddTriangleFilled(at(1, -1), at(0, 0.5F), at(-0.25F, 0.25F),
                             IM_COL32(140, 150, 170, 255));
  painter->AddLine(at(-0.3F, 0.3F), at(-0.9F, 0.9F), kBronze, em(0.28F));
  painter->AddLine(at(-0.65F, -0.12F), at(0.12F, 0.65F), kGold, em(0.14F));
}

void draw_sling(ImVec2 centre) {
  const Painter painter = Painter::hud();
  const auto at = [&](float x, float y) { return centre + em(x, y); };
  painter->AddBezierQuadratic(at(0.8F, -0.9F), at(-0.3F, -0.6F), at(-0.8F, 0.3F), kAsh, em(0.08F));
  painter->AddBezierQuadratic(at(0.8F, -0.9F), at(0.7F, 0.1F), at(-0.1F, 0.85F), kAsh, em(0.08F));
  painter->AddCircleFilled(at(-0.45F, 0.55F), em(0.46F), kBronze);
  painter->AddCircleFilled(at(-0.33F, 0.4F), em(0.3F), IM_COL32(160, 164, 172, 255));
}

void draw_slot(const Slot& slot, ImVec2 from, const Rules& rules, const Controls& controls) {
  const Painter painter = Painter::hud();
  const ImVec2 to = from + em(kSlotEm, kSlotEm);
  const ImVec2 centre = (from + to) * 0.5F;
  painter.panel(from, to);
  if (slot.item) {
    const ImVec2 margin = em(0.4F, 0.4F);
    painter.picture(Gui::current().icon(rules.of(*slot.item).appearance), from + margin,
                    to - margin);
  } else if (slot.control == Control::Strike) {
    draw_knife(centre);
  } else {
    draw_sling(centre);
  }
  painter.text(to - em(0.25F, 0.65F), slot.count, {Face::Body, kParchment, Align::Right});
  if (!slot.control) return;
  std::string key = controls.label(*slot.control);
  if (key.ends_with(" click")) key = key.substr(0, 1) + "MB";
  painter.caption({centre.x, from.y - em(0.25F)}, key, {Face::Small, kGold, Align::Bottom});
}

}  // namespace

ImVec2 draw_status_bar(const HudFrame& frame) {
  const Snapshot& snapshot = frame.snapshot;
  const Painter painter = Painter::hud();
  const ImVec2 from(em(0.8F), screen_size().y - em(0.8F + kSlotEm));
  const ImVec2 to = from + em(15, kSlotEm);
  painter.panel(from, to);
  painter.picture(portrait_of(snapshot.me, frame.shell.settings()), from + em(0.3F, 0.2F),
                  from + em(2.3F, kSlotEm - 0.2F));

  const ImVec2 bar_from = from + em(2.6F, 1.55F);
  const ImVec2 bar_to = to - em(0.5F, 0.45F);
  const float health = static_cast<float>(snapshot.me.health) / snapshot.full_health;
  painter->PushClipRect(from, to - em(4, 0));
  painter.text(from + em(2.6F, 0.3F), snapshot.me.name);
  painter->PopClipRect();
  painter.bar(bar_from, bar_to, health, kBlood);
  painter.text((bar_from + bar_to) * 0.5F,
               fmt::format("{} / {}", snapshot.me.health, snapshot.full_health),
               {Face::Small, kWhite, Align::Centre});
  const ImVec2 treasure_at(bar_to.x, from.y + em(0.85F));
  const ImVec2 worth = painter.text(treasure_at, std::to_string(snapshot.treasure),
                                    {Face::Small, kGold, Align::Right});
  const ImVec2 coin = treasure_at - ImVec2(worth.x + em(0.8F), 0);
  painter.picture(Gui::current().icon({ItemLook::Gold}), coin - em(0.6F, 0.6F),
                  coin + em(0.6F, 0.6F));

  const std::vector<Slot> slots = slots_of(snapshot);
  const float pitch = em(kSlotEm + 0.6F);
  ImVec2 at(screen_size().x - em(0.2F) - (pitch * slots.size()), from.y);
  for (const Slot& slot : slots) {
    draw_slot(slot, at, *snapshot.rules, frame.shell.controls());
    at.x += pitch;
  }
  return from;
}

}  // namespace undercroft::window
