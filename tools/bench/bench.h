// How a file adds rows to the benchmark table.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace undercroft::bench {

struct Row {
  std::string what;
  std::string measured;  ///< With its unit, and the figure that it is set beside.
  std::string target;
  bool met = false;
};

struct Benchmark {
  std::string name;  ///< Picks it on the command line.
  std::function<std::vector<Row>()> run;
};

std::vector<Benchmark>& benchmarks();

/// Define one at namespace scope, beside the benchmark.
struct Registration {
  Registration(const char* name, std::vector<Row> (*run)()) noexcept {
    benchmarks().push_back({name, run});
  }
};

/// The median processor time of one call of each job, in seconds. The jobs take turns over several
/// rounds, so that whatever else the machine does weighs on all of them alike.
std::vector<double> seconds_per_call(const std::vector<std::function<void()>>& jobs);

}  // namespace undercroft::bench
