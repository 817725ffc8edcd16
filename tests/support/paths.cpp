#include "tests/support/paths.h"

#include "base/os/system.h"

namespace undercroft::test {

std::filesystem::path source_directory() { return UNDERCROFT_SOURCE_DIR; }

std::string built(const std::string& program) {
  return UNDERCROFT_BINARY_DIR "/" + program + (os::kIsWindows ? ".exe" : "");
}

std::filesystem::path sample(const std::string& name) {
  return source_directory().parent_path() / "shared" / "samples" / name;
}

}  // namespace undercroft::test
