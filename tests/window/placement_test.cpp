// Where the window opens.
#include "app/window/placement.h"

#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <span>
#include <string_view>

#include "base/files.h"
#include "tests/support/paths.h"

namespace undercroft::window {
namespace {

TEST(Placement, TheFirstWindowTakesALikeShareOfADisplayOfAnyDensity) {
  const auto first_on = [](Area display) { return place_window(std::nullopt, {&display, 1}).area; };
  // Less the task bar of Windows at 100%, 150% and 200%.
  EXPECT_EQ(first_on({0, 0, 1366, 720}), (Area{203, 60, 960, 600}));
  EXPECT_EQ(first_on({0, 0, 2560, 1368}), (Area{320, 84, 1920, 1200}));
  EXPECT_EQ(first_on({0, 0, 3840, 2064}), (Area{480, 132, 2880, 1800}));
}

TEST(Placement, AWindowReturnsToItsDisplayOrElseToOneThatIsStillThere) {
  constexpr std::array kDisplays{Area{0, 0, 1920, 1040}, Area{-1280, 30, 1280, 994}};
  const Placement left{{-1200, 100, 900, 700}, true};
  EXPECT_EQ(place_window(left, kDisplays), left);
  EXPECT_EQ(place_window(left, std::span(kDisplays).first(1)),
            (Placement{{320, 120, 1280, 800}, true}));
  EXPECT_EQ(place_window(Placement{{5, 50, 1, 1}}, kDisplays).area, (Area{5, 50, 640, 400}));
}

TEST(Placement, AWindowThatMustMoveOrShrinkKeepsItsTitleBarOnTheDisplay) {
  constexpr std::array kDisplays{Area{0, 0, 1920, 1040}};
  const auto placed = [&](Area last) { return place_window(Placement{last}, kDisplays).area; };
  EXPECT_EQ(placed({1900, -300, 3000, 500}), (Area{0, 52, 1920, 500}));
  EXPECT_EQ(placed({320, 84, 1920, 1200}), (Area{0, 52, 1920, 988}));
  EXPECT_EQ(placed({100, 0, 900, 700}), (Area{100, 52, 900, 700}));
  // Snapped to the left half, under a title bar of 31 pixels.
  EXPECT_EQ(placed({0, 31, 960, 1009}), (Area{0, 31, 960, 1009}));
}

TEST(Placement, ComesBackAsItWasSavedAndADamagedFileIsIgnored) {
  const test::Scratch scratch;
  const std::filesystem::path data = scratch.path() / "data";
  EXPECT_FALSE(load_placement(data));
  const Placement placement{{-1200, 100, 900, 700}, true};
  ASSERT_TRUE(save_placement(data, placement));
  EXPECT_EQ(load_placement(data), placement);
  for (const std::string_view text :
       {"", "[]", R"({"x": 1})", R"({"x": 1e30, "y": 0, "width": 700, "height": 500})"}) {
    ASSERT_TRUE(write_file(data / "window.json", as_bytes(text)));
    EXPECT_FALSE(load_placement(data)) << text;
  }
}

}  // namespace
}  // namespace undercroft::window
