#include "app/window/menu/folder_listing.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "base/os/desktop.h"
#include "base/text.h"

namespace undercroft::window {
namespace {

namespace fs = std::filesystem;

/// Nothing for a name on Windows that is not valid UTF-16, and so has no UTF-8 form.
std::optional<std::string> shown_name(const fs::path& path) {
  try {
    return clean_text(path.string());
  } catch (const fs::filesystem_error&) {
    return std::nullopt;
  }
}

}  // namespace

FolderListing list_folder(const fs::path& folder, const std::vector<std::string>& endings,
                          const std::vector<fs::path>& roots) {
  using Kind = FolderEntry::Kind;
  FolderListing listing;
  const auto add = [&](Kind kind, const std::string& name, const fs::path& path) {
    listing.entries.push_back({kind, fold_text(name), name, path});
  };
  for (const fs::path& root : roots) {
    if (!folder.has_relative_path() && root != folder) add(Kind::Drive, root.string(), root);
  }
  for (fs::directory_iterator entry(folder, listing.error); entry != fs::end(entry);
       entry.increment(listing.error)) {
    const std::optional<std::string> name = shown_name(entry->path().filename());
    if (!name || name->starts_with('.')) continue;
    if (std::error_code ignored; entry->is_directory(ignored)) {
      add(Kind::Folder, *name, entry->path());
    } else if (std::ranges::count(endings, fold_text(entry->path().extension().string())) > 0) {
      add(Kind::File, *name, entry->path());
    }
  }
  std::ranges::sort(listing.entries, std::less{});
  return listing;
}

fs::path typed_path(std::string_view typed, const fs::path& folder) {
  std::string text = clean_text(typed);
  if (text.size() > 1 && text.starts_with('"') && text.ends_with('"'))
    text = text.substr(1, text.size() - 2);
  const fs::path path(text);
  if (!path.empty() && *path.begin() == "~")
    return os::home_folder() / path.lexically_relative("~");
  // "D:" alone would mean whichever folder is current on that drive.
  return path.has_root_name() ? path.root_name() / "/" / path.relative_path() : folder / path;
}

}  // namespace undercroft::window
