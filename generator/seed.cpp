#include "generator/seed.h"

#include "base/digest.h"
#include "base/text.h"

namespace undercroft {

std::uint64_t parse_seed(std::string_view text) {
  const std::string folded = fold_text(text);
  if (const auto number = parse_number<std::uint64_t>(folded)) return *number;
  const Digest digest = digest_of(as_bytes(folded));
  return ByteReader(digest).number<std::uint64_t>();
}

}  // namespace undercroft
