#include "base/os/terminal.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

namespace undercroft::os {

bool input_is_terminal() { return isatty(STDIN_FILENO) != 0; }

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

bool output_is_journal() {
  const char* const journal = std::getenv("JOURNAL_STREAM");
  struct stat output{};
  return journal != nullptr && fstat(STDOUT_FILENO, &output) == 0 &&
         fmt::format("{}:{}", output.st_dev, output.st_ino) == journal;
}

}  // namespace undercroft::os
