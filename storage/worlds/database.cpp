#include "storage/worlds/database.h"

#include <lmdb.h>

#include <algorithm>
#include <bit>
#include <system_error>

#include "base/os/file_system.h"

namespace undercroft::storage {
namespace {

namespace fs = std::filesystem;

/// Small, because on Windows the file is as large as its map.
constexpr std::size_t kMinMapBytes = std::size_t{64} << 10;

using Transaction = std::unique_ptr<MDB_txn, decltype(&mdb_txn_abort)>;

MDB_val to_value(ByteView bytes) { return {bytes.size(), const_cast<std::uint8_t*>(bytes.data())}; }

// These return LMDB's status: 0, a system error number, or a negative code of its own.

int open_environment(const fs::path& file, std::size_t map_bytes, Environment& environment) {
  MDB_env* made = nullptr;
  if (const int status = mdb_env_create(&made); status != 0) return status;
  environment.reset(made);
  if (const int status = mdb_env_set_mapsize(made, map_bytes); status != 0) return status;
  return mdb_env_open(made, file.string().c_str(), MDB_NOSYNC | MDB_NOSUBDIR | MDB_NOLOCK, 0600);
}

int put_rows(MDB_env* environment, std::span<const Row> rows) {
  MDB_txn* begun = nullptr;
  if (const int status = mdb_txn_begin(environment, nullptr, 0, &begun); status != 0) return status;
  Transaction transaction(begun, mdb_txn_abort);
  MDB_dbi tree = 0;
  if (const int status = mdb_dbi_open(begun, nullptr, 0, &tree); status != 0) return status;
  for (const Row& row : rows) {
    MDB_val key = to_value(row.key);
    MDB_val value = to_value(row.value);
    if (const int status = mdb_put(transaction.get(), tree, &key, &value, 0); status != 0) {
      return status;
    }
  }
  return mdb_txn_commit(transaction.release());
}

/// Large enough that writing `rows` to an empty file seldom has to grow the map and start again.
std::size_t map_bytes_for(std::span<const Row> rows) {
  std::size_t bytes = 0;
  for (const Row& row : rows) bytes += row.key.size() + row.value.size();
  return std::clamp(std::bit_ceil(2 * bytes), kMinMapBytes, kMaxDatabaseBytes);
}

Result<void> to_result(int status, const fs::path& file) {
  if (status == 0) return {};
  if (status > 0) return os::cannot_write(file, {status, std::system_category()});
  if (status == MDB_MAP_FULL) {
    return fail("cannot write to {}: a world may take up at most {} MiB", file.string(),
                kMaxDatabaseBytes >> 20);
  }
  return fail("cannot write to {}: {}. Check the disk, and open the world again", file.string(),
              mdb_strerror(status));
}

}  // namespace

void CloseEnvironment::operator()(MDB_env* environment) const { mdb_env_close(environment); }

Result<void> Database::create(const fs::path& draft, fs::path file, std::span<const Row> rows) {
  Database database(std::move(file));
  const int status = open_environment(draft, map_bytes_for(rows), database.environment_);
  return to_result(status, database.file_).and_then([&] { return database.put(rows); });
}

Result<Database> Database::open(fs::path file) {
  constexpr std::size_t kMapBytesAsStored = 0;
  Database database(std::move(file));
  const int status = open_environment(database.file_, kMapBytesAsStored, database.environment_);
  if (const Result<void> opened = to_result(status, database.file_); !opened) return fail(opened);
  return database;
}

Result<void> Database::put(std::span<const Row> rows) {
  while (true) {
    const int status = put_rows(environment_.get(), rows);
    if (status != MDB_MAP_FULL) return to_result(status, file_);
    MDB_envinfo info{};
    mdb_env_info(environment_.get(), &info);
    if (info.me_mapsize >= kMaxDatabaseBytes) return to_result(status, file_);
    if (const int grown = mdb_env_set_mapsize(environment_.get(), 2 * info.me_mapsize);
        grown != 0) {
      return to_result(grown, file_);
    }
  }
}

}  // namespace undercroft::storage
