// A world's name is its user's own text. Its folder is named after it, with the few characters that
// mean something in a path escaped, so that no name leads anywhere else.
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

/// The name as it will be stored, unless it is blank or too long.
Result<std::string> checked_world_name(std::string_view text);

/// Never starts with a dot, and holds no slash.
std::string folder_name_of(std::string_view world_name);
std::string world_name_of(std::string_view folder_name);

/// The name as it must be typed after a command in a shell.
std::string as_argument(std::string_view world_name);

}  // namespace undercroft::storage
