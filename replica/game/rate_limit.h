// Lets something happen at a steady rate, after a burst.
#pragma once

#include <algorithm>

#include "base/time.h"

namespace undercroft {

class RateLimit {
 public:
  RateLimit(int per_second, int burst) : every_ms_(1000 / per_second), burst_(burst) {}

  /// Counts one more, unless that would be too many.
  bool admit(Millis now_ms) {
    if (drained_ms_ - now_ms > burst_ * every_ms_) return false;
    drained_ms_ = std::max(drained_ms_, now_ms) + every_ms_;
    return true;
  }

 private:
  Millis every_ms_;
  int burst_;
  Millis drained_ms_ = 0;  ///< When those so far would all be out, at the steady rate.
};

}  // namespace undercroft
