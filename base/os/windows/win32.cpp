#include "base/os/windows/win32.h"

#include <cstdlib>

namespace undercroft::os {

std::string to_utf8(std::wstring_view text) {
  std::string result(3 * text.size(), '\0');
  result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                    result.data(), static_cast<int>(result.size()), nullptr,
                                    nullptr));
  return result;
}

std::wstring to_utf16(std::string_view text) {
  std::wstring result(text.size(), L'\0');
  result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                    result.data(), static_cast<int>(result.size())));
  return result;
}

std::optional<std::wstring> environment_variable(const wchar_t* name) {
  const wchar_t* const value = _wgetenv(name);
  if (value == nullptr || *value == L'\0') return std::nullopt;
  return value;
}

Descriptor open_existing(const std::filesystem::path& path, DWORD access) {
  return own(CreateFileW(path.c_str(), access,
                         FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                         OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

bool write_all(HANDLE handle, std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    if (WriteFile(handle, bytes.data(), bytes.size(), &written, nullptr) == FALSE) return false;
  }
  return true;
}

}  // namespace undercroft::os
