#include "app/window/device/text_input.h"

#include <string_view>
#include <utility>

#include "base/text.h"

namespace undercroft::window {
namespace {

void queue_typed_text(bool wanted) {
  SDL_EventState(SDL_TEXTINPUT, wanted ? SDL_ENABLE : SDL_DISABLE);
}

void disable_input_method() {
  // On a Steam Deck this would run a program, to hide a keyboard that is not showing.
  if (!TextInput::has_screen_keyboard()) SDL_StopTextInput();
  queue_typed_text(false);
}

}  // namespace

TextInput::TextInput() { disable_input_method(); }

bool TextInput::has_screen_keyboard() {
  // Wayland claims one whenever no keyboard is plugged in, whether or not any would show.
  return SDL_HasScreenKeyboardSupport() == SDL_TRUE &&
         std::string_view(SDL_GetCurrentVideoDriver()) == "x11";
}

void TextInput::set(State state, const SDL_Rect& cursor) {
  if (const State before = std::exchange(state_, state); before != state) {
    if (before == State::On) SDL_StopTextInput();
    if (state == State::On) SDL_StartTextInput();
    if (state == State::Expected) queue_typed_text(true);
    // SDL starts the input method itself if the window gains the focus while text is queued.
    if (state == State::Off) disable_input_method();
    composition_.clear();
    cursor_ = {};
  }
  if (state == State::On && SDL_RectEquals(&cursor, &cursor_) == SDL_FALSE) {
    cursor_ = cursor;
    SDL_SetTextInputRect(&cursor_);
  }
}

void TextInput::handle(const SDL_Event& event) {
  // On Windows, SDL can only do this to a window that has the focus.
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED &&
      state_ == State::Off) {
    disable_input_method();
  }
  if (event.type == SDL_TEXTINPUT) composition_.clear();
  if (event.type == SDL_TEXTEDITING) composition_ = clean_text(event.edit.text);
  if (event.type == SDL_TEXTEDITING_EXT) {
    composition_ = clean_text(Owned<char>(event.editExt.text).get());
  }
}

}  // namespace undercroft::window
