// Makes system calls fail as file systems do. This test program defines the calls itself.
#pragma once

#include <cstdint>
#include <functional>

namespace undercroft::storage {

/// In force for as long as it lives. Errors are the system's own numbers, and 0 lets the call work.
struct SystemFaults {
  SystemFaults();
  ~SystemFaults();
  SystemFaults(const SystemFaults&) = delete;
  SystemFaults& operator=(const SystemFaults&) = delete;

  int folder_flush_error = 0;
  int read_error = 0;
  /// Called before each flush of a file or a folder.
  std::function<void()> before_flush;
};

/// Makes writes fail beyond a size, as a full disk would.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(std::uint64_t bytes) : before_(exchange(bytes)) {}
  ~FileSizeLimit() { exchange(before_); }

 private:
  /// Sets the limit, and returns the one before.
  static std::uint64_t exchange(std::uint64_t bytes);

  std::uint64_t before_;
};

}  // namespace undercroft::storage
