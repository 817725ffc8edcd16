#include "app/window/ui/screen_keyboard.h"

#include <array>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"

namespace undercroft::window::ui {
namespace {

using LetterRows = std::array<std::string_view, ScreenKeyboard::kRows - 1>;

/// Plain and shifted, and then the same with accents.
constexpr auto kLetterLayers = std::to_array<LetterRows>({
    {"1234567890-=", "qwertyuiop[]", "asdfghjkl:/@", "zxcvbnm,._?!"},
    {"`~#$%^&*()+|", "QWERTYUIOP{}", "ASDFGHJKL;\\\"", "ZXCVBNM<>'ß€"},
    {"àáâãäåæąçćčď", "èéêëęěìíîïłñ", "ńňòóôõöőøœřś", "šťùúûüůűýźżž"},
    {"ÀÁÂÃÄÅÆĄÇĆČĎ", "ÈÉÊËĘĚÌÍÎÏŁÑ", "ŃŇÒÓÔÕÖŐØŒŘŚ", "ŠŤÙÚÛÜŮŰÝŹŻŽ"},
});

enum class WideKey : std::uint8_t { Shift, Accents, Space, Erase, Paste, Enter };
constexpr auto kWideKeyLabels =
    std::to_array<std::string_view>({"Shift", "Accents", "Space", "Erase", "Paste", "Enter"});

}  // namespace

ScreenKeyboard::ScreenKeyboard(std::string text, std::size_t max_characters)
    : text_(std::move(text)), max_characters_(max_characters), cursor_(text_.size()) {}

std::string_view ScreenKeyboard::label(int row, int column) const {
  if (row == kRows - 1) return kWideKeyLabels[column / key_columns(row)];
  std::string_view rest = kLetterLayers[(accents_ ? 2 : 0) + (shifted_ ? 1 : 0)][row];
  rest.remove_prefix(first_characters(rest, column).size());
  return first_characters(rest, 1);
}

void ScreenKeyboard::type(std::string_view text) {
  const std::size_t used = count_characters(text_);
  if (used >= max_characters_) return;
  const std::string_view part = first_characters(text, max_characters_ - used);
  text_.insert(cursor_, part);
  cursor_ += part.size();
}

void ScreenKeyboard::erase() {
  const std::size_t start = last_character_of(std::string_view(text_).substr(0, cursor_));
  text_.erase(start, cursor_ - start);
  cursor_ = start;
}

ScreenKeyboard::Request ScreenKeyboard::press_selected() {
  if (row_ < kRows - 1) {
    type(label(row_, column_));
    shifted_ = false;
    return Request::None;
  }
  switch (static_cast<WideKey>(column_ / key_columns(row_))) {
    case WideKey::Shift:
      return handle(PadCommand::Shift);
    case WideKey::Accents:
      accents_ = !accents_;
      return Request::None;
    case WideKey::Space:
      return handle(PadCommand::Space);
    case WideKey::Erase:
      return handle(PadCommand::Erase);
    case WideKey::Paste:
      return Request::Paste;
    case WideKey::Enter:
      break;
  }
  return Request::Enter;
}

ScreenKeyboard::Request ScreenKeyboard::handle(PadCommand command) {
  switch (command) {
    case PadCommand::Up:
      row_ = (row_ + kRows - 1) % kRows;
      break;
    case PadCommand::Down:
      row_ = (row_ + 1) % kRows;
      break;
    case PadCommand::Left:
      column_ = (column_ + kColumns - key_columns(row_)) % kColumns;
      break;
    case PadCommand::Right:
      column_ = (column_ + key_columns(row_)) % kColumns;
      break;
    case PadCommand::Erase:
      erase();
      break;
    case PadCommand::Space:
      type(" ");
      break;
    case PadCommand::Previous:
      cursor_ = last_character_of(std::string_view(text_).substr(0, cursor_));
      break;
    case PadCommand::Next:
      cursor_ += first_characters(std::string_view(text_).substr(cursor_), 1).size();
      break;
    case PadCommand::Shift:
      shifted_ = !shifted_;
      break;
    case PadCommand::Clear:
      text_.clear();
      cursor_ = 0;
      break;
    case PadCommand::Choose:
      return press_selected();
    case PadCommand::Back:
      return Request::Close;
    case PadCommand::Enter:
      return Request::Enter;
  }
  return Request::None;
}

}  // namespace undercroft::window::ui
