#include "app/window/menu/network_widgets.h"

#include <fmt/format.h>

#include "app/window/ui/widgets.h"
#include "base/os/system.h"

namespace undercroft::window {

void invite_text(std::string_view invite, ui::Colour colour, ui::Face face) {
  ui::code_text(invite, "@,", colour, face);
}

void copy_to_clipboard(Shell& shell, const std::string& text, std::string_view notice) {
  if (SDL_SetClipboardText(text.c_str()) == 0) {
    shell.notify(notice);
  } else {
    shell.show_error({fmt::format("cannot copy: {}", SDL_GetError())});
  }
}

void firewall_note() {
  if (!os::kIsWindows) return;
  ui::small_text(
      "Windows may ask whether to let Undercroft through its firewall. Allow it, on public "
      "networks too, or friends may not reach you. Windows Security can change that later.");
}

bool ask_router_button(float width) { return ui::button("Ask the router to open the port", width); }

bool ask_stun_button(const Settings& settings) {
  return ui::button("Ask the STUN server " + settings.stun_server);
}

void copy_invite_button(Shell& shell, const std::string& invite, float width) {
  if (ui::button("Copy the invite", width)) {
    copy_to_clipboard(shell, invite, "The invite is copied: paste it into your group's chat");
  }
}

}  // namespace undercroft::window
