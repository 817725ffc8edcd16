// The "--rules FILE" and "--difficulty" that the commands which make a dungeon take.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/command.h"
#include "engine/ruleset/ruleset.h"

namespace undercroft::cli {

class RulesArguments {
 public:
  /// The command's `own` arguments, followed by these.
  std::vector<Argument> appended_to(std::vector<Argument> own);

  [[nodiscard]] bool are_given() const { return file_ || difficulty_; }
  /// Nothing if no file was given.
  [[nodiscard]] Result<std::optional<Ruleset>> read_file() const;
  [[nodiscard]] std::optional<Difficulty> difficulty() const;
  /// The file's rules or else the default, at the difficulty.
  [[nodiscard]] Result<Ruleset> load() const;

 private:
  std::optional<std::string> file_;
  std::optional<std::string> difficulty_;
};

}  // namespace undercroft::cli
