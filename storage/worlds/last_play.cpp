#include "storage/worlds/last_play.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <map>
#include <tuple>

#include "base/os/file_system.h"

namespace undercroft::storage {
namespace {

namespace fs = std::filesystem;

std::uint64_t folder_checksum(const fs::path& folder) {
  return checksum_of(as_bytes(folder.filename().string()));
}

std::uint64_t now_ns() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

struct RankedWorld {
  WorldListing listing;
  /// Among copies of one world, the greatest was played last.
  std::tuple<std::uint64_t, bool, std::uint64_t, std::int64_t> among_copies;
};

RankedWorld rank_world(WorldListing listing) {
  const fs::path& folder = listing.folder;
  std::optional<Mark> mark =
      decode_mark(os::read_start(folder / kMarkFile, kMaxSpareBytes).value_or(Bytes()));
  if (!mark) {
    // A damaged mark must not send play to another world, or to a backup.
    mark.emplace().last_play.time_ns = os::stamp_of(folder / kDatabaseFile).modified_ns;
  }
  const auto [time_ns, played_in] = mark->last_play;
  listing.played_ns =
      time_ns != 0 && time_ns <= now_ns() ? time_ns : os::stamp_of(folder / kMarkFile).modified_ns;
  const std::tuple among_copies(time_ns, played_in == folder_checksum(folder), mark->commit,
                                -os::changed_at_ns(folder / kMarkFile));
  return {std::move(listing), among_copies};
}

}  // namespace

LastPlay play_now(const fs::path& folder, const LastPlay& previous) {
  return {std::max(now_ns(), previous.time_ns + 1), folder_checksum(folder)};
}

void sort_by_last_play(std::vector<WorldListing>& worlds) {
  std::vector<RankedWorld> ranked;
  ranked.reserve(worlds.size());
  for (WorldListing& listing : worlds) ranked.push_back(rank_world(std::move(listing)));

  // The times give each world its places in the list, and its copies fill them in their own order.
  std::ranges::stable_sort(ranked, std::greater(), &RankedWorld::among_copies);
  std::map<WorldId, std::deque<WorldListing>> copies;
  for (const RankedWorld& world : ranked) {
    if (world.listing.header) copies[world.listing.header->id].push_back(world.listing);
  }
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const RankedWorld& world) { return world.listing.played_ns; });
  worlds.clear();
  for (RankedWorld& world : ranked) {
    if (world.listing.header) {
      std::deque<WorldListing>& rest = copies[world.listing.header->id];
      world.listing = std::move(rest.front());
      rest.pop_front();
    }
    worlds.push_back(std::move(world.listing));
  }
}

}  // namespace undercroft::storage
