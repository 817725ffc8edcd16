// The "WORLD or --seed S" that several commands take.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/rules_arguments.h"
#include "engine/world/dungeon.h"

namespace undercroft::cli {

struct LoadedDungeon {
  std::shared_ptr<const Dungeon> dungeon;
  std::optional<std::uint64_t> seed;  ///< Nothing for an imported dungeon.
  std::uint32_t generator = 0;
};

struct DungeonSource {
  std::optional<std::string> world;
  std::optional<std::string> seed;
  RulesArguments rules;  ///< For the seed.

  std::vector<Argument> arguments();
  /// Grows the seed, or reads the world, even while it is being played. Stores nothing.
  [[nodiscard]] Result<LoadedDungeon> load(const std::filesystem::path& data) const;
};

}  // namespace undercroft::cli
