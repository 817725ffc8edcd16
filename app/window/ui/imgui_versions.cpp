#include "app/window/ui/imgui_versions.h"

#include <imgui_internal.h>

#include <cstdint>

namespace undercroft::window::ui::imgui {
namespace {

const char* (*clipboard_getter)() = nullptr;
void (*clipboard_setter)(const char*) = nullptr;

}  // namespace

void set_up(const char* (*get_clipboard)(), void (*set_clipboard)(const char*)) {
  clipboard_getter = get_clipboard;
  clipboard_setter = set_clipboard;
  const auto get = [](auto* /*context*/) { return clipboard_getter(); };
  const auto set = [](auto* /*context*/, const char* text) { clipboard_setter(text); };
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#else
  io.GetClipboardTextFn = get;
  io.SetClipboardTextFn = set;
#endif
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;
#else
  for (int key = 0; key < ImGuiKey_COUNT; ++key) io.KeyMap[key] = key;
#endif
}

#if IMGUI_VERSION_NUM >= 18700
void set_key(ImGuiKey key, bool down) { ImGui::GetIO().AddKeyEvent(key, down); }
void set_modifiers(bool control, bool shift) {
  set_key(ImGuiMod_Ctrl, control);
  set_key(ImGuiMod_Shift, shift);
}
void set_mouse_position(ImVec2 position) {
  ImGui::GetIO().AddMousePosEvent(position.x, position.y);
}
void set_mouse_button(bool down) { ImGui::GetIO().AddMouseButtonEvent(0, down); }
void turn_mouse_wheel(float amount) { ImGui::GetIO().AddMouseWheelEvent(0, amount); }
ImVec2 text_cursor_position() { return GImGui->PlatformImeData.InputPos; }
#else
void set_key(ImGuiKey key, bool down) { ImGui::GetIO().KeysDown[key] = down; }
void set_modifiers(bool control, bool shift) {
  ImGui::GetIO().KeyCtrl = control;
  ImGui::GetIO().KeyShift = shift;
}
void set_mouse_position(ImVec2 position) { ImGui::GetIO().MousePos = position; }
void set_mouse_button(bool down) { ImGui::GetIO().MouseDown[0] = down; }
void turn_mouse_wheel(float amount) { ImGui::GetIO().MouseWheel += amount; }
ImVec2 text_cursor_position() { return GImGui->PlatformImePos; }
#endif

#if IMGUI_VERSION_NUM >= 19140
void show_focus() { ImGui::SetNavCursorVisible(true); }
bool invisible_button(const char* name, ImVec2 size) {
  ImGui::PushStyleColor(ImGuiCol_NavCursor, 0U);
  const bool pressed = ImGui::InvisibleButton(name, size, ImGuiButtonFlags_EnableNav);
  ImGui::PopStyleColor();
  return pressed;
}
ImGuiCol focus_colour_id() { return ImGuiCol_NavCursor; }
#else
void show_focus() { GImGui->NavDisableHighlight = false; }
bool invisible_button(const char* name, ImVec2 size) { return ImGui::InvisibleButton(name, size); }
ImGuiCol focus_colour_id() { return ImGuiCol_NavHighlight; }
#endif

void begin_child(const char* name, ImVec2 size) {
#if IMGUI_VERSION_NUM >= 19090
  ImGui::BeginChild(name, size,
                    ImGuiChildFlags_AlwaysUseWindowPadding | ImGuiChildFlags_NavFlattened);
#elif IMGUI_VERSION_NUM >= 19000
  ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding,
                    ImGuiWindowFlags_NavFlattened);
#else
  ImGui::BeginChild(name, size, false,
                    ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NavFlattened);
#endif
}

#if IMGUI_VERSION_NUM >= 19200
void set_font_size(float pixels) { ImGui::GetStyle().FontSizeBase = pixels; }
bool has_glyph(ImFont& font, ImWchar letter) { return font.IsGlyphInFont(letter); }
#else
void set_font_size(float /*pixels*/) {}  // A font has only the size that it was made with.
bool has_glyph(ImFont& font, ImWchar letter) { return font.FindGlyphNoFallback(letter) != nullptr; }
#endif

// The id is a pointer up to 1.91.3, and then an integer. These casts suit both.
ImTextureID id_of(SDL_Texture* texture) {
  return ImTextureID(reinterpret_cast<std::uintptr_t>(texture));
}
SDL_Texture* texture_of(const ImDrawCmd& command) {
  return reinterpret_cast<SDL_Texture*>(std::uintptr_t(command.GetTexID()));
}

}  // namespace undercroft::window::ui::imgui
