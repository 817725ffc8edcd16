// Seeds as people type them.
#pragma once

#include <cstdint>
#include <string_view>

namespace undercroft {

/// A decimal number up to 2^64 - 1 stands for itself. Other text is hashed, ignoring letter case
/// and outer spaces.
std::uint64_t parse_seed(std::string_view text);

}  // namespace undercroft
