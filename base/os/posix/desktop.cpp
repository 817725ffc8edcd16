#include "base/os/desktop.h"

#include <cstdlib>

namespace undercroft::os {

std::optional<std::string> login_name() {
  if (const char* name = std::getenv("USER")) return name;
  return std::nullopt;
}

std::filesystem::path home_folder() {
  const char* const folder = std::getenv("HOME");
  return folder != nullptr ? folder : "/";
}

std::vector<std::filesystem::path> file_system_roots() { return {"/"}; }

std::filesystem::path font_folder() { return "/usr/share/fonts"; }

bool display_is_configured() {
  return std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr;
}

}  // namespace undercroft::os
