// The folder that holds a player's identity and worlds, readable by that user alone.
//
// Error codes: "unknown" (no such world), "busy" (another process has it open), "damaged", "newer"
// (a later format version), "exists". A call that fails changes nothing.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "storage/world_name.h"
#include "storage/world_store.h"

namespace undercroft::storage {

using IdentitySecret = std::array<std::uint8_t, 32>;

struct WorldListing {
  std::string name;
  Result<WorldHeader> header;  ///< Given if either copy of it is sound, whatever else is damaged.
  std::filesystem::path folder;
  std::uint64_t played_ns = 0;  ///< When it was last played, since 1970. Only `worlds` gives it.
};

class DataDirectory {
 public:
  /// Touches nothing: the folder is made when something is first stored.
  explicit DataDirectory(std::filesystem::path root) : root_(std::move(root)) {}
  /// The folder `undercroft`, where this system keeps the user's data.
  static Result<std::filesystem::path> default_root();

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }

  [[nodiscard]] std::filesystem::path identity_file() const;
  /// Nothing if none is stored yet.
  [[nodiscard]] Result<std::optional<IdentitySecret>> identity() const;
  /// Never replaces another identity.
  [[nodiscard]] Result<void> store_identity(const IdentitySecret& secret) const;

  /// The one played last comes first.
  [[nodiscard]] Result<std::vector<WorldListing>> worlds() const;
  [[nodiscard]] Result<WorldListing> world(std::string_view name) const;
  /// `name` if no world has it, and otherwise `name` with a free suffix.
  [[nodiscard]] std::string free_name(std::string_view name) const;

  /// Names match whatever their letter case. A world appears whole or not at all.
  [[nodiscard]] Result<OpenWorld> create(std::string_view name, const WorldHeader& header,
                                         const Dungeon& dungeon) const;
  [[nodiscard]] Result<OpenWorld> open(std::string_view name) const;
  /// Works while the world is being played.
  [[nodiscard]] Result<WorldContents> read(std::string_view name) const;
  [[nodiscard]] Result<void> forget(std::string_view name) const;

  /// The stored world with this id, even if it is too damaged to open. Of several, the one played
  /// last.
  [[nodiscard]] std::optional<std::string> find(const WorldId& id) const;
  [[nodiscard]] Result<Salvage> salvage(std::string_view name) const;
  /// Keeps a copy of a damaged world's files, and writes it again from `header`, `dungeon` and
  /// every entry that can still be verified.
  [[nodiscard]] Result<OpenWorld> rebuild(std::string_view name, const WorldHeader& header,
                                          const Dungeon& dungeon) const;

 private:
  std::filesystem::path root_;
};

}  // namespace undercroft::storage
