#include "app/window/menu/members.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

namespace undercroft::window {
namespace {

std::string_view route_of(const PeerView& peer) {
  return peer.link == LinkKind::Relayed ? "relayed" : "direct";
}

std::string whereabouts_of(const PeerView& peer, const PlayerView* body) {
  if (peer.headless || body == nullptr) return fmt::format("here with no body; {}", route_of(peer));
  return fmt::format("level {}; {}, {} ms, {}% lost{}", body->stance.place.level, route_of(peer),
                     body->round_trip_ms, body->loss_percent, body->reachable ? "; reachable" : "");
}

std::string list_of(const std::vector<PlayerId>& ids,
                    const std::map<PlayerId, std::string>& names) {
  constexpr std::size_t kIdDigits = 8;
  std::string list;
  for (const PlayerId& id : ids) {
    if (!list.empty()) list += id == ids.back() ? " and " : ", ";
    list += names.contains(id) ? names.at(id) : to_hex(id).substr(0, kIdDigits);
  }
  return list;
}

}  // namespace

std::vector<Member> members_of(const Snapshot& snapshot) {
  std::vector<Member> members;
  for (const PeerView& peer : snapshot.peers) {
    const auto player = std::ranges::find(snapshot.players, peer.id, &PlayerView::id);
    const PlayerView* body = player == snapshot.players.end() ? nullptr : &*player;
    members.push_back({peer.id, peer.name, whereabouts_of(peer, body), body});
  }
  std::ranges::stable_partition(members,
                                [](const Member& member) { return member.body != nullptr; });
  for (const PlayerView& player : snapshot.players) {
    if (std::ranges::count(snapshot.peers, player.id, &PeerView::id) != 0) continue;
    members.push_back(
        {player.id, player.name,
         fmt::format("{}; a statue on level {}", player.shut_out ? "shut out" : "away",
                     player.stance.place.level),
         &player});
  }
  return members;
}

std::string rekey_report(const event::Answer& answer,
                         const std::map<PlayerId, std::string>& names) {
  std::string report = answer.received.empty() ? "Nobody else has the new key yet."
                                               : fmt::format("The new key went to {}.",
                                                             list_of(answer.received, names));
  if (!answer.missed.empty()) {
    report +=
        fmt::format(" {} missed it: send them the new invite.", list_of(answer.missed, names));
  }
  return report;
}

}  // namespace undercroft::window
