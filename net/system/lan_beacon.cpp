#include "net/system/lan_beacon.h"

#include <algorithm>

#include "net/system/interfaces.h"

namespace undercroft::net {

void LanBeacon::answer(const Node& node, Wire& wire, Millis now) {
  constexpr int kMostAtOnce = 64;
  for (int count = 0; count < kMostAtOnce; ++count) {
    const std::optional<DatagramArrived> arrived = receive_from(socket_.number());
    if (!arrived) return;
    const std::optional<Datagram> search = read_datagram(arrived->bytes);
    if (!search || !node.realm() || !allowance_.take(now)) continue;
    const auto is_near = [&](const Interface& one) { return one.is_neighbour(arrived->from.ip); };
    if (std::ranges::none_of(list_interfaces(), is_near)) continue;

    // Hashed with the search's token, so that the id says nothing beyond this one search.
    Bytes token;
    append_number(token, search->echo.token);
    const Announcement announcement{tag_of(*node.realm(), token),
                                    {.name = world_name_,
                                     .members = static_cast<int>(node.members().size()) + 1,
                                     .open = node.key().text.empty()}};
    if (const auto answer = answer_search(*search, announcement)) {
      wire.send_datagram(arrived->from, *answer);
    }
  }
}

}  // namespace undercroft::net
