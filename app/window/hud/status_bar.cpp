// The player's own health and purse, and a slot for each thing that they can use.
#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "app/window/hud/hud.h"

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
  float recovering = 0;  ///< The part of its recovery that is left.
};

float part_left(Millis left_ms, int whole_ticks) {
  return static_cast<float>(left_ms) / (whole_ticks * kTickMs);
}

std::vector<Slot> slots_of(const Snapshot& snapshot, const std::optional<Stack>& throwable) {
  const Rules& rules = *snapshot.rules;
  const Gear& gear = snapshot.me.gear;
  const bool counts_arrows = gear.bow && full_quiver(rules, gear) > 0;
  std::vector<Slot> slots{
      {gear.blade, "", Control::Strike},
      {bow_in_use(rules, gear), counts_arrows ? std::to_string(arrows_left(rules, gear)) : "",
       Control::Shoot}};
  if (const int ticks = rules.shove.recovery_ticks; ticks > 0) {
    slots.push_back({{}, "", Control::Shove, part_left(snapshot.ready_in.shove_ms, ticks)});
  }
  if (const std::optional<Role> role = snapshot.me.role) {
    const int ticks = std::max(1, ability_of(rules, *role, gear.talents).recovery_ticks);
    slots.push_back({{}, "", Control::Ability, part_left(snapshot.ready_in.ability_ms, ticks)});
  }
  if (throwable)
    slots.push_back({throwable->kind, std::to_string(throwable->count), Control::Throw});
  int drinks = 0;
  for (const Stack& stack : belongings(snapshot)) {
    if (snapshot.rules->of(stack.kind).use != ItemUse::Drink || ++drinks > kMaxDrinkSlots) continue;
    slots.push_back({stack.kind, std::to_string(stack.count), Control::Drink});
  }
  if (gear.armour) slots.push_back({gear.armour});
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

void draw_shove(ImVec2 centre) {
  const Painter painter = Painter::hud();
  for (const float x : {-0.6F, 0.1F}) painter.arrow(centre + em(x, 0), em(0.6F), 90, kParchment);
  painter->AddRectFilled(centre + em(0.78F, -0.8F), centre + em(1, 0.8F), kBronze);
}

void draw_slot(const HudFrame& frame, const Slot& slot, ImVec2 from) {
  const Rules& rules = *frame.snapshot.rules;
  const PlayerView& me = frame.snapshot.me;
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
  } else if (slot.control == Control::Shove) {
    draw_shove(centre);
  } else if (slot.control == Control::Ability) {
    draw_emblem(centre, em(0.9F), me.role, colour_of(me));
  } else {
    draw_sling(centre);
  }
  painter->AddRectFilled({from.x, std::lerp(to.y, from.y, std::min(slot.recovering, 1.F))}, to,
                         faded(kBlack, 0.7F));
  painter.text(to - em(0.25F, 0.65F), slot.count, {Face::Body, kParchment, Align::Right});
  if (!slot.control) return;
  std::string key = frame.shell.controls().label(*slot.control);
  if (key.ends_with(" click")) key = key.substr(0, 1) + "MB";
  painter.caption({centre.x, from.y - em(0.25F)}, key, {Face::Small, kGold, Align::Bottom});
}

}  // namespace

ImVec2 draw_status_bar(const HudFrame& frame, const std::optional<Stack>& throwable) {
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
  const ImVec2 worth = painter.text(treasure_at, std::to_string(snapshot.me.purse),
                                    {Face::Small, kGold, Align::Right});
  const ImVec2 coin = treasure_at - ImVec2(worth.x + em(0.8F), 0);
  painter.picture(Gui::current().icon({ItemLook::Gold}), coin - em(0.6F, 0.6F),
                  coin + em(0.6F, 0.6F));

  // What does not fit beside the health goes in a row above.
  const std::vector<Slot> slots = slots_of(snapshot, throwable);
  const float pitch = em(kSlotEm + 0.6F);
  const int count = static_cast<int>(slots.size());
  const int abreast =
      std::clamp(static_cast<int>((screen_size().x - to.x - em(0.8F)) / pitch), 1, count);
  for (int i = 0; i < count; ++i) {
    const int row = i / abreast;
    const int in_row = std::min(abreast, count - (row * abreast));
    draw_slot(frame, slots[i],
              {screen_size().x - em(0.2F) - (pitch * (in_row - (i % abreast))),
               from.y - (row * em(kSlotEm + 1.5F))});
  }
  return from;
}

}  // namespace undercroft::window
