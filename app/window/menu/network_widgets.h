// What the pages about joining and inviting share.
#pragma once

#include <string>
#include <string_view>

#include "app/window/shell.h"

namespace undercroft::window {

/// For a field that takes a whole chat message with an invite or a code somewhere in it.
inline constexpr std::size_t kMaxPastedCharacters = 16384;

/// An invite or its addresses, in as many lines as it needs.
void invite_text(std::string_view invite, ui::Colour colour, ui::Face face);

/// Puts `text` on the clipboard, and shows `notice` or the failure.
void copy_to_clipboard(Shell& shell, const std::string& text, std::string_view notice);
/// Shows nothing on a system whose firewall asks no questions.
void firewall_note();
bool ask_router_button(float width = 0);
/// It names the server, since that is someone outside the group.
bool ask_stun_button(const Settings& settings);
void copy_invite_button(Shell& shell, const std::string& invite, float width);

}  // namespace undercroft::window
