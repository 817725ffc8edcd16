// For "did you mean" in an error message.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace undercroft {

/// How many bytes must be added, removed or replaced to turn one into the other.
inline std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

/// Whether `typed` could be a misspelling of `name`, or a part of it, or the other way round.
inline bool resembles(std::string_view typed, std::string_view name) {
  const auto holds = [](std::string_view whole, std::string_view part) {
    return part.size() > 2 && whole.find(part) != std::string_view::npos;
  };
  return holds(typed, name) || holds(name, typed) || std::ranges::is_permutation(typed, name) ||
         edit_distance(typed, name) <= (name.size() > 5 ? 2U : 1U);
}

/// The one of `names`, which is not empty, that is spelled most like `typed`.
inline std::string_view nearest_name(std::string_view typed,
                                     std::span<const std::string_view> names) {
  constexpr std::size_t kComparedBytes = 64;
  typed = typed.substr(0, kComparedBytes);
  return *std::ranges::min_element(names, {}, [typed](std::string_view name) {
    return std::pair(!resembles(typed, name), edit_distance(typed, name));
  });
}

}  // namespace undercroft
