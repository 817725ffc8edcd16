// What the file browser lists, and where a typed path leads.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace undercroft::window {

struct FolderEntry {
  enum class Kind : std::uint8_t { Drive, Folder, File };

  Kind kind{};
  std::string folded_name;
  std::string name;  ///< Clean text.
  std::filesystem::path path;

  bool operator<(const FolderEntry& other) const {
    return kind != other.kind ? kind < other.kind : folded_name < other.folded_name;
  }
};

struct FolderListing {
  std::vector<FolderEntry> entries;  ///< In order.
  std::error_code error;
};

/// Its folders, and its files with one of the `endings`, which are in small letters. A folder that
/// has no parent also lists the other `roots`, even if it cannot be read.
FolderListing list_folder(const std::filesystem::path& folder,
                          const std::vector<std::string>& endings,
                          const std::vector<std::filesystem::path>& roots);

/// `typed` may be in quotes, as Windows copies a path, and may begin with `~` for the home folder.
std::filesystem::path typed_path(std::string_view typed, const std::filesystem::path& folder);

}  // namespace undercroft::window
