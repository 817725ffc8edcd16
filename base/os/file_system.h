// File operations that std::filesystem lacks: private files, flushing to the disk, and locks.
//
// On POSIX, a new file or folder goes to the owner of the folder that holds it, where this user may
// give it away. So what root does in a service's folder does not lock the service out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>
#include <vector>

#include "base/bytes.h"
#include "base/os/descriptor.h"
#include "base/result.h"
#include "base/time.h"

namespace undercroft::os {

/// Errors that name the cause, and what to do about it.
tl::unexpected<Error> cannot_read(const std::filesystem::path& path, std::error_code cause);
tl::unexpected<Error> cannot_write(const std::filesystem::path& path, std::error_code cause);

inline constexpr std::size_t kMaxSmallFileBytes = 65536;

/// At most `max_bytes`, and none if there is no such file. Whatever else hinders reading is an
/// error.
Result<Bytes> read_start(const std::filesystem::path& path, std::size_t max_bytes);

/// Changes when a file is written to or replaced. All zero if there is no file.
struct FileStamp {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::uint64_t size = 0;
  std::int64_t modified_ns = 0;

  bool operator==(const FileStamp&) const = default;
};
FileStamp stamp_of(const std::filesystem::path& path);

/// When a file was last created, written or renamed. Unlike its modification time, no copy keeps
/// it.
std::int64_t changed_at_ns(const std::filesystem::path& path);

/// A private file that is written under a name of its own, and then takes the place of `target`.
class DraftFile {
 public:
  /// Empty. Fails if putting it in place would take `target` from the folder's owner.
  static Result<DraftFile> create(const std::filesystem::path& target);

  DraftFile(DraftFile&&) noexcept = default;
  /// Deletes it, unless it was put in place.
  ~DraftFile();

  /// Where it is until it is put in place.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  Result<void> write(ByteView bytes) const;
  /// Any later write changes this stamp, even within one tick of the file system's clock.
  [[nodiscard]] FileStamp stamp() const;
  /// On a FAT disk, `put_in_place` changes it.
  [[nodiscard]] std::uint64_t inode() const;
  /// Returns once its contents are on the disk. It works after `put_in_place` too.
  [[nodiscard]] std::error_code flush() const;
  /// Flushes it, and renames it atomically. Its name is on the disk once its folder is flushed.
  Result<void> put_in_place();

 private:
  /// Flushes its dates and its owner too.
  [[nodiscard]] std::error_code flush_with_metadata() const;
  void follow_rename();

  DraftFile(std::filesystem::path path, std::filesystem::path target, Descriptor descriptor)
      : path_(std::move(path)), target_(std::move(target)), descriptor_(std::move(descriptor)) {}

  std::filesystem::path path_;
  std::filesystem::path target_;
  Descriptor descriptor_;
};

Result<void> check_writable(const std::filesystem::path& folder);

/// From now on a write past the limit on file sizes fails, instead of ending the process.
void survive_file_size_limit();

/// Returns once a file's contents, or a folder's names, are on the disk. A folder that cannot be
/// flushed at all, as on many network file systems, is no error.
Result<void> flush_to_disk(const std::filesystem::path& path);

/// Atomically creates or replaces a file that only this user can read. Its contents are on the disk
/// on return, and its name once its folder is flushed.
Result<void> replace_file(const std::filesystem::path& path, ByteView bytes);

/// Writes over the start of a file that exists and has no other name, without waiting for the disk.
Result<void> overwrite_file(const std::filesystem::path& path, ByteView bytes);

/// Replaces a file at `to`. Windows renames no folder while a file in it is open.
Result<void> rename_path(const std::filesystem::path& from, const std::filesystem::path& to);

/// Creates folders that only this user can enter. The destructor removes any that are still empty.
class NewFolders {
 public:
  NewFolders() = default;
  ~NewFolders();
  NewFolders(const NewFolders&) = delete;
  NewFolders& operator=(const NewFolders&) = delete;

  /// Makes what is missing of `folder`, and leaves alone what exists.
  Result<void> make(const std::filesystem::path& folder);
  /// Puts their names on the disk.
  [[nodiscard]] Result<void> flush() const;

 private:
  static std::error_code make_one(const std::filesystem::path& folder);

  std::vector<std::filesystem::path> made_;
};

/// Held by one owner at a time, in this process or another. However its process ends, it is
/// released. On Windows, which cannot lock a folder, it is a hidden, empty file in the folder,
/// which a crash leaves behind.
class FolderLock {
 public:
  /// Fails with the code "busy" if another still holds it after `timeout_ms`.
  static Result<FolderLock> take(const std::filesystem::path& folder, Millis timeout_ms);

  FolderLock(FolderLock&&) noexcept = default;
  ~FolderLock() { release(); }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// False once the locked folder has been removed, or moved away.
  [[nodiscard]] bool is_in_place() const;
  /// Renames the locked folder, and keeps it locked. No other file in it may be open.
  Result<void> rename_folder(const std::filesystem::path& to);

 private:
  /// Nothing if another holds it.
  static Result<std::optional<Descriptor>> try_to_take(const std::filesystem::path& folder);

  FolderLock(std::filesystem::path folder, Descriptor descriptor)
      : folder_(std::move(folder)), descriptor_(std::move(descriptor)) {}
  void release();

  std::filesystem::path folder_;
  Descriptor descriptor_;
};

}  // namespace undercroft::os
