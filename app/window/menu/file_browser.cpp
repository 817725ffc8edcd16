#include "app/window/menu/file_browser.h"

#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "app/window/ui/widgets.h"
#include "base/os/desktop.h"
#include "base/os/system.h"
#include "base/text.h"

namespace undercroft::window {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxPathCharacters = 4096;
constexpr auto kEntryKinds = std::to_array<std::string_view>({"drive", "folder", ""});

}  // namespace

void FileBrowser::open() { list(folder_.empty() ? os::home_folder() : fs::path(folder_)); }

void FileBrowser::list(const fs::path& folder) {
  folder_ = folder;
  just_listed_ = true;
  typed_.clear();
  listing_ = list_folder(folder, endings_, os::file_system_roots());
}

bool FileBrowser::draw(const std::function<bool(const fs::path&)>& accept) {
  const ui::Page page(title_, 32);
  std::optional<fs::path> chosen;
  ui::small_text(clean_text(folder_.string()));
  if (ui::text_field("path", "Or type a path", typed_, kMaxPathCharacters)) {
    chosen = typed_path(typed_, folder_);
  }
  {
    const ui::ScrollArea list("files", 16);
    if (ui::menu_item("..", os::kIsWindows ? "the folder above; other drives are at the top"
                                           : "the folder above"))
      chosen = folder_ / "..";
    ui::focus_first();
    if (std::exchange(just_listed_, false)) {
      ui::focus_now();
      ImGui::SetScrollY(0);
    }
    ImGuiListClipper rows;
    for (rows.Begin(static_cast<int>(listing_.entries.size())); rows.Step();) {
      for (int i = rows.DisplayStart; i < rows.DisplayEnd; ++i) {
        const FolderEntry& entry = listing_.entries[i];
        ImGui::PushID(i);
        if (ui::menu_item(entry.name, kEntryKinds[static_cast<int>(entry.kind)])) {
          chosen = entry.path;
        }
        ImGui::PopID();
      }
    }
  }
  if (listing_.error) ui::error_text("cannot read this folder: " + listing_.error.message());
  if (ui::back_button()) return false;
  if (!chosen) return true;
  std::error_code ignored;
  if (!fs::is_directory(*chosen, ignored)) return !accept(*chosen);
  list(chosen->lexically_normal());
  return true;
}

}  // namespace undercroft::window
