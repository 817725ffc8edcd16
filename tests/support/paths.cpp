#include "tests/support/paths.h"

#include "base/digest.h"

namespace undercroft::test {

std::filesystem::path source_directory() { return UNDERCROFT_SOURCE_DIR; }

std::string built(const std::string& program) { return UNDERCROFT_BINARY_DIR "/" + program; }

std::filesystem::path sample(const std::string& name) {
  return source_directory().parent_path() / "shared" / "samples" / name;
}

Scratch::Scratch()
    : path_(std::filesystem::temp_directory_path() /
            ("undercroft-" + std::to_string(random_number()))) {
  std::filesystem::create_directory(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace undercroft::test
