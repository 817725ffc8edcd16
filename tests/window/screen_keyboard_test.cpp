// The on-screen keyboard.
#include "app/window/ui/screen_keyboard.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "base/text.h"

namespace undercroft::window::ui {
namespace {

using enum PadCommand;

void give(ScreenKeyboard& keyboard, std::initializer_list<PadCommand> commands) {
  for (const PadCommand command : commands) keyboard.handle(command);
}

TEST(ScreenKeyboard, TypesEveryPrintableAsciiCharacterAndWhatEachKeyShows) {
  std::set<std::string> typed;
  for (const std::initializer_list<PadCommand> layer :
       {std::initializer_list<PadCommand>{Up}, {Up, Up, Right, Choose, Left, Down}}) {
    ScreenKeyboard keyboard("", 10);
    give(keyboard, layer);
    for (int row = 0; row < ScreenKeyboard::kRows - 1; ++row, keyboard.handle(Down)) {
      for (int column = 0; column < ScreenKeyboard::kColumns; ++column, keyboard.handle(Right)) {
        ASSERT_TRUE(keyboard.is_selected(row, column));
        for (const PadCommand before : {Clear, Shift}) {
          give(keyboard, {Clear, before});
          const std::string label(keyboard.label(row, column));
          keyboard.handle(Choose);
          EXPECT_EQ(keyboard.text(), label);
          EXPECT_EQ(count_characters(label), 1);
          typed.insert(label);
        }
      }
    }
  }
  for (char letter = '!'; letter <= '~'; ++letter) EXPECT_TRUE(typed.contains({letter})) << letter;
  EXPECT_TRUE(typed.contains("Å") && typed.contains("é"));
}

TEST(ScreenKeyboard, EditsAtItsCursorByWholeCharactersUpToTheLimit) {
  ScreenKeyboard keyboard("Åsa勇者", 7);
  give(keyboard, {Previous, Erase, Shift, Choose, Choose});
  EXPECT_EQ(keyboard.text(), "ÅsaQq者");
  keyboard.handle(Next);
  keyboard.type("éé");
  keyboard.handle(Space);
  EXPECT_EQ(keyboard.text(), "ÅsaQq者é");
}

RC_GTEST_PROP(ScreenKeyboard, AnyCommandsLeaveValidTextWithinTheLimit, ()) {
  ScreenKeyboard keyboard("勇é", 5);
  for (const int command :
       *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, static_cast<int>(Enter) + 1))) {
    if (keyboard.handle(static_cast<PadCommand>(command)) == ScreenKeyboard::Request::Paste)
      keyboard.type("者者");
    const std::string marked = '|' + keyboard.text().substr(0, keyboard.cursor()) + '|' +
                               keyboard.text().substr(keyboard.cursor()) + '|';
    RC_ASSERT(clean_text(marked) == marked);
    RC_ASSERT(count_characters(keyboard.text()) <= 5U);
  }
}

}  // namespace
}  // namespace undercroft::window::ui
