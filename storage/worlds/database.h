// LMDB, kept at arm's length.
//
// LMDB believes whatever its file says, so a damaged file can crash it, and a damaged free list can
// make it write over live pages. Hence a file that this process did not make is only ever read, and
// only in a child process; writing always starts from an empty file.
//
// LMDB's own locks are off. The caller admits one writer, and a reader must discard what it read if
// the writer finished a commit meanwhile. In return there is no lock file to go stale or be
// damaged, reading writes nothing, and neither side can hold up the other.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <vector>

#include "base/bytes.h"
#include "base/result.h"

struct MDB_env;

namespace undercroft::storage {

inline constexpr std::size_t kMaxDatabaseBytes = std::size_t{512} << 20;

struct Row {
  Bytes key;
  Bytes value;
};

/// Every row, unverified. Fails with the code "damaged" if LMDB cannot get through the file.
Result<std::vector<Row>> read_rows(const std::filesystem::path& file);

struct CloseEnvironment {
  void operator()(MDB_env* environment) const;
};
using Environment = std::unique_ptr<MDB_env, CloseEnvironment>;

class Database {
 public:
  /// Puts a new file that holds `rows` in the place of `file`, in one step. It is on the disk once
  /// its folder is flushed.
  static Result<Database> replace(const std::filesystem::path& file, std::span<const Row> rows);

  /// All or nothing, and on the disk when it succeeds.
  Result<void> put(std::span<const Row> rows);
  void renamed_to(std::filesystem::path file) { file_ = std::move(file); }

 private:
  Database(Environment environment, std::filesystem::path file)
      : environment_(std::move(environment)), file_(std::move(file)) {}

  Environment environment_;
  std::filesystem::path file_;  ///< For messages.
};

}  // namespace undercroft::storage
