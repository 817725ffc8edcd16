#include "generator/seed.h"

#include "base/digest.h"
#include "base/key_text.h"
#include "base/text.h"

namespace undercroft {

std::uint64_t parse_seed(std::string_view text) {
  const std::string folded = fold_text(text);
  if (const auto number = parse_number<std::uint64_t>(folded)) return *number;
  const Digest digest = digest_of(as_bytes(folded));
  return ByteReader(digest).number<std::uint64_t>();
}

std::string seed_as_typed(std::string_view text, std::uint64_t seed) {
  constexpr std::size_t kMaxCharacters = 200;
  std::string clean = clean_text(text);
  const bool is_shown = parse_seed(clean) == seed && clean != std::to_string(seed) &&
                        count_characters(clean) <= kMaxCharacters && !holds_key(clean);
  return is_shown ? clean : "";
}

}  // namespace undercroft
