#include "base/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "base/bytes.h"
#include "base/utf8.h"

namespace undercroft {
namespace {

bool is_blank(utf8proc_int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZS ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

bool is_invisible_mark(utf8proc_int32_t code) {
  return code == 0xFEFF || code == 0x200B || code == 0x200E || code == 0x200F ||
         (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string clean_text(std::string_view text) {
  std::string clean;
  for (ByteView rest = as_bytes(text); !rest.empty();) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(rest.data(), std::ssize(rest), &code);
    rest = rest.subspan(size > 0 ? static_cast<std::size_t>(size) : 1);
    if (size <= 0) code = 0xFFFD;
    if (is_invisible_mark(code)) continue;
    if (is_blank(code)) {
      if (!clean.empty()) clean += ' ';
      continue;
    }
    std::array<std::uint8_t, 4> encoded{};
    const auto length = static_cast<std::size_t>(utf8proc_encode_char(code, encoded.data()));
    clean += as_text(ByteView(encoded).first(length));
  }
  clean.erase(clean.find_last_not_of(' ') + 1);
  return clean;
}

std::string fold_text(std::string_view text) {
  const std::string clean = clean_text(text);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(clean.c_str())), &std::free);
  if (!folded) std::abort();  // Only a lack of memory fails on valid UTF-8.
  return reinterpret_cast<const char*>(folded.get());
}

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char byte) { return !continues_a_character(byte); }));
}

}  // namespace undercroft
