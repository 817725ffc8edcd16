#pragma once

#include "tests/support/program.h"

namespace undercroft::test {

inline bool has_tiled() { return run({"sh", "-c", "command -v tiled"}).status == 0; }

/// Runs one of Tiled's programs with no display, and none of the user's settings.
inline Finished run_tiled(const Scratch& scratch, const Words& command) {
  return run(Words{"env", "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME=" + scratch / "config",
                   "XDG_RUNTIME_DIR=" + scratch.path().string()} +
             command);
}

}  // namespace undercroft::test
