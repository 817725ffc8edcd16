// The interface's colours and drawing primitives. They draw at a given place and take no input.
// Lengths are given in `em`, the height of ordinary text, so that everything scales together.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <string_view>

#include "app/window/ui/gui.h"

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float scale) { return {a.x * scale, a.y * scale}; }

namespace undercroft::window::ui {

using Colour = ImU32;
inline constexpr Colour kBlack = IM_COL32(0, 0, 0, 255);
inline constexpr Colour kWhite = IM_COL32(255, 255, 255, 255);
inline constexpr Colour kSoot = IM_COL32(17, 12, 10, 255);
inline constexpr Colour kOak = IM_COL32(52, 37, 26, 255);
inline constexpr Colour kBronze = IM_COL32(124, 90, 48, 255);
inline constexpr Colour kGold = IM_COL32(240, 190, 100, 255);
inline constexpr Colour kEmber = IM_COL32(255, 138, 48, 255);
inline constexpr Colour kParchment = IM_COL32(238, 224, 196, 255);
inline constexpr Colour kAsh = IM_COL32(176, 161, 138, 255);
inline constexpr Colour kBlood = IM_COL32(186, 36, 30, 255);
inline constexpr Colour kAlarm = IM_COL32(255, 132, 112, 255);
inline constexpr Colour kMoss = IM_COL32(150, 214, 130, 255);
inline constexpr Colour kFrost = IM_COL32(150, 205, 255, 255);

/// `opacity` is clamped between 0 and 1.
Colour faded(Colour colour, float opacity);

/// Which point of a thing is put at the given place.
enum class Align : std::uint8_t { TopLeft, Top, TopRight, Left, Centre, Right, BottomLeft, Bottom };

void apply_theme(float body_pixels);
float em(float count = 1);
ImVec2 em(float across, float down);
ImVec2 screen_size();

struct TextStyle {
  Face face = Face::Body;
  Colour colour = kParchment;
  Align align = Align::TopLeft;
  float wrap_width = 0;  ///< 0 keeps it on one line.
};
ImVec2 measure(std::string_view text, const TextStyle& style = {});

/// Draws into one of ImGui's lists.
class Painter {
 public:
  /// Over the picture of the dungeon, and under any page.
  static Painter hud() { return Painter(*ImGui::GetBackgroundDrawList()); }
  /// In the page that is being laid out.
  static Painter page() { return Painter(*ImGui::GetWindowDrawList()); }
  static Painter topmost() { return Painter(*ImGui::GetForegroundDrawList()); }

  ImDrawList* operator->() const { return &list_; }

  /// Any text is safe here: nothing in it is markup. Returns its size.
  ImVec2 text(ImVec2 at, std::string_view text, const TextStyle& style = {}) const;
  /// Text on a dark strip.
  ImVec2 caption(ImVec2 at, std::string_view text, const TextStyle& style) const;
  /// A key's name in its cap, and then what it does. `at` is the middle of the left edge.
  float hint(ImVec2 at, std::string_view key, std::string_view meaning, Face face) const;
  static float hint_width(std::string_view key, std::string_view meaning, Face face);

  /// A thin line just inside the rectangle.
  void outline(ImVec2 from, ImVec2 to, Colour colour) const;
  /// A dark rectangle with a bronze border.
  void panel(ImVec2 from, ImVec2 to, float opacity = 0.8F) const;
  void bar(ImVec2 from, ImVec2 to, float fraction, Colour colour) const;
  /// A horizontal line with a diamond in its middle.
  void divider(ImVec2 centre, float width, float opacity = 1) const;
  void diamond(ImVec2 centre, float radius, Colour colour) const;
  /// Points `degrees` clockwise from up.
  void arrow(ImVec2 centre, float radius, float degrees, Colour colour) const;
  /// As large as fits the box, in its middle.
  void picture(const Picture& picture, ImVec2 from, ImVec2 to, Colour tint = kWhite) const;
  /// Colours the screen's edges.
  void vignette(Colour colour) const;

 private:
  explicit Painter(ImDrawList& list) : list_(list) {}
  ImDrawList& list_;
};

}  // namespace undercroft::window::ui
