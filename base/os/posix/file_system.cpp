#include "base/os/file_system.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <tuple>

namespace undercroft::os {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

Descriptor open_path(const fs::path& path, int flags) {
  return Descriptor(open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR));
}

bool write_all(const Descriptor& file, ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file.number(), bytes.data(), bytes.size());
    if (written < 0) return false;
    bytes = bytes.subspan(written);
  }
  return true;
}

constexpr std::int64_t kNanosPerSecond = 1'000'000'000;

std::int64_t to_nanos(const timespec& time) {
  // Unsigned, since a file may claim any date.
  return static_cast<std::int64_t>((static_cast<std::uint64_t>(time.tv_sec) * kNanosPerSecond) +
                                   time.tv_nsec);
}

FileStamp to_stamp(const struct stat& status) {
  return {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
          to_nanos(status.st_mtim)};
}

/// Gives `made`, which is to be at `path`, to the owner of the folder that holds it. Where that is
/// not allowed, it fails only if `made` would replace something of theirs.
Result<void> give_to_folders_owner(const Descriptor& made, const fs::path& path) {
  struct stat folder{};
  struct stat ours{};
  struct stat replaced{};
  if (stat((path.parent_path() / ".").c_str(), &folder) != 0 || fstat(made.number(), &ours) != 0 ||
      ours.st_uid == folder.st_uid || fchown(made.number(), folder.st_uid, folder.st_gid) == 0 ||
      stat(path.c_str(), &replaced) != 0 || replaced.st_uid != folder.st_uid) {
    return {};
  }
  return fail("{} belongs to user {}, who could no longer read it: run this as that user",
              path.string(), folder.st_uid);
}

}  // namespace

Result<Bytes> read_start(const fs::path& path, std::size_t max_bytes) {
  struct stat status{};
  // What root reads there may be copied and given to the folder's owner, who can plant a link.
  const bool is_anothers = geteuid() == 0 &&
                           stat((path.parent_path() / ".").c_str(), &status) == 0 &&
                           status.st_uid != 0;
  // Opening a pipe would otherwise wait for a writer.
  const Descriptor file = open_path(path, O_RDONLY | O_NONBLOCK | (is_anothers ? O_NOFOLLOW : 0));
  if (!file.is_open() && is_anothers && errno == ELOOP) {
    return fail("{} is a link in a folder of user {}: run this as that user", path.string(),
                status.st_uid);
  }
  if (!file.is_open() && errno == ENOENT) {
    if (lstat(path.c_str(), &status) != 0 || !S_ISLNK(status.st_mode)) return Bytes();
    return fail("cannot read {}: it is a link to something that is not there", path.string());
  }
  if (!file.is_open() || fstat(file.number(), &status) != 0) return cannot_read(path, last_error());
  if (!S_ISREG(status.st_mode)) return fail("cannot read {}: it is not a file", path.string());

  Bytes bytes(std::min(static_cast<std::size_t>(status.st_size), max_bytes));
  std::size_t size = 0;
  while (size < bytes.size()) {
    const ssize_t count =
        pread(file.number(), bytes.data() + size, bytes.size() - size, static_cast<off_t>(size));
    if (count == 0) break;
    if (count > 0) size += count;
    if (count < 0 && errno != EINTR) return cannot_read(path, last_error());
  }
  bytes.resize(size);
  return bytes;
}

FileStamp stamp_of(const fs::path& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? to_stamp(status) : FileStamp{};
}

std::int64_t changed_at_ns(const fs::path& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? to_nanos(status.st_ctim) : 0;
}

Result<DraftFile> DraftFile::create(const fs::path& target) {
  survive_file_size_limit();
  fs::path path = fs::path(target) += ".new";
  // A crash may have left one. It is never reused, since it could be a link to another file.
  unlink(path.c_str());
  Descriptor descriptor = open_path(path, O_WRONLY | O_CREAT | O_EXCL);
  if (!descriptor.is_open()) return cannot_write(target, last_error());
  DraftFile draft(std::move(path), target, std::move(descriptor));
  if (const auto given = give_to_folders_owner(draft.descriptor_, target); !given) {
    return fail(given);
  }
  return draft;
}

Result<void> DraftFile::write(ByteView bytes) const {
  if (!write_all(descriptor_, bytes)) return cannot_write(target_, last_error());
  return {};
}

FileStamp DraftFile::stamp() const {
  struct stat status{};
  if (fstat(descriptor_.number(), &status) != 0) return {};
  // Dates the file just before its last write, which is a time that no later write can give it.
  const std::int64_t earlier_ns = to_nanos(status.st_mtim) - 1;
  const std::array<timespec, 2> times{
      {{0, UTIME_OMIT}, {earlier_ns / kNanosPerSecond, earlier_ns % kNanosPerSecond}}};
  if (futimens(descriptor_.number(), times.data()) == 0) fstat(descriptor_.number(), &status);
  return to_stamp(status);
}

std::uint64_t DraftFile::inode() const {
  struct stat status{};
  return fstat(descriptor_.number(), &status) == 0 ? status.st_ino : 0;
}

// A descriptor does so by itself.
void DraftFile::follow_rename() {}

std::error_code DraftFile::flush() const {
  return fdatasync(descriptor_.number()) == 0 ? std::error_code() : last_error();
}

std::error_code DraftFile::flush_with_metadata() const {
  return fsync(descriptor_.number()) == 0 ? std::error_code() : last_error();
}

Result<void> check_writable(const fs::path& folder) {
  if (access(folder.c_str(), W_OK) != 0) return cannot_write(folder, last_error());
  return {};
}

void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

Result<void> flush_to_disk(const fs::path& path) {
  const Descriptor file = open_path(path, O_RDONLY);
  if (file.is_open() && fsync(file.number()) == 0) return {};
  const std::error_code cause = last_error();
  const bool unsupported =
      cause == std::errc::invalid_argument || cause == std::errc::not_supported ||
      cause == std::errc::function_not_supported || cause == std::errc::bad_file_descriptor ||
      cause == std::errc::permission_denied;
  std::error_code ignored;
  if (unsupported && fs::is_directory(path, ignored)) return {};
  return cannot_write(path, cause);
}

Result<void> overwrite_file(const fs::path& path, ByteView bytes) {
  const Descriptor file = open_path(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
  struct stat status{};
  if (!file.is_open() || fstat(file.number(), &status) != 0) {
    return cannot_write(path, last_error());
  }
  if (status.st_nlink > 1) return fail("{} has another name, such as in a backup", path.string());
  if (!write_all(file, bytes)) return cannot_write(path, last_error());
  return {};
}

Result<void> rename_path(const fs::path& from, const fs::path& to) {
  if (rename(from.c_str(), to.c_str()) != 0) return cannot_write(to.parent_path(), last_error());
  return {};
}

std::error_code NewFolders::make_one(const fs::path& folder) {
  if (mkdir(folder.c_str(), S_IRWXU) != 0) return last_error();
  // It replaces nothing, so keeping it is no error.
  std::ignore =
      give_to_folders_owner(open_path(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW), folder);
  return {};
}

Result<std::optional<Descriptor>> FolderLock::try_to_take(const fs::path& folder) {
  Descriptor descriptor = open_path(folder, O_RDONLY | O_DIRECTORY);
  if (descriptor.is_open() && flock(descriptor.number(), LOCK_EX | LOCK_NB) == 0) return descriptor;
  if (errno == EWOULDBLOCK) return std::nullopt;
  return cannot_write(folder, last_error());
}

bool FolderLock::is_in_place() const { return is_at(descriptor_, folder_); }

Result<void> FolderLock::rename_folder(const fs::path& to) {
  return rename_path(folder_, to).map([&] { folder_ = to; });
}

void FolderLock::release() {
  // Closing alone would leave the lock with any child that another thread has just forked.
  if (descriptor_.is_open()) flock(descriptor_.number(), LOCK_UN);
}

}  // namespace undercroft::os
