// What a member may send: batches, messages and facts, to a replica in play and to a joiner.
#include "proto/replica.pb.h"
#include "replica/peer/joiner.h"
#include "replica/replica.h"
#include "tests/support/drawn_dungeon.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace undercroft;
  static const SavedWorld world = [] {
    auto dungeon = test::drawn_dungeon({{"#####", "#@+.#", "#.:>#"}, {"#####", "#..*#", "#..<#"}});
    dungeon->levels[0].monsters.assign(4, {MonsterKind::Rat, {3, 1}});
    dungeon->levels[0].items.push_back({ItemKind::Sword, {1, 2}});
    return SavedWorld{{.name = "fuzzed"}, dungeon};
  }();
  const PlayerId me{1};
  const PlayerId member{2};
  Replica replica = Replica::open(world, me, 1, 0).value();
  Replica other = Replica::open(world, member, 2, 0).value();
  replica.enter({.name = "a"});
  other.enter({.name = "b"});
  replica.handle_linked(member);
  other.handle_linked(me);
  for (const Outgoing& out : other.poll_outgoing()) {
    if (!replica.handle_message(member, out.channel, out.bytes)) __builtin_trap();
  }

  std::vector<std::string> progress;
  Joiner joiner(progress);
  Millis now_ms = 0;
  for (ByteReader in({data, size}); in.ok() && !in.rest().empty();) {
    const auto kind = in.number<std::uint8_t>() % 3;
    Bytes bytes = to_bytes(in.take(in.number<std::uint8_t>()));
    if (kind == 2) {
      wire::Message message;
      message.add_facts(bytes.data(), bytes.size());
      bytes = to_bytes(as_bytes(message.SerializeAsString()));
    }
    const Channel channel = kind == 0 ? Channel::Unreliable : Channel::Reliable;
    static_cast<void>(replica.handle_message(member, channel, bytes));
    static_cast<void>(joiner.handle(net::Received{member, channel, bytes}));
    replica.advance(now_ms += kTickMs);
  }
  replica.act({}, action::Goto{{1, 2}, 1});
  replica.advance(now_ms + kTickMs);
  replica.handle_unlinked(member);
  static_cast<void>(replica.snapshot());
  return 0;
}
