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

/// The one of `names`, which is not empty, that is spelled most like `typed`. One that holds it, or
/// that it holds, comes first: "wind_up" leads to "wind_up_ms".
inline std::string_view nearest_name(std::string_view typed,
                                     std::span<const std::string_view> names) {
  constexpr std::size_t kComparedBytes = 64;
  typed = typed.substr(0, kComparedBytes);
  return *std::ranges::min_element(names, {}, [typed](std::string_view name) {
    const std::size_t distance = edit_distance(typed, name);
    const bool nested = typed.find(name) != std::string_view::npos ||
                        (typed.size() > 2 && name.find(typed) != std::string_view::npos);
    return std::pair(distance > 2 && !nested, distance);
  });
}

}  // namespace undercroft
