// The files of a world that is open for writing.
//
// It remembers what it last wrote or found in each, and so can tell when another program has been
// at them: the small files by their contents, and the database by its stamp.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string_view>

#include "base/os/file_system.h"
#include "storage/worlds/database.h"
#include "storage/worlds/format.h"

namespace undercroft::storage {

class OpenFolder {
 public:
  static Result<OpenFolder> open(os::FolderLock lock);

  [[nodiscard]] const std::filesystem::path& path() const { return lock_.folder(); }
  /// Closes the database.
  Result<void> move_to(const std::filesystem::path& folder);

  /// Whether every file is as remembered. Fails if the folder itself is no longer at its path.
  [[nodiscard]] Result<bool> is_untouched() const;
  /// Closes the database, and remembers the files as they are now.
  Result<void> take_as_found();
  /// Puts files that another program wrote on the disk.
  [[nodiscard]] Result<void> flush_all() const;

  /// Writes nothing if the file holds `contents` already.
  Result<void> write_spare(std::string_view file, const Bytes& contents);
  Result<void> write_mark(const Mark& mark);

  /// Readies it for `update_database`. False unless it was replaced since it was last closed, and
  /// no write has failed since: it can then only be replaced.
  [[nodiscard]] bool open_database();
  [[nodiscard]] std::uint64_t database_bytes() const { return database_stamp_.size; }
  Result<void> replace_database(std::span<const Row> rows);
  Result<void> update_database(std::span<const Row> rows);
  void close_database();

 private:
  struct OpenDatabase {
    os::DraftFile file;
    std::optional<Database> lmdb;
  };

  explicit OpenFolder(os::FolderLock lock) : lock_(std::move(lock)) {}

  /// Every write by name comes straight after this.
  [[nodiscard]] Result<void> check_in_place() const;
  Result<void> replace_small_file(std::string_view file, const Bytes& contents);
  Result<void> flush_names();

  os::FolderLock lock_;
  std::map<std::string_view, Bytes> small_files_;  ///< Empty for one that is missing.
  os::FileStamp database_stamp_;
  std::optional<OpenDatabase> database_;
  bool names_flushed_ = true;
};

}  // namespace undercroft::storage
