// Rulesets other than the default.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/ruleset/ruleset.h"

namespace undercroft::test {

/// The default with those changes. It throws if they have a mistake.
Ruleset rules_from(std::string_view toml);

/// A valid ruleset with some kinds of its own. Most of its figures are at one of their limits.
Ruleset random_rules(std::uint64_t seed);

/// Every figure differs from what it was, apart from the key's use, which cannot.
Rules with_every_figure_changed(Rules rules);

}  // namespace undercroft::test
