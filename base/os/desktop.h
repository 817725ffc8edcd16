// What the program asks of the user's desktop: who they are, their display, files and fonts.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace undercroft::os {

std::optional<std::string> login_name();

/// The root of the file system if the user has no home.
std::filesystem::path home_folder();

/// The folders that have no parent: `/`, or each drive.
std::vector<std::filesystem::path> file_system_roots();

/// Fonts are installed in this folder and those below it.
std::filesystem::path font_folder();

/// Whether the environment names a display. It may still refuse a connection.
bool display_is_configured();

}  // namespace undercroft::os
