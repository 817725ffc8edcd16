// Finds the worlds in a data directory. A folder is a world if it holds any of a world's files, so
// that a ruined world still counts, and a folder of the user's own never does.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace undercroft::storage {

/// The folder of the data directory that holds them.
inline constexpr std::string_view kWorlds = "worlds";

struct WorldFolder {
  std::string name;
  std::filesystem::path path;
};

/// What cannot be ruled out counts as there, or an unreadable thing would be made anew.
bool may_exist(const std::filesystem::path& path);

/// In the order of their names.
Result<std::vector<WorldFolder>> list_folders(const std::filesystem::path& root);
/// Fails with the code "unknown".
Result<WorldFolder> find_folder(const std::filesystem::path& root, std::string_view name);
/// By a world, or by anything else that is where its folder would be.
bool is_taken(const std::filesystem::path& root, std::string_view name);

}  // namespace undercroft::storage
