// undercroft-sim FIRST_SEED [COUNT]: runs trials, and stops at the first that fails.
// A single seed is run with a trace.
#include <algorithm>
#include <cstdio>

#include "base/text.h"
#include "tools/sim/trial.h"

int main(int argc, char** argv) {
  using namespace undercroft;
  const auto first = argc >= 2 ? parse_number<std::uint64_t>(argv[1]) : std::nullopt;
  const auto count = argc >= 3 ? parse_number<std::uint64_t>(argv[2]) : 1;
  if (argc > 3 || !first || !count) {
    std::fputs("usage: undercroft-sim FIRST_SEED [COUNT]\n", stderr);
    return 2;
  }
  sim::TrialReport all;
  for (std::uint64_t seed = *first; seed - *first < *count; ++seed) {
    const Result<sim::TrialReport> one = sim::run_trial({.seed = seed, .trace = *count == 1});
    if (!one) {
      fmt::print("Broken promise: {}\nReplay it with: undercroft-sim {}\n", one.error().message,
                 seed);
      return 1;
    }
    all.peers = std::max(all.peers, one->peers);
    all.simulated_ms += one->simulated_ms;
    all.settled_after_ms = std::max(all.settled_after_ms, one->settled_after_ms);
    all.faults += one->faults;
    all.acknowledged += one->acknowledged;
    all.contested_takes += one->contested_takes;
  }
  fmt::print(
      "{} seeds passed: {} simulated seconds, up to {} peers, {} faults, {} acknowledged actions, "
      "{} takes won on both sides of a split. The slowest settled in {} ms.\n",
      *count, all.simulated_ms / 1000, all.peers, all.faults, all.acknowledged, all.contested_takes,
      all.settled_after_ms);
}
