// Where this system expects programs to keep a user's data.
#pragma once

#include <filesystem>

#include "base/result.h"

namespace undercroft::os {

/// `$XDG_DATA_HOME`, or else `~/.local/share`. On Windows, `%LOCALAPPDATA%`. It may not exist yet.
Result<std::filesystem::path> data_home();

}  // namespace undercroft::os
