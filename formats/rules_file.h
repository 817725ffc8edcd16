// Rulesets as people write them: TOML that gives what differs from the default.
#pragma once

#include <filesystem>
#include <string_view>

#include "base/result.h"
#include "engine/ruleset/ruleset.h"

namespace undercroft::formats {

/// An error names the file and the line.
Result<Ruleset> read_rules_file(const std::filesystem::path& file);

/// The same for a file's contents, which `source` names in an error.
Result<Ruleset> read_rules(std::string_view contents, std::string_view source);

}  // namespace undercroft::formats
