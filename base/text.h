// Users' text, made safe once, where it enters.
#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace undercroft {

/// Valid UTF-8 on one line that cannot drive a terminal. Control characters and line breaks become
/// spaces, bad bytes become U+FFFD, byte-order marks and direction overrides go, and so do outer
/// spaces. Cleaning clean text changes nothing.
std::string clean_text(std::string_view text);

/// A text file as editors save it, with each line cleaned and ended by '\n'. It is UTF-8, or UTF-16
/// with a byte-order mark, and may have any line ends.
std::string clean_lines(std::string_view file);

/// Clean text in a form that is equal for spellings that differ only in letter case or composition.
std::string fold_text(std::string_view text);

/// Code points in valid UTF-8.
std::size_t count_characters(std::string_view text);

/// The whole of `text` as a decimal number that fits T.
template <typename T>
std::optional<T> parse_number(std::string_view text) {
  T number{};
  const char* const first = text.data();
  const char* const last = first + text.size();
  const auto [end, error] = std::from_chars(first, last, number);
  if (error != std::errc{} || end != last) return std::nullopt;
  return number;
}

}  // namespace undercroft
