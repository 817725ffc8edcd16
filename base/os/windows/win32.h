// What the Windows files share: handles, errors and UTF-16.
#pragma once

// winsock2.h must come before windows.h.
#include <winsock2.h>
//
#include <windows.h>

#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "base/os/descriptor.h"

namespace undercroft::os {

inline HANDLE handle_of(const Descriptor& descriptor) {
  return reinterpret_cast<HANDLE>(descriptor.number());
}

/// Windows gives null for some failures, and INVALID_HANDLE_VALUE for others.
inline Descriptor own(HANDLE handle) {
  return handle != nullptr ? Descriptor(reinterpret_cast<Handle>(handle)) : Descriptor();
}

inline std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

/// What is not valid text becomes U+FFFD.
std::string to_utf8(std::wstring_view text);
std::wstring to_utf16(std::string_view text);

/// Nothing if it is not set, or is empty.
std::optional<std::wstring> environment_variable(const wchar_t* name);

/// Opens a file or a folder, and lets others read, write and rename it meanwhile.
Descriptor open_existing(const std::filesystem::path& path, DWORD access);

/// False if the handle took less than all of it.
bool write_all(HANDLE handle, std::string_view bytes);

}  // namespace undercroft::os
