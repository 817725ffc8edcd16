// A child process with pipes to its standard streams, for bots, benchmarks and tests.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/descriptor.h"
#include "base/result.h"
#include "base/time.h"

namespace undercroft::os {

class Process {
 public:
  /// `command[0]` is looked up on the PATH. To set variables, run it through `env`.
  static Result<std::unique_ptr<Process>> start(const std::vector<std::string>& command);
  /// Kills the child if it still runs.
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// False if the child no longer reads.
  bool write(std::string_view text) const;
  void close_input() { input_pipe_ = Descriptor(); }
  void close_output() { output_pipe_ = Descriptor(); }
  /// Without its line end. Nothing when the time is up or the output has ended.
  std::optional<std::string> read_line(Millis timeout_ms);
  /// The exit status, or 128 plus the signal that ended it. Nothing if it is still running.
  std::optional<int> wait(Millis timeout_ms);
  /// Asks it to quit: by SIGTERM, or on Windows by closing its windows.
  void terminate() const;
  /// Ends it at once, with the status that SIGKILL gives.
  void kill() const;
#ifndef _WIN32
  void signal(int number) const;
#endif

  /// What `read_line` has not taken.
  [[nodiscard]] const std::string& output() const { return output_; }
  /// All of standard error so far.
  const std::string& errors();
  [[nodiscard]] int id() const { return id_; }

 private:
  Process() = default;
  /// False if nothing came in that time.
  bool read_pipes(Millis timeout_ms);
  /// Nothing if it is still running.
  [[nodiscard]] std::optional<int> collect_status() const;

  int id_ = 0;
  Descriptor handle_;  ///< On Windows alone.
  Descriptor input_pipe_;
  Descriptor output_pipe_;
  Descriptor error_pipe_;
  std::string output_;
  std::string errors_;
  std::optional<int> status_;
};

}  // namespace undercroft::os
