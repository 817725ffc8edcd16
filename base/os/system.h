// Which system this is, for advice and rules that differ between them.
#pragma once

#include <string>
#include <string_view>

namespace undercroft::os {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

/// Ends a piece of advice with the shell's command that lifts a limit. Windows has no such limits.
inline std::string or_raise(std::string_view command) {
  return kIsWindows ? "" : ", or raise " + std::string(command);
}

}  // namespace undercroft::os
