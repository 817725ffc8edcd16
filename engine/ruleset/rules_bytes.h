// A ruleset's canonical bytes: what is digested, stored and sent.
//
//   u16 count, the monsters' names      in the order of their numbers
//   u16 count, the items' names
//   for each table, in the order of their paths:
//     its path, u8 count, and for each of its figures, in the order of their keys:
//       its key, u8 count, that many u24 numbers
//
// Text is a u8 size and its bytes. Numbers are little-endian. A figure that is zero, false or empty
// is left out, and so is a table with no other. So a later release that has more keys still makes
// the same bytes of the same rules.
#pragma once

#include <cstddef>

#include "base/bytes.h"
#include "base/result.h"
#include "engine/ruleset/rules.h"

namespace undercroft {

/// Above what the most kinds with the longest lists take.
inline constexpr std::size_t kMaxRulesBytes = std::size_t{256} * 1024;

/// `rules` must have no mistake.
Bytes encode_rules(Rules rules);

/// Accepts only what `encode_rules` can give, so every figure of the result is within its limits.
Result<Rules> decode_rules(ByteView bytes);

}  // namespace undercroft
