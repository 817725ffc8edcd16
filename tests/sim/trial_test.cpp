#include "tools/sim/trial.h"

#include <gtest/gtest.h>

namespace undercroft::sim {
namespace {

TEST(Simulator, EveryPromiseHoldsOverAFixedSetOfSeeds) {
  int acknowledged = 0;
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    const auto report = run_trial({seed});
    ASSERT_TRUE(report) << report.error().message;
    acknowledged += report->acknowledged;
  }
  EXPECT_GT(acknowledged, 1000);
}

TEST(Simulator, EveryPromiseHoldsInAFullWorld) {
  const auto report = run_trial({.seed = 7, .peers = 32, .duration_ms = 20'000});
  EXPECT_TRUE(report) << report.error().message;
}

TEST(Simulator, ASeedReplaysExactly) {
  EXPECT_EQ(run_trial({5}).value(), run_trial({5}).value());
  EXPECT_NE(run_trial({5}).value(), run_trial({6}).value());
}

}  // namespace
}  // namespace undercroft::sim
