// Which world was played last. Files' dates cannot say, since copying a folder makes them new.
#pragma once

#include <filesystem>
#include <vector>

#include "storage/data_directory.h"
#include "storage/worlds/format.h"

namespace undercroft::storage {

/// Later than `previous`, even if the clock has been put back since.
LastPlay play_now(const std::filesystem::path& folder, const LastPlay& previous = {});

/// The one played last comes first. Among copies that were not played apart, the original does.
/// It sets `played_ns` from the mark, or from a file's date if that has no time or one in the
/// future.
void sort_by_last_play(std::vector<WorldListing>& worlds);

}  // namespace undercroft::storage
