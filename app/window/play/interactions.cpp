#include "app/window/play/interactions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace undercroft::window {
namespace {

/// With a monster this near, the player is not asked about talents, roles or the recap.
constexpr int kFightCells = 4;

std::vector<Stack> throwables(const Snapshot& snapshot) {
  std::vector<Stack> stacks = belongings(snapshot);
  std::erase_if(stacks,
                [&](const Stack& it) { return snapshot.rules->of(it.kind).use != ItemUse::Throw; });
  return stacks;
}

/// For when nothing is within reach.
std::optional<Prompt> party_prompt_for(const Snapshot& snapshot, const RecapNews& seen) {
  const PlayerView& me = snapshot.me;
  if (const PlayerView* ahead = find_player(snapshot, snapshot.catch_up_with.value_or(Tag::None))) {
    return Prompt{fmt::format("Travel to {} on level {}", ahead->name, ahead->stance.place.level),
                  action::Travel{ahead->tag}};
  }
  if (monster_within(snapshot, kFightCells) != nullptr) return std::nullopt;
  if (snapshot.offered_by != seen.offered_by) {
    return Prompt{name_of_offerer(snapshot) + " offers a new dungeon", PromptedPage::Recap};
  }
  if (snapshot.won != seen.won) return Prompt{"See the recap", PromptedPage::Recap};
  const Place here = snapshot.position.place();
  const bool in_sanctuary = (*snapshot.terrain)[here.level].sanctuary.has(here.cell);
  if (!talent_choices(*snapshot.rules, me.role, me.gear.talents, snapshot.deepest).empty()) {
    return Prompt{"Choose a talent", in_sanctuary ? PromptedPage::Sanctuary : PromptedPage::Talent};
  }
  if (!in_sanctuary || (snapshot.players.empty() && !me.role)) return std::nullopt;
  if (snapshot.players.empty()) return Prompt{"Change your role", PromptedPage::Sanctuary};
  return Prompt{me.role ? "Change your role, or travel" : "Travel to a friend",
                PromptedPage::Sanctuary};
}

}  // namespace

const MonsterView* monster_within(const Snapshot& snapshot, int range) {
  const auto found = std::ranges::find_if(snapshot.monsters, [&](const MonsterView& monster) {
    return within_range(*snapshot.terrain, range, snapshot.position.place(), monster.stance.place);
  });
  return found == snapshot.monsters.end() ? nullptr : &*found;
}

const PlayerView* find_player(const Snapshot& snapshot, Tag tag) {
  const auto found = std::ranges::find(snapshot.players, tag, &PlayerView::tag);
  return found == snapshot.players.end() ? nullptr : &*found;
}

std::string name_of_offerer(const Snapshot& snapshot) {
  const auto player = std::ranges::find(snapshot.players, snapshot.offered_by.value_or(PlayerId{}),
                                        &PlayerView::id);
  return player == snapshot.players.end() ? "A friend" : player->name;
}

std::optional<Prompt> prompt_for(const Snapshot& snapshot, const RecapNews& seen) {
  if (snapshot.me.state == PlayerState::Fallen) {
    const int purse = snapshot.me.purse;
    const int forfeit = purse * snapshot.rules->player.wake_forfeit_percent / 100;
    return Prompt{"Wake at the last stairs" +
                      (forfeit > 0 ? fmt::format(", for {} of your purse", forfeit) : ""),
                  action::Wake{}};
  }
  const Terrain& terrain = *snapshot.terrain;
  const Place here = snapshot.position.place();
  for (const PlayerView& player : snapshot.players) {
    if (player.state == PlayerState::Fallen && within_reach(terrain, here, player.stance.place)) {
      return Prompt{fmt::format("Revive {}", player.name), action::Revive{player.tag}};
    }
  }
  if (const int climb = climb_of(terrain.dungeon().at(here)); climb != 0) {
    return Prompt{
        fmt::format("Climb {} to level {}", climb > 0 ? "down" : "up", here.level + climb),
        action::Climb{}};
  }
  for (const ItemView& item : snapshot.items) {
    if (!item.holder && within_reach(terrain, here, item.place)) {
      return Prompt{fmt::format("Take the {}", snapshot.rules->label(item.kind, item.property)),
                    action::Take{item.tag}};
    }
  }
  return party_prompt_for(snapshot, seen);
}

std::string advice_to_the_fallen(const Snapshot& snapshot) {
  const auto anyone_is = [&](PlayerState state) {
    return std::ranges::count(snapshot.players, state, &PlayerView::state) > 0;
  };
  const Millis seconds = (snapshot.wakes_in_ms + 999) / 1000;
  if (anyone_is(PlayerState::Present)) {
    return fmt::format("A friend can revive you, or you wake in {} s", seconds);
  }
  return fmt::format("{}You wake in {} s",
                     anyone_is(PlayerState::Fallen) ? "So has everyone else. " : "", seconds);
}

std::vector<Stack> belongings(const Snapshot& snapshot) {
  std::map<std::pair<ItemKind, std::optional<Property>>, Stack> kinds;
  for (const ItemView& item : snapshot.items) {
    if (item.holder != snapshot.me.id) continue;
    ++kinds.try_emplace({item.kind, item.property}, Stack{item.kind, item.property, item.tag})
          .first->second.count;
  }
  std::vector<Stack> stacks;
  stacks.reserve(kinds.size());
  for (const auto& [kind, stack] : kinds) stacks.push_back(stack);
  std::ranges::stable_sort(stacks, [&](const Stack& first, const Stack& second) {
    const ItemTraits& one = snapshot.rules->of(first.kind);
    const ItemTraits& other = snapshot.rules->of(second.kind);
    return one.use != other.use ? one.use < other.use : is_better(other, one);
  });
  return stacks;
}

std::optional<Tag> best_drink(const Snapshot& snapshot) {
  const int missing = snapshot.full_health - snapshot.me.health;
  std::optional<Tag> best;
  for (const Stack& stack : belongings(snapshot)) {
    const ItemTraits& item = snapshot.rules->of(stack.kind);
    if (item.use == ItemUse::Drink && (!best || item.power <= missing)) best = stack.first;
  }
  return best;
}

std::optional<Stack> Pouch::ready(const Snapshot& snapshot) const {
  const std::vector<Stack> stacks = throwables(snapshot);
  if (stacks.empty()) return std::nullopt;
  const auto chosen =
      std::ranges::find_if(stacks, [&](const Stack& it) { return it.kind == chosen_; });
  return chosen == stacks.end() ? stacks.front() : *chosen;
}

void Pouch::choose_next(const Snapshot& snapshot) {
  const std::optional<Stack> now = ready(snapshot);
  if (!now) return;
  const std::vector<Stack> stacks = throwables(snapshot);
  const auto index = std::ranges::find(stacks, now->kind, &Stack::kind) - stacks.begin();
  chosen_ = stacks[(index + 1) % std::ssize(stacks)].kind;
}

std::vector<Tag> AutoPickup::items_to_take(const Snapshot& snapshot) {
  const Place here = snapshot.position.place();
  const std::set<Tag> before = std::exchange(ignored_, {});
  std::vector<Tag> wanted;
  for (const ItemView& item : snapshot.items) {
    const bool near =
        !item.holder && item.place.level == here.level && distance(item.place.cell, here.cell) <= 1;
    if (item.holder == snapshot.me.id || (near && before.contains(item.tag))) {
      ignored_.insert(item.tag);
    } else if (near && item.place == here && snapshot.me.state == PlayerState::Present) {
      ignored_.insert(item.tag);
      wanted.push_back(item.tag);
    }
  }
  return wanted;
}

}  // namespace undercroft::window
