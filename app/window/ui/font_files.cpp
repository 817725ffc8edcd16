#include "app/window/ui/font_files.h"

#include <initializer_list>
#include <map>
#include <string>
#include <system_error>

#include "app/window/device/sdl.h"
#include "base/os/desktop.h"
#include "base/text.h"

namespace undercroft::window::ui {

namespace fs = std::filesystem;

std::vector<fs::path> font_folders() {
  const Owned<char> program(SDL_GetBasePath());
  if (!program) return {os::font_folder()};
  return {fs::path(program.get()) / "fonts", os::font_folder()};
}

FontFiles find_fonts(const std::vector<fs::path>& folders) {
  // By file name, since each distribution has its own subfolders.
  std::map<std::string, fs::path> files;
  for (const fs::path& folder : folders) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(
             folder, fs::directory_options::skip_permission_denied, error);
         entry != fs::end(entry); entry.increment(error)) {
      files.emplace(fold_text(entry->path().filename().string()), entry->path());
    }
  }
  const auto all_of = [&](std::initializer_list<const char*> names) {
    std::vector<fs::path> found;
    for (const char* name : names) {
      if (const auto file = files.find(fold_text(name)); file != files.end())
        found.push_back(file->second);
    }
    return found;
  };
  const auto first_of = [&](std::initializer_list<const char*> names) {
    const std::vector<fs::path> found = all_of(names);
    return found.empty() ? fs::path() : found.front();
  };
  // The names in lower case are those of fonts that come with Windows.
  return {first_of({"DejaVuSerif.ttf", "georgia.ttf"}),
          first_of({"DejaVuSerif-Bold.ttf", "georgiab.ttf"}),
          all_of({
              "DejaVuSans.ttf",             // Symbols, Arabic, Hebrew
              "DroidSansFallbackFull.ttf",  // Chinese, Japanese
              "NotoSansCJK-Regular.ttc",    // Those, and Korean
              "segoeui.ttf",                // Greek, Cyrillic, Arabic, Hebrew
              "seguisym.ttf",               // Symbols
              "leelawui.ttf",               // Thai
              "nirmala.ttf",                // The scripts of India
              "nirmala.ttc",                // The same, in later releases
              "malgun.ttf",                 // Korean
              "yugothm.ttc",                // Japanese
              "msyh.ttc",                   // Chinese
          })};
}

}  // namespace undercroft::window::ui
