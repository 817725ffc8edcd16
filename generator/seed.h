// Seeds as people type them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace undercroft {

/// A decimal number up to 2^64 - 1 stands for itself. Other text is hashed, ignoring letter case
/// and outer spaces.
std::uint64_t parse_seed(std::string_view text);

/// `text` cleaned, to show in place of `seed`. Empty unless it gives that seed, is not its number,
/// has at most 200 characters and holds nothing like a key.
std::string seed_as_typed(std::string_view text, std::uint64_t seed);

}  // namespace undercroft
