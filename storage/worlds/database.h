// All calls to LMDB.
//
// LMDB trusts its file: damage can crash it, and a damaged free list can make it write over live
// pages. So it is given only a file that this process started empty, and the scanner does all the
// reading.
//
// LMDB's own locks are off, since the caller admits one writer. So are its flushes: it makes two in
// a commit, to order its pages, and the scanner needs no order.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <utility>

#include "base/bytes.h"
#include "base/result.h"

struct MDB_env;

namespace undercroft::storage {

inline constexpr std::size_t kMaxDatabaseBytes = std::size_t{512} << 20;

struct Row {
  Bytes key;
  Bytes value;
};

struct CloseEnvironment {
  void operator()(MDB_env* environment) const;
};
using Environment = std::unique_ptr<MDB_env, CloseEnvironment>;

class Database {
 public:
  /// Writes `rows` to `draft`, an empty file, and closes it: Windows cannot rename a file that LMDB
  /// has open. `file` is the name that messages give it.
  static Result<void> create(const std::filesystem::path& draft, std::filesystem::path file,
                             std::span<const Row> rows);
  /// `file` is one that this process has created, and that nothing has changed since.
  static Result<Database> open(std::filesystem::path file);

  /// The caller flushes the file before the next call. After a failure it must not be called again.
  Result<void> put(std::span<const Row> rows);

 private:
  explicit Database(std::filesystem::path file) : file_(std::move(file)) {}

  Environment environment_;
  std::filesystem::path file_;  ///< For messages.
};

}  // namespace undercroft::storage
