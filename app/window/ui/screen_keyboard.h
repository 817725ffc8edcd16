// A keyboard that is worked with a gamepad, and the text that it edits. It draws nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "app/window/input/menu_pad.h"

namespace undercroft::window::ui {

class ScreenKeyboard {
 public:
  static constexpr int kColumns = 12;
  /// The last row holds keys that type no letter, each two columns wide.
  static constexpr int kRows = 5;

  /// What a command leaves for the caller to do.
  enum class Request : std::uint8_t { None, Paste, Enter, Close };

  ScreenKeyboard(std::string text, std::size_t max_characters);

  Request handle(PadCommand command);
  /// Inserts as much of UTF-8 `text` at the cursor as there is room for.
  void type(std::string_view text);

  [[nodiscard]] const std::string& text() const { return text_; }
  /// In bytes.
  [[nodiscard]] std::size_t cursor() const { return cursor_; }

  [[nodiscard]] static int key_columns(int row) { return row == kRows - 1 ? 2 : 1; }
  [[nodiscard]] std::string_view label(int row, int column) const;
  [[nodiscard]] bool is_selected(int row, int column) const {
    return row == row_ && column / key_columns(row) == column_ / key_columns(row);
  }

 private:
  Request press_selected();
  void erase();

  std::string text_;
  std::size_t max_characters_;
  std::size_t cursor_;
  int row_ = 1;
  int column_ = 0;
  bool shifted_ = false;  ///< For one letter.
  bool accents_ = false;
};

}  // namespace undercroft::window::ui
