#include "app/window/ui/text_entry.h"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "app/window/ui/imgui_versions.h"
#include "app/window/ui/paint.h"
#include "app/window/ui/screen_keyboard_view.h"
#include "base/log.h"
#include "base/text.h"
#include "base/utf8.h"

namespace undercroft::window::ui {
namespace {

/// From the frame that opens a page until its field is active.
constexpr int kFramesToActivate = 4;

/// Cuts off what was typed or pasted beyond the limit.
int limit_length(ImGuiInputTextCallbackData* edit) {
  const std::size_t limit = *static_cast<const std::size_t*>(edit->UserData);
  const std::string_view text(edit->Buf, edit->BufTextLen);
  const auto kept = static_cast<int>(first_characters(text, limit).size());
  if (kept < edit->BufTextLen) edit->DeleteChars(kept, edit->BufTextLen - kept);
  return 0;
}

}  // namespace

void TextEntry::handle(const SDL_Event& event) {
  system_.handle(event);
  if (event.type == SDL_TEXTINPUT) ImGui::GetIO().AddInputCharactersUTF8(event.text.text);
}

void TextEntry::expect_typing() { expecting_frames_ = kFramesToActivate; }

std::optional<PadCommand> TextEntry::begin_frame(std::optional<PadCommand> command,
                                                 bool pad_in_use) {
  pad_in_use_ = pad_in_use;
  leaving_field_ = active_ && command == PadCommand::Back;
  active_ = false;
  if (leaving_field_) return std::nullopt;
  if (!keyboard_) return command;
  keyboard_->field_shown = false;
  if (command) keyboard_->request = keyboard_->keys.handle(*command);
  if (!pad_in_use) keyboard_->request = ScreenKeyboard::Request::Close;
  return std::nullopt;
}

bool TextEntry::field(const char* hint, std::string& text, std::size_t max_characters) {
  constexpr const char* kName = "##text";
  const ImGuiID id = ImGui::GetID(kName);
  bool entered = ImGui::InputTextWithHint(
      kName, hint, &text, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackEdit,
      limit_length, &max_characters);
  if (keyboard_ && keyboard_->field == id) entered |= take_from_keyboard(text);

  // One press activates a field that has the focus, and letters may follow within the same frame.
  if (ImGui::IsItemFocused()) expecting_frames_ = std::max(expecting_frames_, 1);
  if (!ImGui::IsItemActive()) return entered;
  if (leaving_field_) {
    ImGui::ClearActiveID();
  } else if (pad_in_use_ && !TextInput::has_screen_keyboard()) {
    ImGui::ClearActiveID();
    keyboard_ = OpenKeyboard{{text, max_characters}, id, ImGui::GetItemRectMin().y};
    log(Severity::Debug, "the on-screen keyboard is open");
  } else {
    active_ = true;
    cursor_ = imgui::text_cursor_position();
  }
  return entered;
}

bool TextEntry::take_from_keyboard(std::string& text) {
  using Request = ScreenKeyboard::Request;
  const Request request = std::exchange(keyboard_->request, Request::None);
  if (request == Request::Paste) keyboard_->keys.type(clean_text(clipboard_text()));
  text = keyboard_->keys.text();
  keyboard_->field_shown = true;
  // A page that has only just opened may not have had its place yet.
  keyboard_->field_y = ImGui::GetItemRectMin().y;
  if (request == Request::Enter || request == Request::Close) keyboard_.reset();
  return request == Request::Enter;
}

void TextEntry::draw_composition() const {
  const std::string& text = system_.composition();
  const ImVec2 size = measure(text);
  const ImVec2 from(std::max(0.F, std::min(cursor_.x, screen_size().x - size.x)), cursor_.y);
  const Painter painter = Painter::topmost();
  painter->AddRectFilled(from, from + size, kSoot);
  painter->AddRectFilled(from + ImVec2(0, size.y), from + size + em(0, 0.1F), kFrost);
  painter.text(from, text, {Face::Body, kFrost});
}

void TextEntry::end_frame(float pixels_per_point) {
  if (keyboard_ && !keyboard_->field_shown) keyboard_.reset();
  if (keyboard_) draw_screen_keyboard(keyboard_->keys, keyboard_->field_y);
  if (active_ && !system_.composition().empty()) draw_composition();

  using State = TextInput::State;
  const State idle = expecting_frames_ > 0 ? State::Expected : State::Off;
  expecting_frames_ = std::max(0, expecting_frames_ - 1);
  const auto points = [&](float pixels) { return static_cast<int>(pixels / pixels_per_point); };
  system_.set(active_ ? State::On : idle,
              {points(cursor_.x), points(cursor_.y), 1, points(em(1.2F))});
}

}  // namespace undercroft::window::ui
