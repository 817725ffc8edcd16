// What a list of stored worlds says about each.
#pragma once

#include <string>
#include <vector>

#include "storage/data_directory.h"

namespace undercroft {

struct WorldSummary {
  int deepest = 0;
  bool won = false;
  std::vector<std::string> companions;  ///< The other players' names.
  std::string played;                   ///< The local date of the last play, as 2027-01-31.
};

/// It reads the whole world, and works while that is being played.
Result<WorldSummary> read_summary(const storage::DataDirectory& data,
                                  const storage::WorldListing& world);

/// "level 12, with Ann and Bo, 2027-01-31", or "won, ...".
std::string describe(const WorldSummary& summary);
/// "seed" and the seed as it was typed, or "imported".
std::string describe_seed(const storage::WorldHeader& header);

}  // namespace undercroft
