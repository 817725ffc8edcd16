#include "tests/storage/system_faults.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace undercroft::storage {
namespace {

SystemFaults* in_force = nullptr;

int fail_with(int error) {
  errno = error;
  return -1;
}

int flush(long call, int descriptor) {
  if (in_force != nullptr) {
    if (in_force->before_flush) in_force->before_flush();
    struct stat status{};
    const bool folder = fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode);
    if (folder && in_force->folder_flush_error != 0) return fail_with(in_force->folder_flush_error);
  }
  return static_cast<int>(syscall(call, descriptor));
}

}  // namespace

SystemFaults::SystemFaults() { in_force = this; }
SystemFaults::~SystemFaults() { in_force = nullptr; }

std::uint64_t FileSizeLimit::exchange(std::uint64_t bytes) {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const std::uint64_t before = std::exchange(limit.rlim_cur, bytes);
  setrlimit(RLIMIT_FSIZE, &limit);
  return before;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" int fsync(int descriptor) { return flush(SYS_fsync, descriptor); }
extern "C" int fdatasync(int descriptor) { return flush(SYS_fdatasync, descriptor); }

extern "C" ssize_t pread(int descriptor, void* bytes, size_t size, off_t offset) {
  if (in_force != nullptr && in_force->read_error != 0) return fail_with(in_force->read_error);
  return syscall(SYS_pread64, descriptor, bytes, size, offset);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace undercroft::storage
