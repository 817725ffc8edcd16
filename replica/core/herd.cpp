#include "replica/core/herd.h"

#include <algorithm>
#include <utility>

#include "replica/core/motion.h"
#include "replica/facts/tags.h"

namespace undercroft {
namespace {

// Someone who arrives on a level does not know where its monsters have got to. Their old owners say
// so as they let go, and this is how long that news is waited for.
constexpr Millis kHandOverMs = 500;

}  // namespace

Tag Herd::owner_of(Tag monster, int level) const {
  Tag owner = Tag::None;
  std::uint64_t best = 0;
  for (const Tag candidate : candidates_[level]) {
    const std::uint64_t weight = mix(tags::bits(candidate), tags::bits(monster));
    if (weight >= best) {
      best = weight;
      owner = candidate;
    }
  }
  return owner;
}

std::uint32_t Herd::levels_followed(const std::optional<Stance>& stance) const {
  return stance ? context_.world.terrain().levels_in_view(stance->place.level) : awake_;
}

std::vector<Tag> Herd::candidates_for(int level) const {
  if (!has_level(awake_, level)) return {};
  const bool occupied = std::ranges::find(members_, level, &Member::level) != members_.end();
  std::vector<Tag> candidates;
  for (const Member& member : members_) {
    if (!member.level || member.level == level ||
        (!occupied && has_level(context_.world.terrain().levels_in_view(*member.level), level))) {
      candidates.push_back(member.tag);
    }
  }
  return candidates;
}

bool Herd::reassign() {
  std::vector<Member> members;
  members.reserve(context_.fellows.size() + 1);
  const auto enlist = [&](Tag tag, const std::optional<Stance>& stance) {
    members.push_back({tag, stance ? std::optional(stance->place.level) : std::nullopt});
  };
  if (context_.entered) enlist(context_.my_tag, context_.my_stance);
  for (const auto& [id, fellow] : context_.fellows) {
    if (fellow.entered) enlist(fellow.tag, fellow.stance);
  }
  if (members == members_) return false;
  members_ = std::move(members);

  const std::uint32_t was_awake = std::exchange(awake_, 0);
  for (const Member& member : members_) {
    if (member.level) awake_ |= context_.world.terrain().levels_in_view(*member.level);
  }
  const std::uint32_t was_followed =
      std::exchange(followed_, context_.entered ? levels_followed(context_.my_stance) : 0);
  my_levels_ = 0;
  for (int level = 0; level < kLevels; ++level) {
    candidates_[level] = candidates_for(level);
    if (std::ranges::count(candidates_[level], context_.my_tag) > 0) my_levels_ |= 1U << level;
    if (has_level(was_awake & ~was_followed, level)) {
      run_from_ms_[level] = context_.now_ms + kHandOverMs;
    }
    if (!has_level(was_followed, level)) continue;
    release(level);
    if (has_level(followed_, level)) continue;
    // With no more records to come, the facts are the best knowledge, and the same for everyone.
    for (Monster& monster : context_.world.monsters(level)) {
      monster.stance = context_.world.resting_stance(monster.tag, {monster.home, level});
    }
  }
  return true;
}

void Herd::release(int level) {
  // Writing a Rest moves no monster in memory.
  for (Monster& monster : context_.world.monsters(level)) {
    if (!monster.mine || owner_of(monster.tag, level) == context_.my_tag) continue;
    monster.mine = false;
    monster.mind = {};
    const fact::Rest last =
        context_.world.facts().get(fact::Rest{.monster = monster.tag, .cell = monster.home});
    const Stance& stance = monster.stance;
    if (last.cell == stance.place.cell && last.spos == stance.spos) continue;
    context_.write(fact::Rest{monster.tag, false, last.count + 1, stance.place.cell, stance.spos});
  }
}

std::vector<Monster> Herd::run() {
  std::vector<Monster> attackers;
  std::vector<Stance> players;
  std::vector<Pose> poses;
  for (int level = 0; level < kLevels; ++level) {
    if (!has_level(my_levels_, level) || context_.now_ms < run_from_ms_[level]) continue;
    players.clear();
    const auto add_player = [&](const std::optional<Stance>& stance) {
      if (stance && stance->place.level == level && stance->pose != Pose::Fallen) {
        players.push_back(*stance);
      }
    };
    add_player(context_.my_stance);
    for (const auto& [id, fellow] : context_.fellows) add_player(fellow.stance);

    const std::span<Monster> monsters = context_.world.monsters(level);
    poses.resize(monsters.size());
    for (std::size_t i = 0; i < monsters.size(); ++i) {
      monsters[i].mine = monsters[i].mine || owner_of(monsters[i].tag, level) == context_.my_tag;
      poses[i] = monsters[i].stance.pose;
    }
    run_monsters(context_.world.terrain(), level, monsters, players, context_.peaceful,
                 context_.rng);
    for (std::size_t i = 0; i < monsters.size(); ++i) {
      if (begins_attack(poses[i], monsters[i].stance.pose)) attackers.push_back(monsters[i]);
    }
  }
  return attackers;
}

}  // namespace undercroft
