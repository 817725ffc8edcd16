#include "app/window/play/interactions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace undercroft::window {

std::optional<Prompt> prompt_for(const Snapshot& snapshot) {
  if (snapshot.me.state == PlayerState::Fallen) {
    return Prompt{"Wake at the last stairs", action::Wake{}};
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
      return Prompt{fmt::format("Take the {}", snapshot.rules->label(item.kind)),
                    action::Take{item.tag}};
    }
  }
  return std::nullopt;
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
  std::map<ItemKind, Stack> kinds;
  for (const ItemView& item : snapshot.items) {
    if (item.holder != snapshot.me.id) continue;
    ++kinds.try_emplace(item.kind, Stack{item.kind, item.tag}).first->second.count;
  }
  std::vector<Stack> stacks;
  stacks.reserve(kinds.size());
  for (const auto& [kind, stack] : kinds) stacks.push_back(stack);
  std::ranges::sort(stacks, [&](const Stack& first, const Stack& second) {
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
