// Skips a test on Windows, and says what it lacks there.
#pragma once

#include <gtest/gtest.h>

#include "base/os/system.h"

#define NEEDS_LINUX(what) \
  if (::undercroft::os::kIsWindows) GTEST_SKIP() << "this needs " what
