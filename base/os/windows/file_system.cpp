#include "base/os/file_system.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/os/clock.h"
#include "base/os/windows/win32.h"
//
#include <sddl.h>

namespace undercroft::os {
namespace {

namespace fs = std::filesystem;

constexpr const wchar_t* kLockFile = L".lock";

/// Gives access to this user and to the system. It takes nothing from the folder above, which may
/// be shared.
SECURITY_ATTRIBUTES* private_to_user() {
  static SECURITY_ATTRIBUTES attributes = [] {
    alignas(TOKEN_USER) std::array<std::byte, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
    HANDLE token = nullptr;
    OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token);
    DWORD size = 0;
    char* id = nullptr;
    SECURITY_ATTRIBUTES made{.nLength = sizeof made};
    if (GetTokenInformation(handle_of(own(token)), TokenUser, user.data(), user.size(), &size) ==
            FALSE ||
        ConvertSidToStringSidA(reinterpret_cast<TOKEN_USER*>(user.data())->User.Sid, &id) ==
            FALSE ||
        ConvertStringSecurityDescriptorToSecurityDescriptorA(
            fmt::format("D:P(A;OICI;FA;;;{})(A;OICI;FA;;;SY)", id).c_str(), SDDL_REVISION_1,
            &made.lpSecurityDescriptor, nullptr) == FALSE) {
      throw std::system_error(last_error(), "cannot make files private to this user");
    }
    LocalFree(id);
    return made;
  }();
  return &attributes;
}

/// Virus scanners, indexers and our own readers hold files for a moment, which makes calls on them
/// fail. Repeats `call` while that may be why it returns false.
template <typename Call>
bool patiently(Call call) {
  constexpr Millis kPatienceMs = 2000;
  const Millis deadline = monotonic_ms() + kPatienceMs;
  while (!call()) {
    const DWORD error = GetLastError();
    const bool may_pass = error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
    if (!may_pass || monotonic_ms() > deadline) return false;
    Sleep(1);
  }
  return true;
}

Descriptor open_patiently(const fs::path& path, DWORD access) {
  Descriptor file;
  patiently([&] { return (file = open_existing(path, access)).is_open(); });
  return file;
}

/// Windows counts in steps of 100 ns from 1601.
std::int64_t to_nanos(LARGE_INTEGER time) {
  constexpr std::uint64_t kStepsUntil1970 = 116'444'736'000'000'000;
  // Unsigned, since a file may claim any date.
  return static_cast<std::int64_t>((time.QuadPart - kStepsUntil1970) * 100);
}

std::optional<FILE_BASIC_INFO> dates_of(const Descriptor& file) {
  FILE_BASIC_INFO dates{};
  if (GetFileInformationByHandleEx(handle_of(file), FileBasicInfo, &dates, sizeof dates) == FALSE) {
    return std::nullopt;
  }
  return dates;
}

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

FileStamp to_stamp(const Descriptor& file) {
  BY_HANDLE_FILE_INFORMATION details{};
  const std::optional<FILE_BASIC_INFO> dates = dates_of(file);
  if (!dates || GetFileInformationByHandle(handle_of(file), &details) == FALSE) return {};
  return {details.dwVolumeSerialNumber, joined(details.nFileIndexHigh, details.nFileIndexLow),
          joined(details.nFileSizeHigh, details.nFileSizeLow), to_nanos(dates->LastWriteTime)};
}

}  // namespace

Result<Bytes> read_start(const fs::path& path, std::size_t max_bytes) {
  const Descriptor file = open_patiently(path, GENERIC_READ);
  BY_HANDLE_FILE_INFORMATION details{};
  if (!file.is_open() || GetFileInformationByHandle(handle_of(file), &details) == FALSE) {
    const std::error_code cause = last_error();
    if (cause.value() != ERROR_FILE_NOT_FOUND && cause.value() != ERROR_PATH_NOT_FOUND) {
      return cannot_read(path, cause);
    }
    return Bytes();
  }
  if ((details.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
    return fail("cannot read {}: it is not a file", path.string());
  }
  Bytes bytes(std::min(joined(details.nFileSizeHigh, details.nFileSizeLow), max_bytes));
  DWORD size = 0;
  if (ReadFile(handle_of(file), bytes.data(), bytes.size(), &size, nullptr) == FALSE) {
    return cannot_read(path, last_error());
  }
  bytes.resize(size);
  return bytes;
}

FileStamp stamp_of(const fs::path& path) {
  return to_stamp(open_existing(path, FILE_READ_ATTRIBUTES));
}

// A copy keeps the change time too, but not the creation time.
std::int64_t changed_at_ns(const fs::path& path) {
  const std::optional<FILE_BASIC_INFO> dates = dates_of(open_existing(path, FILE_READ_ATTRIBUTES));
  return dates ? std::max(to_nanos(dates->CreationTime), to_nanos(dates->ChangeTime)) : 0;
}

Result<DraftFile> DraftFile::create(const fs::path& target) {
  fs::path path = fs::path(target) += ".new";
  Descriptor descriptor;
  const bool made = patiently([&] {
    // A crash may have left one. It is never reused, since it could be a link to another file.
    if (DeleteFileW(path.c_str()) == FALSE && GetLastError() != ERROR_FILE_NOT_FOUND) return false;
    descriptor = own(CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE,
                                 FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                 private_to_user(), CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
    return descriptor.is_open();
  });
  if (!made) return cannot_write(target, last_error());
  return DraftFile(std::move(path), target, std::move(descriptor));
}

Result<void> DraftFile::write(ByteView bytes) const {
  if (!write_all(handle_of(descriptor_), as_text(bytes)))
    return cannot_write(target_, last_error());
  return {};
}

FileStamp DraftFile::stamp() const {
  if (const std::optional<FILE_BASIC_INFO> dates = dates_of(descriptor_)) {
    // Dates the file just before its last write, which is a time that no later write can give it.
    FILE_BASIC_INFO earlier{};
    earlier.LastWriteTime.QuadPart = dates->LastWriteTime.QuadPart - 1;
    SetFileInformationByHandle(handle_of(descriptor_), FileBasicInfo, &earlier, sizeof earlier);
  }
  return to_stamp(descriptor_);
}

std::uint64_t DraftFile::inode() const { return to_stamp(descriptor_).inode; }

// Wine cannot describe a file that was renamed while open. The new handle also keeps any other file
// from taking the name. Without one, the stamp is empty and so matches no file.
void DraftFile::follow_rename() {
  descriptor_ =
      own(CreateFileW(target_.c_str(), GENERIC_READ | GENERIC_WRITE,
                      FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr));
}

std::error_code DraftFile::flush() const {
  return FlushFileBuffers(handle_of(descriptor_)) != FALSE ? std::error_code() : last_error();
}

std::error_code DraftFile::flush_with_metadata() const { return flush(); }

Result<void> check_writable(const fs::path& folder) {
  if (open_existing(folder, FILE_ADD_FILE).is_open()) return {};
  return cannot_write(folder, last_error());
}

// Windows has no such limit.
void survive_file_size_limit() {}

Result<void> flush_to_disk(const fs::path& path) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(path, ignored);
  const Descriptor file =
      is_folder ? open_existing(path, GENERIC_WRITE) : open_patiently(path, GENERIC_WRITE);
  if (file.is_open() && FlushFileBuffers(handle_of(file)) != FALSE) return {};
  const std::error_code cause = last_error();
  constexpr std::array kUnsupported{ERROR_INVALID_FUNCTION,  ERROR_INVALID_PARAMETER,
                                    ERROR_NOT_SUPPORTED,     ERROR_ACCESS_DENIED,
                                    ERROR_SHARING_VIOLATION, ERROR_INVALID_HANDLE};
  if (is_folder && std::ranges::count(kUnsupported, cause.value()) > 0) return {};
  return cannot_write(path, cause);
}

Result<void> overwrite_file(const fs::path& path, ByteView bytes) {
  const Descriptor file = open_patiently(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES);
  BY_HANDLE_FILE_INFORMATION details{};
  if (!file.is_open() || GetFileInformationByHandle(handle_of(file), &details) == FALSE) {
    return cannot_write(path, last_error());
  }
  if (details.nNumberOfLinks > 1) {
    return fail("{} has another name, such as in a backup", path.string());
  }
  if (!write_all(handle_of(file), as_text(bytes))) return cannot_write(path, last_error());
  return {};
}

Result<void> rename_path(const fs::path& from, const fs::path& to) {
  const bool renamed = patiently([&] {
    return MoveFileExW(from.c_str(), to.c_str(),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != FALSE;
  });
  if (renamed) return {};
  const std::error_code cause = last_error();
  if (cause != std::errc::permission_denied) return cannot_write(to.parent_path(), cause);
  return fail("cannot rename {} to {}: {}. Close any program that has them open, and try again",
              from.string(), to.filename().string(), cause.message());
}

std::error_code NewFolders::make_one(const fs::path& folder) {
  return CreateDirectoryW(folder.c_str(), private_to_user()) != FALSE ? std::error_code()
                                                                      : last_error();
}

Result<std::optional<Descriptor>> FolderLock::try_to_take(const fs::path& folder) {
  // The lock is the right to write the file, which is not shared. A backup can still read it.
  Descriptor file;
  const bool decided = patiently([&] {
    file = own(CreateFileW((folder / kLockFile).c_str(), GENERIC_WRITE | FILE_READ_ATTRIBUTES,
                           FILE_SHARE_READ, private_to_user(), OPEN_ALWAYS, FILE_ATTRIBUTE_HIDDEN,
                           nullptr));
    return file.is_open() || GetLastError() == ERROR_SHARING_VIOLATION;
  });
  if (!decided) return cannot_write(folder, last_error());
  if (!file.is_open()) return std::nullopt;
  return file;
}

bool FolderLock::is_in_place() const { return is_at(descriptor_, folder_ / kLockFile); }

// Another process can take the lock in between. One of the two steps then fails.
Result<void> FolderLock::rename_folder(const fs::path& to) {
  release();
  Result<void> renamed = rename_path(folder_, to).map([&] { folder_ = to; });
  Result<FolderLock> again = take(folder_, 0);
  if (again) descriptor_ = std::move(again->descriptor_);
  return renamed && !again ? fail(again) : renamed;
}

void FolderLock::release() {
  if (!descriptor_.is_open()) return;
  descriptor_ = Descriptor();
  // This fails if another has taken the lock since.
  DeleteFileW((folder_ / kLockFile).c_str());
}

}  // namespace undercroft::os
