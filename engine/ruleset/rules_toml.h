// Rules as TOML text. docs/rulesets.md describes it for users.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/result.h"
#include "engine/ruleset/rules.h"

namespace undercroft {

/// Above what `print_rules` gives for any ruleset.
inline constexpr std::size_t kMaxRulesTextBytes = std::size_t{1} << 20;
/// toml++ recurses once for each part of a dotted key, and sets no limit of its own.
inline constexpr int kMaxRulesTextDots = 4096;

/// `base` with the changes that `text` gives. With no base, or if it says `complete = true`, the
/// text must give everything. An error begins with its line, as in "line 3: ", and may quote the
/// text.
Result<Rules> parse_rules(std::string_view text, const Rules* base);

/// Every figure, as a complete file that gives the same rules in any later release.
std::string print_rules(Rules rules);

}  // namespace undercroft
