// The system's own keyboard and input method.
#include "app/window/device/text_input.h"

#include <algorithm>

#include "app/window/device/sdl.h"
#include "tests/window/posix/own_window.h"
#include "tests/window/posix/steam_stub.h"

namespace undercroft::test {
namespace {

TEST_F(Windows, ASteamDeckShowsItsKeyboardOnlyForATextField) {
  const SteamStub steam;
  Window ada(*desktop, 0, data_of("ada"), Words{"host", "--peaceful"} + on_loopback(),
             {"SteamDeck=1", "PATH=" + steam.folder()});
  ada.press({"Escape"});
  ASSERT_TRUE(ada.opens("The world "));
  ada.seek("Party");
  ada.choose("Name and avatar", "Right");
  ASSERT_TRUE(ada.opens("Name and avatar"));
  ada.seek("name", "Up");
  ada.seek("Choose a picture");
  ASSERT_EQ(steam.opened(), "");

  ada.choose("name", "Up");
  ASSERT_TRUE(eventually([&] { return steam.opened() == "steam://open/keyboard\n"; }))
      << steam.opened();
  ada.press({"Return"});
  EXPECT_TRUE(eventually([&] { return steam.opened().ends_with("steam://close/keyboard\n"); }));
}

TEST(TextInput, AnInputMethodThatSdlStartedIsStoppedWhenNoTypingComes) {
  using State = window::TextInput::State;
  const window::Subsystem events(SDL_INIT_EVENTS);
  window::TextInput input;
  input.set(State::Expected, {});
  SDL_StartTextInput();  // As when the window regains the focus.
  input.set(State::Off, {});
  EXPECT_EQ(SDL_GetEventState(SDL_TEXTEDITING), SDL_DISABLE);
}

TEST_F(OwnWindow, ACompositionShowsInTheChatUntilItIsTyped) {
  const auto send = [](SDL_Event event) { SDL_PushEvent(&event); };
  const auto press_enter = [&] {
    const SDL_Keysym key{.scancode = SDL_SCANCODE_RETURN, .sym = SDLK_RETURN};
    send({.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = key}});
    send({.key = {.type = SDL_KEYUP, .state = SDL_RELEASED, .keysym = key}});
  };
  const auto underlined_pixels = [&] {
    const auto is_underline = [](Rgba pixel) { return pixel == Rgba{150, 205, 255, 255}; };
    return std::ranges::count_if(desktop->pixels(0, 2 * kWindowWidth, 500).pixels, is_underline);
  };
  play([&](Peer& /*peer*/) {
    EXPECT_FALSE(SDL_IsTextInputActive());
    press_enter();
    ASSERT_TRUE(pages.opens("Chat"));
    const auto before = underlined_pixels();
    send({.edit = {.type = SDL_TEXTEDITING, .text = "にほん"}});
    ASSERT_TRUE(eventually([&] { return underlined_pixels() > before + 10; }));
    // Too long for the ordinary event.
    send({.editExt = {.type = SDL_TEXTEDITING_EXT,
                      .text = SDL_strdup("にほんごでながいぶんしょうをかきます")}});
    ASSERT_TRUE(eventually([&] { return underlined_pixels() > before + 100; }));
    send({.text = {.type = SDL_TEXTINPUT, .text = "日本語"}});
    ASSERT_TRUE(eventually([&] { return underlined_pixels() == before; }));
    press_enter();
    EXPECT_TRUE(pages.logs("ada shouts: 日本語\n"));
    EXPECT_TRUE(eventually([] { return SDL_IsTextInputActive() == SDL_FALSE; }));
  });
}

}  // namespace
}  // namespace undercroft::test
