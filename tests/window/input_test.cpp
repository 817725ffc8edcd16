// Bindings, gamepads and steering.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <optional>
#include <set>
#include <string>

#include "app/window/device/screen.h"
#include "app/window/input/controls.h"
#include "app/window/input/menu_pad.h"
#include "app/window/play/player_controller.h"
#include "tests/window/virtual_pad.h"

namespace undercroft::window {
namespace {

constexpr Input kKeyW{Device::Key, SDL_SCANCODE_W};
constexpr float kFrameSeconds = 1.F / 60;

TEST(Bindings, EveryDefaultIsARealInputThatServesOneControlAtATime) {
  const Bindings bindings;
  std::set<std::pair<Input, Occasion>> used;
  for (std::size_t i = 0; i < kControls.size(); ++i) {
    for (std::size_t slot = 0; slot < kSlots; ++slot) {
      const std::optional<Input> input = bindings[static_cast<Control>(i)][slot];
      ASSERT_EQ(input.has_value(), !kControls[i].defaults[slot].empty()) << kControls[i].name;
      if (!input) continue;
      for (const Occasion occasion : {Occasion::Fights, Occasion::Levels}) {
        if (kControls[i].occasion != occasion && kControls[i].occasion != Occasion::Always)
          continue;
        EXPECT_TRUE(used.insert({*input, occasion}).second) << name_of(*input);
      }
      EXPECT_EQ(input->on_pad(), slot == kPadSlot);
      EXPECT_FALSE(label_of(*input).empty());
    }
  }
}

TEST(Bindings, AKeyGivenToOneControlLeavesTheOther) {
  Bindings bindings;
  bindings.bind(Control::Drink, 1, kKeyW);
  EXPECT_EQ(bindings[Control::Drink][1], kKeyW);
  EXPECT_EQ(bindings[Control::Forward][0], std::nullopt);
}

TEST(Bindings, EveryKeyHasANameOfItsOwn) {
  for (int code = SDL_SCANCODE_A; code < SDL_NUM_SCANCODES; ++code) {
    const Input key{Device::Key, code};
    EXPECT_EQ(input_named(name_of(key)), key) << code;
    EXPECT_FALSE(label_of(key).empty()) << code;
  }
}

TEST(Bindings, TheGuiKeysAreReadByTheirNamesOnLinuxAndOnWindows) {
  for (const char* name : {"Left GUI", "Left Windows"}) {
    EXPECT_EQ(input_named(name), (Input{Device::Key, SDL_SCANCODE_LGUI})) << name;
  }
  for (const char* name : {"Right GUI", "right windows"}) {
    EXPECT_EQ(input_named(name), (Input{Device::Key, SDL_SCANCODE_RGUI})) << name;
  }
}

RC_GTEST_PROP(Bindings, AnyTextNamesNothingOrAnInputThatKeepsItsName, (const std::string& tail)) {
  const std::string prefix = *rc::gen::element<std::string>("", "pad ", "pad +", "mouse ", "key ");
  const std::string word = *rc::gen::element<std::string>("", "a", "leftx", "2", "F1");
  const std::optional<Input> input =
      input_named(prefix + word + (*rc::gen::arbitrary<bool>() ? tail : ""));
  if (!input) return;
  RC_ASSERT(input_named(name_of(*input)) == input);
  RC_ASSERT(!label_of(*input).empty());
}

TEST(Raster, TheClassicPictureIs320By200AtAnyWholeMultiple) {
  for (const int times : {2, 4, 9}) {
    const Raster raster = raster_for({320 * times, 200 * times}, 1);
    EXPECT_EQ(raster.picture, (Size{320, 200}));
    EXPECT_EQ(raster.pixel_size, times);
  }
  EXPECT_EQ(raster_for({1280, 800}, 2).picture, (Size{640, 400}));
  EXPECT_EQ(raster_for({1283, 777}, 0).picture, (Size{1283, 777}));
}

RC_GTEST_PROP(Raster, FillsAnyWindowWithLessThanAPixelToSpare, ()) {
  const int width = *rc::gen::inRange(1, 8000);
  const int height = *rc::gen::inRange(1, 5000);
  const auto [picture, pixel_size] = raster_for({width, height}, *rc::gen::inRange(0, 5));
  for (const int spare :
       {(picture.width * pixel_size) - width, (picture.height * pixel_size) - height}) {
    RC_ASSERT(spare >= 0 && spare < pixel_size);
  }
}

class Gamepad : public testing::Test {
 protected:
  Gamepad() {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    next_frame();
  }

  void next_frame() {
    controls.begin_frame();
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) controls.handle(event);
  }
  Steering steering() {
    next_frame();
    return controller.steer_first_person(controls.axes(), settings, kFrameSeconds);
  }

  Settings settings;
  Controls controls{settings.bindings};
  PlayerController controller;
};

TEST_F(Gamepad, OneStickWalksWhileTheOtherLooks) {
  test::VirtualPad pad;
  next_frame();
  pad.push(SDL_CONTROLLER_AXIS_LEFTX, 1);
  Steering sideways = steering();
  EXPECT_EQ(sideways.percent, 100);
  EXPECT_EQ(sideways.heading, angle_of(Direction::East));
  EXPECT_EQ(sideways.head, angle_of(Direction::North));

  pad.push(SDL_CONTROLLER_AXIS_LEFTX, 0.6F);
  pad.push(SDL_CONTROLLER_AXIS_RIGHTX, 1);
  pad.push(SDL_CONTROLLER_AXIS_RIGHTY, -0.5F);
  for (int frame = 0; frame < 30; ++frame) sideways = steering();
  EXPECT_NEAR(sideways.percent, 50, 1);
  EXPECT_GT(sideways.head, 20);
  EXPECT_LT(sideways.head, 100);
  EXPECT_EQ(sideways.weapon, sideways.head);
  EXPECT_NEAR(sideways.heading, sideways.head + 64, 1);
  EXPECT_GT(controller.pitch_degrees(), 5);
}

TEST_F(Gamepad, AStickThatRestsOffCentreDoesNothing) {
  test::VirtualPad pad;
  next_frame();
  pad.push(SDL_CONTROLLER_AXIS_LEFTY, 0.15F);
  pad.push(SDL_CONTROLLER_AXIS_RIGHTX, 0.15F);
  EXPECT_EQ(steering().percent, 0);
  EXPECT_EQ(controller.yaw_degrees(), 0);
}

TEST_F(Gamepad, CanBePulledOutMidStrideAndPluggedInAgain) {
  const std::size_t others = controls.pads();
  for (int time = 0; time < 2; ++time) {
    {
      test::VirtualPad pad;
      next_frame();
      EXPECT_EQ(controls.pads(), others + 1);
      pad.push(SDL_CONTROLLER_AXIS_LEFTY, -1);
      EXPECT_EQ(steering().percent, 100);
      EXPECT_EQ(controls.label(Control::Interact), "A");
    }
    EXPECT_EQ(steering().percent, 0);
    EXPECT_EQ(controls.pads(), others);
    EXPECT_EQ(controls.label(Control::Interact), "E");
  }
}

TEST_F(Gamepad, ATriggerOrAReboundButtonIsPressedOnceAndThenHeld) {
  settings.bindings.bind(Control::Shoot, kPadSlot, input_named("pad b"));
  test::VirtualPad pad;
  next_frame();
  pad.push(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
  pad.set(SDL_CONTROLLER_BUTTON_B, true);
  next_frame();
  EXPECT_TRUE(controls.pressed(Control::Strike) && controls.pressed(Control::Shoot));
  next_frame();
  EXPECT_FALSE(controls.pressed(Control::Strike) || controls.pressed(Control::Shoot));
  EXPECT_TRUE(controls.held(Control::Strike) && controls.held(Control::Shoot));
}

TEST_F(Gamepad, StartOpensTheMenuWhileNoButtonIsBoundToIt) {
  test::VirtualPad pad;
  const auto start_opens_the_menu = [&] {
    pad.set(SDL_CONTROLLER_BUTTON_START, false);
    next_frame();
    pad.set(SDL_CONTROLLER_BUTTON_START, true);
    next_frame();
    return controls.menu_pressed();
  };
  settings.bindings.bind(Control::Map, kPadSlot, input_named("pad start"));
  EXPECT_TRUE(start_opens_the_menu());
  settings.bindings.bind(Control::Menu, kPadSlot, input_named("pad b"));
  EXPECT_FALSE(start_opens_the_menu());
}

TEST_F(Gamepad, AChatControlWithNoButtonHasItsDefaultUnlessThatServesAnother) {
  settings.bindings.bind(Control::Shout, kPadSlot, std::nullopt);
  settings.bindings.bind(Control::Map, kPadSlot, input_named("pad dpdown"));
  test::VirtualPad pad;
  next_frame();
  pad.set(SDL_CONTROLLER_BUTTON_DPAD_UP, true);
  pad.set(SDL_CONTROLLER_BUTTON_DPAD_DOWN, true);
  next_frame();
  EXPECT_TRUE(controls.pressed(Control::Shout));
  EXPECT_EQ(controls.label(Control::Shout), "D-pad ↑");
  EXPECT_FALSE(controls.pressed(Control::Say));
  EXPECT_EQ(controls.label(Control::Say), "T");

  settings.bindings.bind(Control::Map, kPadSlot, std::nullopt);
  EXPECT_TRUE(controls.pressed(Control::Say));
  EXPECT_EQ(controls.label(Control::Map), "M");
}

TEST_F(Gamepad, OnAPageAHeldStickRepeatsUnlessItWasHeldBeforeAndATremblingOneMovesOnce) {
  test::VirtualPad pad;
  MenuPad menu;
  const auto moves_in = [&](int frames, float push, bool page_open = true) {
    pad.push(SDL_CONTROLLER_AXIS_LEFTY, push);
    int moves = 0;
    for (int frame = 0; frame < frames; ++frame) {
      next_frame();
      moves += menu.update(controls, kFrameSeconds, page_open) == PadCommand::Down ? 1 : 0;
    }
    return moves;
  };
  next_frame();
  EXPECT_EQ(moves_in(2, 1, false) + moves_in(60, 1), 0);
  EXPECT_EQ(moves_in(2, 0) + moves_in(2, 0.65F) + moves_in(2, 0.55F) + moves_in(2, 0.65F), 1);
  EXPECT_GT(moves_in(60, 1), 5);
  EXPECT_EQ(moves_in(60, 0), 0);
}

TEST(PlayerController, FromAboveTwoKeysLeadAlongACorridorAndThePointerAims) {
  PlayerController controller;
  const AxisInput up_and_right{.move = {0.7F, -0.7F}};
  const Steering keys_alone = controller.steer_isometric(up_and_right, {200, 100}, kFrameSeconds);
  EXPECT_EQ(keys_alone.heading, angle_of(Direction::North));
  EXPECT_EQ(keys_alone.weapon, angle_of(Direction::North));

  const Steering with_mouse = controller.steer_isometric(
      {.move = up_and_right.move, .mouse = {1, 0}}, {200, 100}, kFrameSeconds);
  EXPECT_EQ(with_mouse.heading, angle_of(Direction::North));
  EXPECT_EQ(with_mouse.weapon, angle_of(Direction::East));

  const Steering with_stick =
      controller.steer_isometric({.look = {-0.7F, 0.7F}}, {200, 100}, kFrameSeconds);
  EXPECT_EQ(with_stick.weapon, angle_of(Direction::South));
}

TEST(PlayerController, TheHeadTurnsFirstAndTheBodyFollows) {
  PlayerController controller;
  const Steering glance = controller.steer_first_person({.mouse = {200, 0}}, {}, kFrameSeconds);
  EXPECT_GT(glance.head, 0);
  EXPECT_EQ(glance.heading, 0);
  const Steering turned = controller.steer_first_person({.mouse = {700, 9000}}, {}, kFrameSeconds);
  EXPECT_GT(turned.heading, 0);
  EXPECT_LT(turned.heading, turned.head);
  EXPECT_GT(controller.pitch_degrees(), -90);
}

}  // namespace
}  // namespace undercroft::window
