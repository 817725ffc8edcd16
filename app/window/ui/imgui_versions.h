// All that differs between the versions of Dear ImGui that we build with: 1.86, and 1.89 onwards.
#pragma once

#include <imgui.h>

#include "app/window/device/sdl.h"

namespace undercroft::window::ui::imgui {

/// Connects the clipboard, and makes input take effect in the very next frame.
void set_up(const char* (*get_clipboard)(), void (*set_clipboard)(const char*));

void set_key(ImGuiKey key, bool down);
void set_modifiers(bool control, bool shift);
void set_mouse_position(ImVec2 position);
void set_mouse_button(bool down);
void turn_mouse_wheel(float amount);

/// ImGui hides the focus after a click, and no key activates a widget until it shows again.
void show_focus();
ImGuiCol focus_colour_id();
/// One that the arrow keys can reach, and that stays invisible when they do.
bool invisible_button(const char* name, ImVec2 size);
/// A padded child window that the arrow keys enter and leave freely.
void begin_child(const char* name, ImVec2 size);
/// The top of the cursor in the active text field.
ImVec2 text_cursor_position();

/// The size of the text in ImGui's own widgets. It must be that of the first font.
void set_font_size(float pixels);
bool has_glyph(ImFont& font, ImWchar letter);

ImTextureID id_of(SDL_Texture* texture);
SDL_Texture* texture_of(const ImDrawCmd& command);

}  // namespace undercroft::window::ui::imgui
