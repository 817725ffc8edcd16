// TOML as a plain tree, with the line of each value. Only this file's source sees toml++.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace undercroft::ruleset {

struct Node {
  /// `Other` is a fraction, a date, a time, or anything nested more deeply than a ruleset is.
  enum class Type : std::uint8_t { Table, List, Integer, Boolean, Text, Other };

  Type type = Type::Other;
  int line = 0;
  /// This and `text` are in small letters, with underscores for spaces and hyphens.
  std::string key;
  std::string text;
  std::int64_t number = 0;     ///< 0 or 1 for a Boolean.
  std::vector<Node> children;  ///< In the order of their lines.

  /// Null if this is no table, or has no such key.
  [[nodiscard]] const Node* find(std::string_view name) const;
};

template <typename... Args>
[[nodiscard]] tl::unexpected<Error> fail_at(int line, fmt::format_string<Args...> format,
                                            Args&&... args) {
  return fail("line {}: {}", line, fmt::format(format, std::forward<Args>(args)...));
}

/// Two tables whose keys differ only in their spelling are one. Two such values are an error.
Result<Node> parse_toml(std::string_view text);

}  // namespace undercroft::ruleset
