// Draws the on-screen keyboard over everything else.
#pragma once

#include "app/window/ui/screen_keyboard.h"

namespace undercroft::window::ui {

/// At the top or the bottom of the window, whichever is further from the field at `field_y`.
void draw_screen_keyboard(const ScreenKeyboard& keyboard, float field_y);

}  // namespace undercroft::window::ui
