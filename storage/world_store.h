// One world on disk: an LMDB environment in which every value has a checksum.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/digest.h"
#include "base/result.h"
#include "engine/world/dungeon.h"

namespace undercroft::storage {

using WorldId = std::array<std::uint8_t, 16>;

struct WorldHeader {
  WorldId id{};
  std::optional<std::uint64_t> seed;  ///< Nothing for an imported dungeon.
  std::uint32_t generator = 0;
  Digest dungeon{};
  bool peaceful = false;
  std::string key;        ///< Empty for an open world.
  Ruleset rules;          ///< Those of the dungeon too.
  std::string seed_text;  ///< The seed as it was typed, unless that was its number.

  bool operator==(const WorldHeader&) const = default;
};

/// The store does not look inside these values.
enum class Table : std::uint8_t {
  Facts,
  Avatars,
  Local,  ///< This machine's own notes, such as the peers that it knows.
};

inline constexpr std::size_t kMaxKeyBytes = 64;

struct Entry {
  Table table{};
  Bytes key;  ///< 1 to kMaxKeyBytes bytes.
  Bytes value;
  /// In a commit: the entry of this key is not needed any more, and `value` is ignored. It is gone
  /// once the world is closed, and may still be read until then, or after a crash.
  bool remove = false;

  bool operator==(const Entry&) const = default;
};

/// Everything that a world holds, verified.
struct WorldContents {
  std::string name;
  WorldHeader header;
  std::shared_ptr<const Dungeon> dungeon;
  std::vector<Entry> entries;
  /// Something that whoever opened the world has to tell the player.
  std::optional<std::string> warning{};
};

/// What can still be verified of a world, however damaged it is.
struct Salvage {
  std::string name;
  std::optional<WorldHeader> header;
  std::shared_ptr<const Dungeon> dungeon;  ///< Null if it is lost.
  /// Where an entry's last value is lost, this may hold an earlier one.
  std::vector<Entry> entries;
  bool complete = false;  ///< `entries` are provably all of them, as last committed.
};

/// A world that this process alone may write, for as long as the object lives. Use it from one
/// thread at a time; it need not be the thread that opened it.
class WorldStore {
 public:
  virtual ~WorldStore() = default;

  /// All or nothing. When it succeeds it is on the disk, in the files that the next opening will
  /// read. A later entry replaces one of the same key.
  virtual Result<void> commit(std::span<const Entry> entries) = 0;
  /// Changes the header's key, in one commit with `entries`.
  virtual Result<void> set_key(const std::string& key, std::span<const Entry> entries) = 0;
};

struct OpenWorld {
  WorldContents contents;
  std::unique_ptr<WorldStore> store;
};

}  // namespace undercroft::storage
