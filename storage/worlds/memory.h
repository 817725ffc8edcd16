// A world is held in memory, so a large one can meet a limit that nothing else in the program does.
#pragma once

#include <filesystem>
#include <new>

#include "base/os/system.h"
#include "base/result.h"

namespace undercroft::storage {

/// What `work` returns, or an error if it runs out of memory.
template <typename Work>
auto within_memory(const std::filesystem::path& folder, Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return fail("there is not enough memory for the world in {}. Free some{}", folder.string(),
                os::or_raise("`ulimit -v`"));
  }
}

}  // namespace undercroft::storage
