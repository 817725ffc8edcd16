#include "base/os/descriptor.h"

#include <sys/stat.h>
#include <unistd.h>

namespace undercroft::os {

void close_descriptor(Handle number) { close(number); }

void close_socket(Handle number) { close(number); }

bool is_at(const Descriptor& opened, const std::filesystem::path& path) {
  struct stat ours{};
  struct stat named{};
  return fstat(opened.number(), &ours) == 0 && stat(path.c_str(), &named) == 0 &&
         ours.st_dev == named.st_dev && ours.st_ino == named.st_ino;
}

}  // namespace undercroft::os
