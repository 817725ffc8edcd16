#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "base/compress.h"
#include "base/digest.h"
#include "base/text.h"

namespace undercroft {
namespace {

TEST(Text, ControlCharactersAndLineBreaksBecomeSpaces) {
  EXPECT_EQ(clean_text("\xEF\xBB\xBF a\r\nOK\x1b[2J\xC2\x9Bz\xE2\x80\xA8 "), "a  OK [2J z");
}

TEST(Text, BadBytesAreReplacedAndGoodOnesKept) {
  EXPECT_EQ(clean_text("Zoë \xFF"), "Zoë \uFFFD");
  EXPECT_EQ(count_characters("Zoë"), 3U);
}

TEST(Text, FoldingIgnoresCaseAndComposition) {
  EXPECT_EQ(fold_text(" ZOË "), fold_text("zoe\u0308"));
}

RC_GTEST_PROP(Text, CleanTextStaysAsItIs, (const std::vector<std::uint8_t>& bytes)) {
  const std::string clean = clean_text(as_text(bytes));
  RC_ASSERT(clean_text(clean) == clean);
  RC_ASSERT(std::ranges::none_of(as_bytes(clean), [](std::uint8_t byte) { return byte < ' '; }));
}

TEST(Text, ANumberMustFillItsTextAndFitItsType) {
  EXPECT_EQ(parse_number<int>("-12"), -12);
  EXPECT_FALSE(parse_number<int>("12x"));
  EXPECT_FALSE(parse_number<std::uint8_t>("256"));
}

RC_GTEST_PROP(Bytes, SurviveHexAndCompression, (const std::vector<std::uint8_t>& bytes)) {
  RC_ASSERT(from_hex(to_hex(bytes)).value_or(Bytes{0, 0}) == bytes);
  RC_ASSERT(decompress(compress(bytes), bytes.size()).value() == bytes);
}

TEST(Bytes, AFrameThatClaimsTooMuchIsRefused) {
  EXPECT_FALSE(decompress(compress(Bytes(1001)), 1000));
}

TEST(Bytes, ReadingPastTheEndIsRemembered) {
  const Bytes bytes{1, 2, 3};
  ByteReader reader(bytes);
  EXPECT_EQ(reader.number<std::uint16_t>(), 0x0201);
  EXPECT_EQ(reader.number<std::uint16_t>(), 0);
  EXPECT_FALSE(reader.ok());
}

}  // namespace
}  // namespace undercroft
