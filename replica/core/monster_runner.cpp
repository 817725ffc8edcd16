#include "replica/core/monster_runner.h"

#include "replica/core/attack_cue.h"

namespace undercroft {

std::vector<Monster> MonsterRunner::tick(bool peaceful, Rng& rng) {
  std::vector<Monster> attackers;
  for (int level = 0; level < kLevels; ++level) {
    if (!ownership_.may_run(level)) continue;
    find_targets(level);
    const std::span<Monster> monsters = world_.monsters(level);
    poses_before_.resize(monsters.size());
    for (std::size_t i = 0; i < monsters.size(); ++i) {
      Monster& monster = monsters[i];
      monster.mine = monster.mine || ownership_.owner_of(monster.tag, level) == self_.tag;
      poses_before_[i] = monster.stance.pose;
    }
    run_monsters(world_.terrain(), level, monsters, targets_, peaceful, rng);
    for (std::size_t i = 0; i < monsters.size(); ++i) {
      if (begins_attack(poses_before_[i], monsters[i].stance.pose))
        attackers.push_back(monsters[i]);
    }
  }
  return attackers;
}

void MonsterRunner::find_targets(int level) {
  targets_.clear();
  const std::uint32_t levels = world_.terrain().levels_in_view(level);
  const auto consider = [&](Tag tag, const std::optional<Stance>& player) {
    if (player && has_level(levels, player->place.level) && player->pose != Pose::Fallen) {
      targets_.push_back(zones_.as_prey({tag, *player}));
    }
  };
  consider(self_.tag, self_.stance);
  for (const LinkedPeer& peer : roster_.peers()) consider(peer.tag, peer.stance);
}

}  // namespace undercroft
