#include "tools/sim/referee/worlds.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "replica/facts/tags.h"

namespace undercroft::sim {
namespace {

using tags::bits;

constexpr std::size_t kMaxAnswersWaiting = 400;
constexpr int kMaxTurnsWithoutRest = 50;
/// For news of a player's level to spread, and the monsters to be handed over.
constexpr Millis kHandOverMs = 2500;

}  // namespace

void WorldChecks::watch_levels() {
  for (int peer = 0; peer < simulation_.peers(); ++peer) {
    const Replica* replica = simulation_.machine(peer).replica();
    const int level = replica != nullptr && replica->stance() ? replica->stance()->place.level : -1;
    if (std::exchange(levels_[peer], level) != level) levels_changed_ms_ = simulation_.now_ms();
  }
}

void WorldChecks::check() {
  for (int peer = 0; peer < simulation_.peers(); ++peer) {
    const Machine& machine = simulation_.machine(peer);
    if (machine.refused_messages() > 0) findings_.report("peer {} refused another's message", peer);
    if (machine.turns_without_rest() > kMaxTurnsWithoutRest)
      findings_.report("peer {} is in a busy loop", peer);
    if (machine.replica() == nullptr) continue;
    check_items(peer, machine.replica()->world());
    check_deaths(peer, machine.replica()->world());
    check_size(peer, *machine.replica());
  }
  if (check_links() && simulation_.now_ms() - levels_changed_ms_ >= kHandOverMs) check_owners();
}

void WorldChecks::check_items(int peer, const World& world) {
  for (int level = 0; level <= world.progress().deepest; ++level) {
    for (int i = 0; i < std::ssize(world.dungeon().levels[level].items); ++i) {
      const Tag tag = tags::born_item(level, i);
      const ItemView* item = world.item(tag);
      const auto where = world.facts().get(fact::Whereabouts{tag});
      if ((item == nullptr) != where.consumed) {
        return findings_.report("peer {} has lost item {}, or kept it though it is consumed", peer,
                                bits(tag));
      }
      if (item == nullptr) continue;
      if (item->holder != where.holder ||
          (!item->holder && !traits(world.dungeon().at(item->place)).walk)) {
        return findings_.report("peer {} has item {} where it cannot be", peer, bits(tag));
      }
    }
  }
}

void WorldChecks::check_deaths(int peer, const World& world) {
  Watch& watch = watches_[peer];
  if (const int run = simulation_.machine(peer).runs(); watch.run != run) watch = {run};
  for (int level = 0; level < kLevels; ++level) {
    const std::span<const Monster> monsters = world.monsters(level);
    std::vector<Tag>& before = watch.living[level];
    if (std::ranges::equal(before, monsters, {}, {}, &Monster::tag)) continue;
    std::vector<Tag> living;
    for (const Monster& monster : monsters) {
      if (watch.dead.contains(monster.tag)) {
        return findings_.report("monster {} has come back to life for peer {}", bits(monster.tag),
                                peer);
      }
      living.push_back(monster.tag);
    }
    // A restored backup may summon a tag again, which can move its monster to another level.
    std::ranges::copy_if(before, std::inserter(watch.dead, watch.dead.end()),
                         [&](Tag tag) { return world.monster(tag) == nullptr; });
    before = std::move(living);
  }
}

// The number of facts follows the world's contents, whatever the hours played.
void WorldChecks::check_size(int peer, const Replica& replica) {
  const World& world = replica.world();
  constexpr int kFactsBesideWounds = 3;  // Its summoning, its rest and its loot.
  const int deepest = std::min(world.progress().deepest + 2, kLevels - 1);
  const PartyRules& party = world.rules().party;
  const auto issued = static_cast<int>((deepest * party.rations.size()) + party.outfit.size());
  int most = 1 + ((5 + issued) * simulation_.peers()) +
             (world.summoned_count() *
              (kFactsBesideWounds + full_health(world.rules(), MonsterKind::Ogre, deepest)));
  for (int depth = 0; depth <= deepest; ++depth) {
    const Level& level = world.dungeon().levels[depth];
    most += 2 + static_cast<int>(level.items.size());
    for (const MonsterSpawn& monster : level.monsters) {
      most += kFactsBesideWounds + full_health(world.rules(), monster.kind, depth);
    }
  }
  if (std::cmp_greater(world.facts().size(), most)) {
    return findings_.report("peer {} has {} facts, for contents that need {}", peer,
                            world.facts().size(), most);
  }
  if (replica.answers_waiting() > kMaxAnswersWaiting) {
    return findings_.report("peer {} has {} answers waiting", peer, replica.answers_waiting());
  }
}

bool WorldChecks::check_links() {
  bool all_linked = simulation_.everyone_playing();
  for (int a = 0; a < simulation_.peers(); ++a) {
    for (int b = 0; b < simulation_.peers(); ++b) {
      if (a < b) check_relay(a, b);
      if (a == b || (!all_linked && !paths_.hop_is_healthy(a, b))) continue;
      const std::optional<net::Member> link = simulation_.link(a, b);
      if (!link && paths_.hop_is_healthy(a, b)) {
        findings_.report("peer {} has no link to peer {} over a healthy hop", a, b);
      }
      all_linked = all_linked && link && link->age_ms >= kHandOverMs &&
                   paths_.path_is_healthy(a, b) &&
                   (link->route == net::Route::Relayed || paths_.hop_is_healthy(a, b)) &&
                   !simulation_.network().is_cut(a, b);
    }
  }
  return all_linked;
}

void WorldChecks::check_relay(int a, int b) {
  bool due = false;
  for (int relay = 0; relay < simulation_.peers() && !due; ++relay) {
    due = paths_.hop_is_healthy(a, relay) && paths_.hop_is_healthy(relay, b);
  }
  if (!due || (simulation_.link(a, b) && simulation_.link(b, a))) {
    relay_due_since_ms_.erase({a, b});
    return;
  }
  const Millis now_ms = simulation_.now_ms();
  if (now_ms - relay_due_since_ms_.try_emplace({a, b}, now_ms).first->second >= kHealMs) {
    findings_.report("peers {} and {} have no link, though a neighbour could relay one", a, b);
  }
}

void WorldChecks::check_owners() {
  ++owner_checks_;
  struct Count {
    int level = 0;
    int alive_for = 0;
    int run_by = 0;
  };
  std::uint32_t awake = 0;
  std::map<Tag, Count> monsters;
  for (int peer = 0; peer < simulation_.peers(); ++peer) {
    const World& world = simulation_.machine(peer).replica()->world();
    if (levels_[peer] >= 0) awake |= world.terrain().levels_in_view(levels_[peer]);
    for (int level = 0; level < kLevels; ++level) {
      for (const Monster& monster : world.monsters(level)) {
        Count& count = monsters[monster.tag];
        count = {level, count.alive_for + 1, count.run_by + (monster.mine ? 1 : 0)};
      }
    }
  }
  // A monster is taken up at its owner's next tick, so a new one is judged at the next check.
  const std::set<Tag> known = std::exchange(known_to_all_, {});
  for (const auto& [tag, count] : monsters) {
    if (count.alive_for < simulation_.peers()) continue;
    known_to_all_.insert(known_to_all_.end(), tag);
    const int expected = has_level(awake, count.level) ? 1 : 0;
    if (count.run_by == expected || !known.contains(tag)) continue;
    findings_.report("monster {} is run by {} peers, not {}", bits(tag), count.run_by, expected);
  }
}

}  // namespace undercroft::sim
