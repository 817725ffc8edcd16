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

void append_character(std::string& text, utf8proc_int32_t code) {
  std::array<std::uint8_t, 4> encoded{};
  const auto length = static_cast<std::size_t>(utf8proc_encode_char(code, encoded.data()));
  text += as_text(ByteView(encoded).first(length));
}

/// Surrogates are not paired, so a character above U+FFFF becomes bad bytes.
std::string as_utf8(std::string_view file) {
  const bool big_endian = file.starts_with("\xFE\xFF");
  if (!big_endian && !file.starts_with("\xFF\xFE")) return std::string(file);
  std::string text;
  for (ByteReader units(as_bytes(file)); !units.rest().empty();) {
    const int first = units.number<std::uint8_t>();
    const int second = units.number<std::uint8_t>();
    append_character(text, big_endian ? (first << 8) | second : (second << 8) | first);
  }
  return text;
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
    append_character(clean, code);
  }
  clean.erase(clean.find_last_not_of(' ') + 1);
  return clean;
}

std::string clean_lines(std::string_view file) {
  const std::string text = as_utf8(file);
  std::string lines;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    lines += clean_text(line) + '\n';
    rest.remove_prefix(line.size());
    if (rest.starts_with('\r')) rest.remove_prefix(1);
    if (rest.starts_with('\n')) rest.remove_prefix(1);
  }
  return lines;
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
