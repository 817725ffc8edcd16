// Whoever takes up a new key tells all its links. That spreads the key, and confirms it to the
// member who chose it. Links that exist carry on, since their own keys came from their handshakes.
//
// Of two keys chosen at once, the greater (generation, text) wins everywhere. The winner may have
// reached someone whom the loser shut out: the loser then chooses a third key, shutting out both
// sets.
#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "base/digest.h"
#include "net/core/node.h"

namespace undercroft::net {
namespace {

std::vector<PublicKey> united(std::span<const PublicKey> first, std::span<const PublicKey> second) {
  std::set<PublicKey> all(first.begin(), first.end());
  all.insert(second.begin(), second.end());
  return {all.begin(), all.end()};
}

}  // namespace

void Node::rekey(const WorldKey& key, std::span<const PublicKey> shut_out, Millis now) {
  now_ = now;
  if (rekeys_unconfirmed_++ == 0) order_.shut_out.clear();
  adopt({order_.generation + 1, key, united(order_.shut_out, shut_out)});
  check_rekeys();
}

void Node::hear(Session& session, KeyOrder order) {
  if (!session.is_linked()) return;
  session.key = order.key;
  order.generation += session.generation_offset;
  if (std::tie(order.generation, order.key.text) <= std::tie(order_.generation, order_.key.text)) {
    return;
  }
  const bool honours_ours = std::ranges::all_of(order_.shut_out, [&](const PublicKey& peer) {
    return std::ranges::count(order.shut_out, peer) > 0;
  });
  if (rekeys_unconfirmed_ > 0 && !honours_ours) {
    order = {order.generation + 1, generate_world_key(), united(order.shut_out, order_.shut_out)};
  }
  events_.emplace_back(KeyChanged{order.key});
  adopt(std::move(order));
}

void Node::adopt(KeyOrder order) {
  order_ = std::move(order);
  if (order_.shut_out.size() > kMaxContacts) {
    // More than a message holds. Those whom we do not know are kept out by the key alone.
    std::erase_if(order_.shut_out,
                  [&](const PublicKey& peer) { return book_.find(peer) == nullptr; });
  }
  for (const PublicKey& peer : order_.shut_out) book_.forget(peer);
  for (Session& session : sessions_) {
    // A greeting began under the old key, which no longer lets anyone in.
    if (session.is_pending() || std::ranges::count(order_.shut_out, session.peer()) > 0) {
      end_session(session, "the key has changed");
    }
  }
  secrets_ = secrets_of(order_.key);
  wire_.set_secrets(secrets_);

  for (const auto& [peer, session] : links_) tell(*session, order_);
  // Answers to probes under the old key may still come, and say nothing about the new one.
  for (Fellow& fellow : book_.fellows()) fellow.token = random_number();
}

void Node::check_rekeys() {
  const bool confirmed =
      std::ranges::all_of(links_, [&](const auto& link) { return link.second->key == order_.key; });
  for (; confirmed && rekeys_unconfirmed_ > 0; --rekeys_unconfirmed_) {
    events_.emplace_back(RekeyDone{});
  }
}

}  // namespace undercroft::net
