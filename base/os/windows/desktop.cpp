#include "base/os/desktop.h"

#include "base/os/windows/win32.h"

namespace undercroft::os {

std::optional<std::string> login_name() {
  if (const auto name = environment_variable(L"USERNAME")) return to_utf8(*name);
  return std::nullopt;
}

std::filesystem::path home_folder() { return environment_variable(L"USERPROFILE").value_or(L"\\"); }

std::vector<std::filesystem::path> file_system_roots() {
  std::vector<std::filesystem::path> roots;
  const DWORD drives = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((drives >> (letter - 'A') & 1) != 0) roots.emplace_back(std::string{letter, ':', '\\'});
  }
  return roots;
}

std::filesystem::path font_folder() {
  return std::filesystem::path(environment_variable(L"SystemRoot").value_or(L"\\Windows")) /
         "Fonts";
}

bool display_is_configured() { return true; }

}  // namespace undercroft::os
