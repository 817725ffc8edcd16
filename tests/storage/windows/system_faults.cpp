// A program calls a Windows function through a pointer named __imp_NAME, which it may define
// itself.
#include "tests/storage/system_faults.h"

#include <utility>

#include "base/os/windows/win32.h"

namespace undercroft::storage {
namespace {

SystemFaults* in_force = nullptr;
std::uint64_t file_size_limit = UINT64_MAX;

template <typename Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(
      reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(L"kernel32"), name)));
}

BOOL fail_with(DWORD error) {
  SetLastError(error);
  return FALSE;
}

BOOL WINAPI flush_file(HANDLE file) {
  if (in_force != nullptr) {
    if (in_force->before_flush) in_force->before_flush();
    BY_HANDLE_FILE_INFORMATION details{};
    GetFileInformationByHandle(file, &details);
    const bool folder = (details.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    if (folder && in_force->folder_flush_error != 0) return fail_with(in_force->folder_flush_error);
  }
  return real<decltype(flush_file)>("FlushFileBuffers")(file);
}

BOOL WINAPI read_from_file(HANDLE file, void* bytes, DWORD size, DWORD* read, OVERLAPPED* place) {
  if (in_force != nullptr && in_force->read_error != 0) return fail_with(in_force->read_error);
  return real<decltype(read_from_file)>("ReadFile")(file, bytes, size, read, place);
}

BOOL WINAPI write_to_file(HANDLE file, const void* bytes, DWORD size, DWORD* written,
                          OVERLAPPED* place) {
  const std::uint64_t end = std::uint64_t{size} + (place != nullptr ? place->Offset : 0);
  if (end > file_size_limit && GetFileType(file) == FILE_TYPE_DISK) {
    return fail_with(ERROR_DISK_FULL);
  }
  return real<decltype(write_to_file)>("WriteFile")(file, bytes, size, written, place);
}

}  // namespace

SystemFaults::SystemFaults() { in_force = this; }
SystemFaults::~SystemFaults() { in_force = nullptr; }

std::uint64_t FileSizeLimit::exchange(std::uint64_t bytes) {
  return std::exchange(file_size_limit, bytes);
}

extern "C" {
auto* __imp_FlushFileBuffers = flush_file;
auto* __imp_ReadFile = read_from_file;
auto* __imp_WriteFile = write_to_file;
}

}  // namespace undercroft::storage
