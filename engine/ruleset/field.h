// One key of a ruleset: which values it takes, and how a file spells them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace undercroft::ruleset {

inline constexpr std::size_t kMaxListEntries = 32;

/// Whatever its type in Rules, a figure is handled as a list of whole numbers.
using Numbers = std::vector<int>;

/// How a file spells each of those numbers.
enum class Form : std::uint8_t {
  Number,
  Ticks,  ///< In milliseconds.
  Flag,
  Colour,
  Name,  ///< One of the field's `names`.
};

/// How many there are.
enum class Shape : std::uint8_t {
  One,
  Optional,  ///< One, or "none".
  Range,     ///< A first and a last, or [].
  List,
};

struct Field {
  std::string_view key;
  Form form{};
  Shape shape{};
  /// Limits on each number. Stored rulesets must stay within them, so they may only widen.
  int least = 0;
  int most = 0;
  std::span<const std::string_view> names;
  bool may_be_empty = true;  ///< Of a list.
  /// False for an item's figure that belongs to another use, such as a potion's range.
  bool applies = true;
  std::function<Numbers()> get;
  /// The numbers must have its shape.
  std::function<void(const Numbers&)> set;

  [[nodiscard]] bool allows(const Numbers& numbers) const;
  /// Whether it is zero, false or empty, as it is until something sets it.
  [[nodiscard]] bool is_unset() const;
  /// What it allows, to follow "must be".
  [[nodiscard]] std::string expectation() const;
  /// As a value that is both TOML and JSON.
  [[nodiscard]] std::string spelled() const;
};

}  // namespace undercroft::ruleset
