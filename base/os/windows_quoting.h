// Makes any text one word of a Windows command line.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace undercroft::os {

/// As CommandLineToArgvW reads it: backslashes count double before a quote.
inline std::string quoted_for_windows(std::string_view word) {
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') quoted.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, '\\') + '"';
}

}  // namespace undercroft::os
