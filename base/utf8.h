// Where the characters of UTF-8 text begin and end.
#pragma once

#include <cstddef>
#include <string_view>

namespace undercroft {

constexpr bool continues_a_character(char byte) { return (byte & 0xC0) == 0x80; }

/// All of `text` if it has no more than `count`.
constexpr std::string_view first_characters(std::string_view text, std::size_t count) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!continues_a_character(text[at]) && count-- == 0) return text.substr(0, at);
  }
  return text;
}

/// Where the last character begins; 0 if there is none.
constexpr std::size_t last_character_of(std::string_view text) {
  std::size_t at = text.size();
  while (at > 0 && continues_a_character(text[--at])) {
  }
  return at;
}

}  // namespace undercroft
