#include "base/os/descriptor.h"

#include "base/os/windows/win32.h"

namespace undercroft::os {

void close_descriptor(Handle number) { CloseHandle(reinterpret_cast<HANDLE>(number)); }

void close_socket(Handle number) { closesocket(number); }

bool is_at(const Descriptor& opened, const std::filesystem::path& path) {
  BY_HANDLE_FILE_INFORMATION ours{};
  BY_HANDLE_FILE_INFORMATION named{};
  return GetFileInformationByHandle(handle_of(opened), &ours) != FALSE &&
         GetFileInformationByHandle(handle_of(open_existing(path, 0)), &named) != FALSE &&
         ours.dwVolumeSerialNumber == named.dwVolumeSerialNumber &&
         ours.nFileIndexHigh == named.nFileIndexHigh && ours.nFileIndexLow == named.nFileIndexLow;
}

}  // namespace undercroft::os
