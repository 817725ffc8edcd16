#include "net/lan.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/digest.h"
#include "net/system/canvass.h"
#include "net/system/interfaces.h"
#include "net/system/lan_beacon.h"

namespace undercroft::net {

Result<std::vector<LanWorld>> search_lan(Millis duration_ms) {
  constexpr std::size_t kMaxWorlds = 256;
  const Echo echo{random_number()};
  std::vector<Question> questions;
  for (const Interface& interface : list_interfaces()) {
    questions.push_back({{interface.broadcast_ip(), kSearchPort}, write_search(echo)});
  }

  std::map<std::uint64_t, LanWorld> found;
  const Result<void> asked =
      canvass(questions, duration_ms, {}, [&](const Datagram& answer, Address from) {
        const std::optional<Announcement> heard = read_search_answer(answer, from);
        if (heard && answer.echo.token == echo.token) found.emplace(heard->world_id, heard->world);
        return found.size() == kMaxWorlds;
      });
  if (!asked) return fail(asked);

  std::vector<LanWorld> worlds;
  worlds.reserve(found.size());
  for (const auto& [id, world] : found) worlds.push_back(world);
  std::ranges::sort(worlds, {},
                    [](const LanWorld& one) { return std::tie(one.name, one.address); });
  return worlds;
}

}  // namespace undercroft::net
