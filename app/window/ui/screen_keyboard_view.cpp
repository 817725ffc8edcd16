#include "app/window/ui/screen_keyboard_view.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

#include "app/window/ui/paint.h"

namespace undercroft::window::ui {
namespace {

constexpr auto kKeyboardHints = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"X", "Erase"},
    {"Y", "Space"},
    {"LT", "Shift"},
    {"LB RB", "Move"},
    {"Back", "Clear"},
    {"B", "Close"},
    {"Start", "Enter"},
});

/// A long text is moved left, so that the cursor shows.
void draw_typed_line(const ScreenKeyboard& keyboard, ImVec2 from, ImVec2 to) {
  const Painter painter = Painter::topmost();
  const std::string_view text = keyboard.text();
  const float before_cursor = measure(text.substr(0, keyboard.cursor())).x;
  const ImVec2 start(std::min(from.x + em(0.4F), to.x - em(2) - before_cursor),
                     (from.y + to.y) / 2);
  const ImVec2 cursor = start + ImVec2(before_cursor, 0);
  painter->AddRectFilled(from, to, kBlack);
  painter->PushClipRect(from, to, true);
  painter.text(start, text, {Face::Body, kParchment, Align::Left});
  painter->AddRectFilled(cursor - em(0, 0.55F), cursor + em(0.1F, 0.55F), kGold);
  painter->PopClipRect();
}

void draw_keyboard_hints(ImVec2 left, float width) {
  float spare = width;
  for (const auto& [button, meaning] : kKeyboardHints) {
    spare -= Painter::hint_width(button, meaning, Face::Small);
  }
  for (const auto& [button, meaning] : kKeyboardHints) {
    left.x += Painter::topmost().hint(left, button, meaning, Face::Small) +
              (spare / (kKeyboardHints.size() - 1));
  }
}

}  // namespace

void draw_screen_keyboard(const ScreenKeyboard& keyboard, float field_y) {
  const Painter painter = Painter::topmost();
  const ImVec2 pitch = em(2.95F, 1.65F);
  const ImVec2 between = em(0.2F, 0.2F);
  const ImVec2 margin = em(0.5F, 0.5F);
  // One row more for the text, and one for the hints.
  const ImVec2 inside((pitch.x * ScreenKeyboard::kColumns) - between.x,
                      pitch.y * (ScreenKeyboard::kRows + 2));
  const ImVec2 spare = screen_size() - inside;
  const ImVec2 from(std::floor(spare.x / 2),
                    field_y < screen_size().y / 2 ? spare.y - (2 * margin.y) : 2 * margin.y);
  painter.panel(from - margin, from + inside + margin, 1);
  draw_typed_line(keyboard, from, from + ImVec2(inside.x, pitch.y - between.y));

  for (int row = 0; row < ScreenKeyboard::kRows; ++row) {
    const int columns = ScreenKeyboard::key_columns(row);
    for (int column = 0; column < ScreenKeyboard::kColumns; column += columns) {
      const ImVec2 corner = from + ImVec2(pitch.x * column, pitch.y * (row + 1));
      const ImVec2 size = ImVec2(pitch.x * columns, pitch.y) - between;
      const bool selected = keyboard.is_selected(row, column);
      painter->AddRectFilled(corner, corner + size, selected ? kBronze : kOak);
      if (selected) painter.outline(corner, corner + size, kGold);
      painter.text(corner + (size * 0.5F), keyboard.label(row, column),
                   {Face::Body, selected ? kWhite : kParchment, Align::Centre});
    }
  }
  draw_keyboard_hints(from + ImVec2(0, inside.y - em(0.7F)), inside.x);
}

}  // namespace undercroft::window::ui
