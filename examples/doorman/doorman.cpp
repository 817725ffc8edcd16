// doorman DATA_DIR INVITE [BIND_IP]: joins a world, greets everyone it meets, and leaves when told
// "goodbye".
#include <cstdio>
#include <set>

#include "replica/peer.h"

int main(int argc, char** argv) {
  using namespace undercroft;
  const auto complain = [](const Error& error) {
    std::fprintf(stderr, "doorman: %s\n", error.message.c_str());
    return 1;
  };
  if (argc < 3) return complain({"usage: doorman DATA_DIR INVITE [BIND_IP]"});
  const Result<net::Invite> invite = net::parse_invite(argv[2]);
  if (!invite) return complain(invite.error());
  const auto joined =
      Peer::join({.data = argv[1], .name = "doorman", .bind = argc > 3 ? argv[3] : ""}, *invite);
  if (!joined) return complain(joined.error());
  Peer& peer = **joined;

  std::set<PlayerId> greeted;
  for (bool dismissed = false; !dismissed && !peer.failure();) {
    for (const PlayerView& player : peer.snapshot().players) {
      if (player.state == PlayerState::Present && greeted.insert(player.id).second) {
        peer.act(action::Say{.text = "Welcome, " + player.name + "!", .shout = true});
      }
    }
    for (const Event& event : peer.poll(kTickMs)) {
      const auto* chat = std::get_if<event::Chat>(&event);
      dismissed = dismissed || (chat != nullptr && chat->text == "goodbye");
    }
  }
  const Result<void> left = peer.leave();
  return left ? 0 : complain(left.error());
}
