// The fixture of the tests that open real windows.
#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "app/window/settings.h"
#include "tests/support/player.h"
#include "tests/window/posix/desktop.h"

namespace undercroft::test {

class Windows : public testing::Test {
 protected:
  void SetUp() override {
    if (!Desktop::possible()) GTEST_SKIP() << "Xvfb or xdotool is not installed";
    desktop.emplace();
  }

  /// A data directory whose window is cheap to draw and holds still.
  std::string data_of(const std::string& name) {
    const window::Settings settings{.name = name,
                                    .text_size = text_size,
                                    .flicker = 0,
                                    .frame_limit = 10,
                                    .stun_server = stun_server,
                                    .bindings = bindings};
    EXPECT_TRUE(window::save_settings(scratch / name, settings));
    return scratch / name;
  }
  Window open_menu(int half, const std::string& data) {
    Window menu(*desktop, half, data, Words{"menu"} + on_loopback());
    EXPECT_TRUE(menu.opens("Main menu"));
    return menu;
  }
  /// From the main menu to the first button of the last row of the settings.
  static void seek_controls(Window& window) {
    window.choose("Settings");
    ASSERT_TRUE(window.opens("Settings"));
    window.seek("Invert");
    window.press({"Down"});  // The column that this leads to depends on ImGui's version.
    ASSERT_TRUE(window.focus_moves());
    window.seek("Controls", "Left");
  }

  Scratch scratch;
  std::optional<Desktop> desktop;
  /// Never the default, so that no test can ask a public server.
  std::string stun_server = "127.0.0.1:3478";
  int text_size = window::Settings{}.text_size;
  window::Bindings bindings;
};

}  // namespace undercroft::test
