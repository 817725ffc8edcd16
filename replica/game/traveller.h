// Getting to the party without walking: where a newcomer arrives, and travelling to a friend.
#pragma once

#include <optional>

#include "replica/game/walker.h"

namespace undercroft {

class Traveller {
 public:
  Traveller(const Self& self, const Roster& roster, const World& world, const Names& names,
            WorldEditor& editor, EventQueue& events, Walker& walker)
      : self_(self),
        roster_(roster),
        world_(world),
        names_(names),
        editor_(editor),
        events_(events),
        walker_(walker) {}

  /// The level that most players are on, or with nobody here the deepest whose stairs anyone took.
  [[nodiscard]] int party_level() const;
  /// The player has come back to the world. Until they walk on, they may catch up from anywhere.
  void handle_return() { returned_at_ = self_.body().place; }
  Result<void> travel(Tag player);
  /// Offers a player who has come back the way to the party.
  void check();

  [[nodiscard]] std::optional<Tag> catch_up_with() const;

 private:
  /// Where they are, or their statue. Nothing for this player, a stranger, or one who is shut out.
  [[nodiscard]] std::optional<Place> place_of(Tag player) const;
  [[nodiscard]] bool may_catch_up_to(Place place) const;

  const Self& self_;
  const Roster& roster_;
  const World& world_;
  const Names& names_;
  WorldEditor& editor_;
  EventQueue& events_;
  Walker& walker_;
  std::optional<Place> returned_at_;
  std::optional<PlayerId> far_friend_;  ///< The one whom the player has been offered the way to.
};

}  // namespace undercroft
