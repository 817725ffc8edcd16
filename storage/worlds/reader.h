// Reads a world's folder, trusting none of it, and changing none of it.
//
// An error with the code "damaged" or "newer" holds only a clause, such as "its database is empty".
// The caller, who knows the world's name, makes a sentence of it.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "storage/worlds/format.h"

namespace undercroft::storage {

/// The verified parts of a world.
struct StoredWorld {
  std::optional<WorldHeader> header;
  std::shared_ptr<const Dungeon> dungeon;
  std::vector<Entry> entries;
  bool complete = false;     ///< The entries are exactly those of the last commit.
  std::uint64_t commit = 0;  ///< The latest that left any trace.
};

/// Every part, or an error. Another process may be writing meanwhile.
Result<StoredWorld> read_world(const std::filesystem::path& folder);

/// Whichever parts survive. It searches the database's bytes, and so needs no page to be sound.
Result<StoredWorld> salvage_world(const std::filesystem::path& folder);

/// From either copy. Quick while the spare one is sound.
Result<WorldHeader> read_header(const std::filesystem::path& folder);

}  // namespace undercroft::storage
