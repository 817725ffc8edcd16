#include "app/window/ui/menu_keys.h"

#include <algorithm>
#include <array>
#include <utility>

#include "app/window/ui/imgui_versions.h"

namespace undercroft::window::ui {
namespace {

/// By what the key means on the player's layout, so that Ctrl-Z is wherever their Z is.
constexpr auto kEditingKeys = std::to_array<std::pair<SDL_Keycode, ImGuiKey>>({
    {SDLK_TAB, ImGuiKey_Tab},
    {SDLK_LEFT, ImGuiKey_LeftArrow},
    {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_UP, ImGuiKey_UpArrow},
    {SDLK_DOWN, ImGuiKey_DownArrow},
    {SDLK_PAGEUP, ImGuiKey_PageUp},
    {SDLK_PAGEDOWN, ImGuiKey_PageDown},
    {SDLK_HOME, ImGuiKey_Home},
    {SDLK_END, ImGuiKey_End},
    {SDLK_INSERT, ImGuiKey_Insert},
    {SDLK_DELETE, ImGuiKey_Delete},
    {SDLK_BACKSPACE, ImGuiKey_Backspace},
    {SDLK_SPACE, ImGuiKey_Space},
    {SDLK_RETURN, ImGuiKey_Enter},
    {SDLK_KP_ENTER, ImGuiKey_Enter},
    {SDLK_a, ImGuiKey_A},
    {SDLK_c, ImGuiKey_C},
    {SDLK_v, ImGuiKey_V},
    {SDLK_x, ImGuiKey_X},
    {SDLK_y, ImGuiKey_Y},
    {SDLK_z, ImGuiKey_Z},
});

constexpr auto kPadKeys = std::to_array<std::pair<PadCommand, ImGuiKey>>({
    {PadCommand::Up, ImGuiKey_UpArrow},
    {PadCommand::Down, ImGuiKey_DownArrow},
    {PadCommand::Left, ImGuiKey_LeftArrow},
    {PadCommand::Right, ImGuiKey_RightArrow},
    {PadCommand::Choose, ImGuiKey_Enter},
    {PadCommand::Previous, ImGuiKey_PageUp},
    {PadCommand::Next, ImGuiKey_PageDown},
});

constexpr std::array kPageKeys{SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER, SDL_SCANCODE_SPACE,
                               SDL_SCANCODE_UP,     SDL_SCANCODE_DOWN,     SDL_SCANCODE_LEFT,
                               SDL_SCANCODE_RIGHT,  SDL_SCANCODE_PAGEUP,   SDL_SCANCODE_PAGEDOWN,
                               SDL_SCANCODE_HOME,   SDL_SCANCODE_END};

/// Presses the key that `table` has for `wanted`, if any, and returns it.
template <typename Table, typename Wanted>
std::optional<ImGuiKey> press_from(const Table& table, Wanted wanted, bool typing) {
  for (auto [from, key] : table) {
    if (from != wanted) continue;
    // Only Space activates every kind of widget in every version.
    if (key == ImGuiKey_Enter && !typing) key = ImGuiKey_Space;
    if (key == ImGuiKey_Space && !typing) imgui::show_focus();
    imgui::set_key(key, true);
    return key;
  }
  return std::nullopt;
}

}  // namespace

bool works_a_page(Input input) {
  if (input.device == Device::Mouse) return input.code == SDL_BUTTON_LEFT;
  if (input.device == Device::Key) return std::ranges::count(kPageKeys, input.code) > 0;
  return std::ranges::any_of(kPadKeys,
                             [&](const auto& row) { return row.first == command_of(input); });
}

void MenuKeys::handle(const SDL_KeyboardEvent& event, bool typing) {
  if (event.repeat != 0) return;  // ImGui repeats keys by itself.
  const SDL_Keysym& key = event.keysym;
  imgui::set_modifiers((key.mod & KMOD_CTRL) != 0, (key.mod & KMOD_SHIFT) != 0);
  if (const auto released = held_.extract(key.scancode)) imgui::set_key(released.mapped(), false);
  if (event.state != SDL_PRESSED) return;

  // A layout with no Latin letters keeps its shortcuts where the US one has them.
  SDL_Keycode code = key.sym;
  if (code > SDLK_DELETE && key.scancode <= SDL_SCANCODE_Z) {
    code = SDLK_a + (key.scancode - SDL_SCANCODE_A);
  }
  escape_pending_ |= code == SDLK_ESCAPE;
  if (const auto pressed = press_from(kEditingKeys, code, typing)) held_[key.scancode] = *pressed;
}

void MenuKeys::begin_frame(std::optional<PadCommand> command, bool typing) {
  back_pressed_ = std::exchange(escape_pending_, false) || command == PadCommand::Back;
  if (held_by_pad_) imgui::set_key(*held_by_pad_, false);
  held_by_pad_ = press_from(kPadKeys, command, typing);
}

}  // namespace undercroft::window::ui
