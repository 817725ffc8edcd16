// Chooses the actions for the interact key, the drink key and walking over items, from a snapshot.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "replica/snapshot.h"

namespace undercroft::window {

/// What the interact key would do now.
struct Prompt {
  std::string text;
  Action action;
};
std::optional<Prompt> prompt_for(const Snapshot& snapshot);
/// How this player, who has fallen, will get up again.
std::string advice_to_the_fallen(const Snapshot& snapshot);

/// The player's items of one kind.
struct Stack {
  ItemKind kind{};
  Tag first{};
  int count = 0;
};
/// By their use, and then from the worst to the best.
std::vector<Stack> belongings(const Snapshot& snapshot);

/// The strongest drink that would not be partly wasted, or else the weakest.
std::optional<Tag> best_drink(const Snapshot& snapshot);

/// Picks up what the player walks over.
class AutoPickup {
 public:
  /// What to take now. An item already requested, or dropped, is ignored until the player has
  /// walked away from it.
  std::vector<Tag> items_to_take(const Snapshot& snapshot);

 private:
  std::set<Tag> ignored_;
};

}  // namespace undercroft::window
