// Which system this is, for advice and rules that differ between them.
#pragma once

namespace undercroft::os {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

}  // namespace undercroft::os
