// Finds the font files that text is set in.
#pragma once

#include <filesystem>
#include <vector>

namespace undercroft::window::ui {

struct FontFiles {
  /// These two are empty if none was found.
  std::filesystem::path regular;
  std::filesystem::path bold;
  /// For the letters that `regular` lacks, the best first.
  std::vector<std::filesystem::path> fallbacks;
};

/// The `fonts` folder beside the program, and then the system's.
std::vector<std::filesystem::path> font_folders();

/// Takes each font from the first of `folders` that has it, in any subfolder.
FontFiles find_fonts(const std::vector<std::filesystem::path>& folders);

}  // namespace undercroft::window::ui
