#include "storage/worlds/open_folder.h"

#include <utility>

namespace undercroft::storage {

namespace fs = std::filesystem;

Result<OpenFolder> OpenFolder::open(os::FolderLock lock) {
  OpenFolder folder(std::move(lock));
  if (const Result<void> found = folder.take_as_found(); !found) return fail(found);
  return folder;
}

Result<void> OpenFolder::move_to(const fs::path& folder) {
  close_database();
  if (auto renamed = lock_.rename_folder(folder); !renamed) return renamed;
  return os::flush_to_disk(path().parent_path());
}

Result<void> OpenFolder::check_in_place() const {
  // Whatever is at the path now may be another world, or be open in another process.
  if (!lock_.is_in_place()) {
    return fail(
        "{} was moved, removed or replaced during play, so nothing more can be stored. Put the "
        "folder that you want there, and open the world again",
        path().string());
  }
  return {};
}

Result<bool> OpenFolder::is_untouched() const {
  if (const Result<void> in_place = check_in_place(); !in_place) return fail(in_place);
  for (const auto& [file, contents] : small_files_) {
    const Result<Bytes> found = os::read_start(path() / file, kMaxSpareBytes);
    if (!found) return fail(found);
    if (*found != contents) return false;
  }
  return os::stamp_of(path() / kDatabaseFile) == database_stamp_;
}

Result<void> OpenFolder::take_as_found() {
  close_database();
  database_stamp_ = os::stamp_of(path() / kDatabaseFile);
  for (const std::string_view file : {kHeaderFile, kDungeonFile, kMarkFile}) {
    Result<Bytes> found = os::read_start(path() / file, kMaxSpareBytes);
    if (!found) return fail(found);
    small_files_[file] = std::move(*found);
  }
  return {};
}

Result<void> OpenFolder::flush_all() const {
  for (const auto& [file, contents] : small_files_) {
    if (contents.empty()) continue;
    if (auto flushed = os::flush_to_disk(path() / file); !flushed) return flushed;
  }
  return os::flush_to_disk(path() / kDatabaseFile).and_then([this] {
    return os::flush_to_disk(path());
  });
}

Result<void> OpenFolder::write_spare(std::string_view file, const Bytes& contents) {
  if (small_files_.at(file) == contents) return {};
  // The copy that it replaces must not come back beside a later database.
  const bool replaces = !small_files_.at(file).empty();
  return replace_small_file(file, contents).and_then([&] {
    return replaces ? flush_names() : Result<void>();
  });
}

Result<void> OpenFolder::write_mark(const Mark& mark) {
  Bytes contents = encode_mark(mark);
  Bytes& remembered = small_files_.at(kMarkFile);
  // A new database's name goes to the disk first, so that the mark is never ahead.
  if (!remembered.empty()) {
    if (auto flushed = flush_names(); !flushed) return flushed;
  }
  if (auto in_place = check_in_place(); !in_place) return in_place;
  // Only a write that keeps the size is whole after a power cut without being flushed.
  if (remembered.size() != contents.size() || !os::overwrite_file(path() / kMarkFile, contents)) {
    return replace_small_file(kMarkFile, contents).and_then([this] { return flush_names(); });
  }
  remembered = std::move(contents);
  return {};
}

Result<void> OpenFolder::replace_database(std::span<const Row> rows) {
  close_database();
  if (auto in_place = check_in_place(); !in_place) return in_place;
  Result<os::DraftFile> file = os::DraftFile::create(path() / kDatabaseFile);
  if (!file) return fail(file);
  if (auto made = Database::create(file->path(), path() / kDatabaseFile, rows); !made) return made;
  const os::FileStamp stamp = file->stamp();
  if (auto placed = file->put_in_place(); !placed) return placed;
  names_flushed_ = false;
  database_stamp_ = stamp;
  database_stamp_.inode = file->inode();
  database_.emplace(OpenDatabase{std::move(*file)});
  return {};
}

bool OpenFolder::open_database() {
  if (!database_ || database_->lmdb) return database_.has_value();
  const fs::path file = path() / kDatabaseFile;
  Result<Database> opened = Database::open(file);
  // LMDB opens by name, and must never write to a file that has taken the place of ours.
  if (opened && os::stamp_of(file).inode == database_stamp_.inode) {
    database_->lmdb = std::move(*opened);
  } else {
    close_database();
  }
  return database_.has_value();
}

void OpenFolder::close_database() {
  if (database_ && database_->lmdb) {
    // Windows may date a file only when the handle that wrote to it is closed.
    const bool untouched = os::stamp_of(path() / kDatabaseFile) == database_stamp_;
    database_->lmdb.reset();
    if (untouched) database_stamp_ = database_->file.stamp();
  }
  database_.reset();
}

Result<void> OpenFolder::update_database(std::span<const Row> rows) {
  Result<void> written = database_->lmdb->put(rows);
  // The stamp comes before the flush, so that it misses nothing that others do during that wait.
  database_stamp_ = database_->file.stamp();
  if (const std::error_code error = written ? database_->file.flush() : std::error_code()) {
    written = os::cannot_write(path() / kDatabaseFile, error);
  }
  if (!written) close_database();
  return written;
}

Result<void> OpenFolder::replace_small_file(std::string_view file, const Bytes& contents) {
  if (auto in_place = check_in_place(); !in_place) return in_place;
  return os::replace_file(path() / file, contents).map([&] {
    names_flushed_ = false;
    small_files_.at(file) = contents;
  });
}

Result<void> OpenFolder::flush_names() {
  if (names_flushed_) return {};
  return os::flush_to_disk(path()).map([this] { names_flushed_ = true; });
}

}  // namespace undercroft::storage
