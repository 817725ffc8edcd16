// A record is a value sealed together with everything that gives it meaning, so that it can be
// verified wherever it is found: in a database, in a file of its own, or in a database's wreck.
//
//   "UCR1", u64 checksum of all that follows,
//   u64 commit, u8 table, u8 key size, u32 value size, key, value      (little-endian)
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/bytes.h"

namespace undercroft::storage {

/// The table of the store's own records. The others are numbered as in `Table`.
inline constexpr std::uint8_t kOwnTable = 255;

/// Points into bytes that someone else owns.
struct Record {
  std::uint64_t commit = 0;  ///< The one that wrote it. They count upward.
  std::uint8_t table = 0;
  ByteView key;
  ByteView value;
  std::uint64_t checksum = 0;  ///< Filled in by reading.

  /// Its key in the database: the table, then the key.
  [[nodiscard]] Bytes address() const;
  [[nodiscard]] bool is_own(std::string_view name) const {
    return table == kOwnTable && as_text(key) == name;
  }
};

Bytes seal(const Record& record);
Bytes seal_own(std::string_view name, ByteView value, std::uint64_t commit = 0);
/// The checksum that `seal` put there.
std::uint64_t checksum_in(ByteView sealed);

/// Nothing unless `bytes` are exactly one sound record.
std::optional<Record> unseal(ByteView bytes);
std::optional<Record> unseal_own(std::string_view name, ByteView bytes);

/// For each address, the latest sound record that lies anywhere in `wreck`.
std::vector<Record> find_records(ByteView wreck);

}  // namespace undercroft::storage
