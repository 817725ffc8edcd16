#include "app/window/ui/paint.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "app/window/ui/imgui_versions.h"

namespace undercroft::window::ui {
namespace {

constexpr Colour kClear = 0;

ImVec2 whole(ImVec2 point) { return {std::round(point.x), std::round(point.y)}; }
float hairline() { return std::max(1.F, std::floor(em(0.06F))); }

ImVec2 top_left(ImVec2 at, ImVec2 size, Align align) {
  const int row = static_cast<int>(align) / 3;
  const int column = static_cast<int>(align) % 3;
  return whole(at - ImVec2(size.x * column / 2, size.y * row / 2));
}

float opacity_of(Colour colour) { return static_cast<float>(colour >> IM_COL32_A_SHIFT) / 255; }

ImVec2 cap_size(std::string_view key, Face face) {
  const ImVec2 size = measure(key, {face}) + em(0.6F, 0.24F);
  return {std::max(size.x, size.y), size.y};
}

}  // namespace

Colour faded(Colour colour, float opacity) {
  const auto alpha = static_cast<Colour>(255 * opacity_of(colour) * std::clamp(opacity, 0.F, 1.F));
  return (colour & ~IM_COL32_A_MASK) | (alpha << IM_COL32_A_SHIFT);
}

void apply_theme(float body_pixels) {
  ImGuiStyle& style = ImGui::GetStyle();
  const auto scaled = [&](float x, float y) { return whole(ImVec2(x, y) * body_pixels); };
  style.WindowPadding = scaled(1.3F, 1);
  style.FramePadding = scaled(0.5F, 0.3F);
  style.ItemSpacing = scaled(0.5F, 0.4F);
  style.ItemInnerSpacing = scaled(0.5F, 0.4F);
  style.ScrollbarSize = style.GrabMinSize = std::round(0.6F * body_pixels);
  style.WindowBorderSize = style.ScrollbarRounding = 0;
  style.FrameBorderSize = 1;
  style.DisabledAlpha = 0.4F;
  style.AntiAliasedLinesUseTex = false;

  const std::initializer_list<std::pair<ImGuiCol, Colour>> colours{
      {ImGuiCol_Text, kParchment},
      {ImGuiCol_TextDisabled, faded(kAsh, 0.6F)},
      {ImGuiCol_TextSelectedBg, faded(kEmber, 0.35F)},
      {ImGuiCol_Border, faded(kBronze, 0.7F)},
      {ImGuiCol_Separator, faded(kBronze, 0.5F)},
      {ImGuiCol_ChildBg, faded(kBlack, 0.3F)},
      {ImGuiCol_FrameBg, faded(kBlack, 0.6F)},
      {ImGuiCol_FrameBgHovered, faded(kOak, 0.7F)},
      {ImGuiCol_FrameBgActive, kOak},
      {ImGuiCol_CheckMark, kGold},
      {ImGuiCol_SliderGrab, kBronze},
      {ImGuiCol_SliderGrabActive, kEmber},
      {ImGuiCol_ScrollbarBg, kClear},
      {ImGuiCol_ScrollbarGrab, faded(kBronze, 0.7F)},
      {ImGuiCol_ScrollbarGrabHovered, kBronze},
      {ImGuiCol_ScrollbarGrabActive, kGold},
      {imgui::focus_colour_id(), faded(kGold, 0.8F)},
  };
  for (const auto& [part, colour] : colours) {
    style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  }
}

float em(float count) { return count * Gui::current().fonts().pixels(Face::Body); }
ImVec2 em(float across, float down) { return whole({em(across), em(down)}); }
ImVec2 screen_size() { return ImGui::GetIO().DisplaySize; }

ImVec2 measure(std::string_view text, const TextStyle& style) {
  const Fonts& fonts = Gui::current().fonts();
  const float pixels = fonts.pixels(style.face);
  if (text.empty()) return {0, pixels};
  return fonts[style.face]->CalcTextSizeA(pixels, FLT_MAX, style.wrap_width, &text.front(),
                                          &text.back() + 1);
}

ImVec2 Painter::text(ImVec2 at, std::string_view text, const TextStyle& style) const {
  const ImVec2 size = measure(text, style);
  if (text.empty()) return size;
  Fonts& fonts = Gui::current().fonts();
  fonts.add_glyphs(text);
  const float pixels = fonts.pixels(style.face);
  const ImVec2 from = top_left(at, size, style.align);
  const float drop = std::ceil(pixels / 24);
  const auto put = [&](ImVec2 where, Colour colour) {
    list_.AddText(fonts[style.face], pixels, where, colour, &text.front(), &text.back() + 1,
                  style.wrap_width);
  };
  put(from + ImVec2(drop, drop), faded(kBlack, opacity_of(style.colour)));
  put(from, style.colour);
  return size;
}

ImVec2 Painter::caption(ImVec2 at, std::string_view text, const TextStyle& style) const {
  const ImVec2 margin = em(0.35F, 0.12F);
  const ImVec2 size = measure(text, style) + (margin * 2);
  const ImVec2 from = top_left(at, size, style.align);
  list_.AddRectFilled(from, from + size, faded(kSoot, 0.62F * opacity_of(style.colour)));
  this->text(from + margin, text, {style.face, style.colour, Align::TopLeft, style.wrap_width});
  return size;
}

float Painter::hint_width(std::string_view key, std::string_view meaning, Face face) {
  return cap_size(key, face).x + em(0.35F) + measure(meaning, {face}).x;
}

float Painter::hint(ImVec2 at, std::string_view key, std::string_view meaning, Face face) const {
  const ImVec2 size = whole(cap_size(key, face));
  const ImVec2 from = top_left(at, size, Align::Left);
  list_.AddRectFilled(from, from + size + ImVec2(0, 2 * hairline()), kSoot, em(0.15F));
  list_.AddRectFilled(from, from + size, kOak, em(0.15F));
  list_.AddRect(from, from + size, kBronze, em(0.15F));
  text(from + (size * 0.5F), key, {face, kGold, Align::Centre});
  text(at + ImVec2(size.x + em(0.35F), 0), meaning, {face, kParchment, Align::Left});
  return hint_width(key, meaning, face);
}

void Painter::outline(ImVec2 from, ImVec2 to, Colour colour) const {
  const float width = hairline();
  list_.AddRectFilled(from, {to.x, from.y + width}, colour);
  list_.AddRectFilled({from.x, to.y - width}, to, colour);
  list_.AddRectFilled({from.x, from.y + width}, {from.x + width, to.y - width}, colour);
  list_.AddRectFilled({to.x - width, from.y + width}, {to.x, to.y - width}, colour);
}

void Painter::panel(ImVec2 from, ImVec2 to, float opacity) const {
  from = whole(from);
  to = whole(to);
  const Colour lit = faded(IM_COL32(36, 25, 18, 255), opacity);
  const Colour dark = faded(kSoot, opacity);
  const ImVec2 edge(hairline(), hairline());
  list_.AddRectFilledMultiColor(from, to, lit, lit, dark, dark);
  outline(from - edge, to + edge, faded(kBlack, 0.7F));
  outline(from, to, kBronze);
  for (const ImVec2 corner : {from, to, ImVec2(from.x, to.y), ImVec2(to.x, from.y)}) {
    diamond(corner, em(0.2F), kBronze);
  }
}

void Painter::bar(ImVec2 from, ImVec2 to, float fraction, Colour colour) const {
  from = whole(from);
  to = whole(to);
  const ImVec2 edge(hairline(), hairline());
  const ImVec2 end(std::round(std::lerp(from.x, to.x, std::clamp(fraction, 0.F, 1.F))), to.y);
  const Colour shine = faded(kWhite, 0.16F);
  const Colour shade = faded(kBlack, 0.35F);
  list_.AddRectFilled(from - edge, to + edge, faded(kBlack, 0.75F));
  list_.AddRectFilled(from, end, colour);
  list_.AddRectFilledMultiColor(from, end, shine, shine, shade, shade);
}

void Painter::divider(ImVec2 centre, float width, float opacity) const {
  centre = whole(centre);
  const Colour strong = faded(kGold, 0.75F * opacity);
  const Colour gone = faded(kGold, 0);
  const ImVec2 thickness(0, hairline());
  const ImVec2 half(width / 2, 0);
  list_.AddRectFilledMultiColor(centre - half, centre + thickness, gone, strong, strong, gone);
  list_.AddRectFilledMultiColor(centre, centre + half + thickness, strong, gone, gone, strong);
  diamond(centre + (thickness * 0.5F), em(0.22F), faded(kGold, opacity));
}

void Painter::diamond(ImVec2 centre, float radius, Colour colour) const {
  list_.AddNgonFilled(centre, radius, colour, 4);
}

void Painter::arrow(ImVec2 centre, float radius, float degrees, Colour colour) const {
  const auto point = [&](float turn, float reach) {
    const float angle = (degrees + turn) * kRadiansPerDegree;
    return centre + (ImVec2(std::sin(angle), -std::cos(angle)) * reach);
  };
  const auto fill = [&](float reach, Colour with) {
    list_.AddTriangleFilled(point(0, reach), point(145, reach), point(215, reach), with);
  };
  fill(radius + (3 * hairline()), faded(kBlack, opacity_of(colour)));
  fill(radius, colour);
}

void Painter::picture(const Picture& picture, ImVec2 from, ImVec2 to, Colour tint) const {
  const ImVec2 box = to - from;
  const ImVec2 size = picture.size * std::min(box.x / picture.size.x, box.y / picture.size.y);
  const ImVec2 corner = top_left(from + (box * 0.5F), size, Align::Centre);
  list_.AddImage(imgui::id_of(picture.texture.get()), corner, corner + whole(size), {0, 0}, {1, 1},
                 tint);
}

void Painter::vignette(Colour colour) const {
  if (opacity_of(colour) <= 0) return;
  const ImVec2 size = screen_size();
  const float depth = 0.28F * std::min(size.x, size.y);
  const Colour gone = faded(colour, 0);
  list_.AddRectFilledMultiColor({0, 0}, {size.x, depth}, colour, colour, gone, gone);
  list_.AddRectFilledMultiColor({0, size.y - depth}, size, gone, gone, colour, colour);
  list_.AddRectFilledMultiColor({0, 0}, {depth, size.y}, colour, gone, gone, colour);
  list_.AddRectFilledMultiColor({size.x - depth, 0}, size, gone, colour, colour, gone);
}

}  // namespace undercroft::window::ui
