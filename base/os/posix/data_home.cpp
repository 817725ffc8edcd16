#include "base/os/data_home.h"

#include <cstdlib>

namespace undercroft::os {

Result<std::filesystem::path> data_home() {
  // The XDG specification says to ignore a relative path.
  if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && data[0] == '/') {
    return std::filesystem::path(data);
  }
  if (const char* home = std::getenv("HOME"); home != nullptr && home[0] != '\0') {
    return std::filesystem::path(home) / ".local/share";
  }
  return fail("neither XDG_DATA_HOME nor HOME is set: say where to keep worlds with --data DIR");
}

}  // namespace undercroft::os
