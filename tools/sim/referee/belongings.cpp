#include "tools/sim/referee/belongings.h"

#include <utility>

#include "tools/sim/referee/actions.h"

namespace undercroft::sim {
namespace {

constexpr int kTellWithinTicks = 10;

}  // namespace

void BelongingsChecks::heard(int peer, const event::Note& note) {
  for (auto& [tag, item] : players_[peer].items) {
    const std::string words = fmt::format("The {} is no longer yours", item.label);
    item.told = item.told || note.text.starts_with(words);
  }
}

void BelongingsChecks::asked(int peer, const Action& action) {
  const std::optional<Tag> item = item_of(action);
  if (item && !std::holds_alternative<action::Take>(action)) players_[peer].items.erase(*item);
}

void BelongingsChecks::check() {
  for (int peer = 0; peer < simulation_.peers(); ++peer) check(peer);
}

void BelongingsChecks::check(int peer) {
  const Machine& machine = simulation_.machine(peer);
  Player& player = players_[peer];
  // It is the backup that takes these away, and no merge.
  if (player.rollbacks != machine.disk.rollbacks()) player = {machine.disk.rollbacks()};
  if (!machine.playing() || !machine.replica()->stance()) return;

  const World& world = machine.replica()->world();
  for (const Tag tag : world.held_by(machine.id())) {
    const ItemKind kind = world.item(tag)->kind;
    if (kind == ItemKind::Key) continue;
    if (!player.items.contains(tag)) {
      const fact::Whereabouts where = world.facts().get(fact::Whereabouts{tag});
      if (machine.disk.fact(key_of(where)) != Fact(where)) continue;
    }
    player.items[tag] = {world.rules().label(kind)};
  }
  for (auto next = player.items.begin(); next != player.items.end();) {
    auto& [tag, item] = *next++;
    if (world.held_by(machine.id()).contains(tag)) continue;
    if (item.told) {
      player.items.erase(Tag{tag});
    } else if (++item.missing_ticks == kTellWithinTicks) {
      findings_.report("peer {} lost a {} without a word", peer, item.label);
    }
  }
}

}  // namespace undercroft::sim
