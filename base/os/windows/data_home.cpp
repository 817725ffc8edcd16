#include "base/os/data_home.h"

#include "base/os/windows/win32.h"

namespace undercroft::os {

// Not the roaming folder: two machines must not play under one identity.
Result<std::filesystem::path> data_home() {
  if (const auto folder = environment_variable(L"LOCALAPPDATA")) return *folder;
  return fail("LOCALAPPDATA is not set: say where to keep worlds with --data DIR");
}

}  // namespace undercroft::os
