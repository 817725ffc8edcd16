// What a world's folder holds. Everything in it is a record (record.h).
//
//   data.mdb       LMDB: the entries, and the store's own "header", "dungeon" and "ledger"
//   world.header   a spare copy of the header: the world's id, seed, key and ruleset
//   world.dungeon  a spare copy of the dungeon, for one that no seed grows any more
//   world.mark     the last finished commit, the database's size and checksum, and the last play
//
// A record's checksum shows that it is whole. The ledger shows that none is missing or out of date.
// The mark shows that a balanced commit is the last one, and not an earlier one left in free pages.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "storage/world_store.h"

namespace undercroft::storage {

inline constexpr std::uint32_t kStoreFormat = 2;

inline constexpr std::string_view kDatabaseFile = "data.mdb";
inline constexpr std::string_view kHeaderFile = "world.header";
inline constexpr std::string_view kDungeonFile = "world.dungeon";
inline constexpr std::string_view kMarkFile = "world.mark";
inline constexpr std::array kWorldFiles{kDatabaseFile, kHeaderFile, kDungeonFile, kMarkFile};

/// How much is read of a file other than the database. A dungeon or a ruleset is far smaller.
inline constexpr std::size_t kMaxSpareBytes = std::size_t{4} << 20;

inline constexpr std::string_view kHeaderRecord = "header";
inline constexpr std::string_view kDungeonRecord = "dungeon";
inline constexpr std::string_view kLedgerRecord = "ledger";
inline constexpr std::string_view kMarkRecord = "mark";

Bytes encode_header(const WorldHeader& world);
/// Fails with the code "newer" or "damaged".
Result<WorldHeader> decode_header(ByteView bytes);

/// A summary of all entries, written with every commit. It balances if it matches those found.
struct Ledger {
  std::uint64_t count = 0;
  std::uint64_t sum = 0;  ///< Of their records' checksums, modulo 2^64.

  bool operator==(const Ledger&) const = default;
};

Bytes encode_ledger(const Ledger& ledger);

/// Tells a world that was played from a copy of it, whose files are newer. Zero in format 1.
struct LastPlay {
  std::uint64_t time_ns = 0;  ///< Since 1970.
  std::uint64_t folder = 0;   ///< The checksum of the name that its folder had.

  bool operator==(const LastPlay&) const = default;
};

/// Written after each commit, without waiting for the disk: it may be behind the database, but is
/// never ahead.
struct Mark {
  std::uint64_t commit = 0;
  std::uint64_t database_bytes = 0;
  /// Of the whole file, once its writer has closed it; otherwise 0. Only this covers unused space.
  std::uint64_t database_checksum = 0;
  LastPlay last_play{};

  bool operator==(const Mark&) const = default;
};

/// The whole file.
Bytes encode_mark(const Mark& mark);
std::optional<Mark> decode_mark(ByteView file);

}  // namespace undercroft::storage
