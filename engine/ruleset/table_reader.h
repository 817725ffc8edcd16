// Reads one table of a file into its section, and words the mistakes in it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/ruleset/schema.h"
#include "engine/ruleset/toml_tree.h"

namespace undercroft::ruleset {

using Names = std::vector<std::string_view>;

/// Of what a message repeats from the file.
inline constexpr std::size_t kMaxQuotedLength = 40;

/// The number of names, if it is none of them.
int place_in(std::span<const std::string_view> names, std::string_view name);

/// Suggests the valid name that `typed` is a misspelling of, or else lists them.
tl::unexpected<Error> unknown_name(int line, std::string_view typed, std::string_view what,
                                   std::span<const std::string_view> valid,
                                   std::string_view advice = {});

Result<void> read_field(const Node& node, const Field& field, const std::string& path);

/// Reads every key but the `others`, which are the caller's. `schema` serves to say where a stray
/// key belongs.
Result<void> read_table(const Node& table, const Section& section, const Names& others,
                        const Schema& schema);

}  // namespace undercroft::ruleset
