// World names, and the folder names made from them. A name is any text. Characters with a meaning
// in a path are escaped, so that a world's folder is always directly inside the worlds' folder.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/result.h"

namespace undercroft::storage {

inline constexpr std::size_t kMaxWorldNameCharacters = 60;

/// A usable world name made from any text, such as a peer's label for its world. It leaves room for
/// the suffix that `DataDirectory::free_name` may add.
std::string safe_world_name(std::string_view text);

/// The name as it will be stored, unless it is blank, is too long or holds a key.
Result<std::string> checked_world_name(std::string_view text);

/// Never starts with a dot, holds no slash, and is the same on every system.
std::string folder_name_of(std::string_view world_name);
/// A folder's name, with whatever Windows refuses in one escaped.
std::string portable_folder_name(std::string_view folder_name);
std::string world_name_of(std::string_view folder_name);

/// The name as it must be typed after a command in this system's shell.
std::string as_argument(std::string_view world_name);

}  // namespace undercroft::storage
