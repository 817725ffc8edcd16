// What sets this player apart from their friends: a role, its talents, and a colour.
#pragma once

#include <optional>

#include "replica/game/walker.h"

namespace undercroft {

class Character {
 public:
  Character(const Self& self, const Roster& roster, const World& world, WorldEditor& editor,
            EventQueue& events, const Walker& walker)
      : self_(self),
        roster_(roster),
        world_(world),
        editor_(editor),
        events_(events),
        walker_(walker) {}

  /// Gives a player who lacks them a colour, and the `wanted` role or else the rarest.
  void enter(std::optional<Role> wanted);
  Result<void> take_role(Role role);
  Result<void> take_talent(Talent talent);
  /// Gives up a colour that a friend took at the same time, and tells of a new choice of talents.
  void check();

 private:
  [[nodiscard]] std::vector<Talent> choices() const;
  [[nodiscard]] std::uint8_t rarest_colour() const;
  [[nodiscard]] std::optional<Role> rarest_role() const;
  /// How many of the other players pass the test: those who are here, and then all.
  template <typename Test>
  [[nodiscard]] std::pair<int, int> count_others(const Test& test) const;

  const Self& self_;
  const Roster& roster_;
  const World& world_;
  WorldEditor& editor_;
  EventQueue& events_;
  const Walker& walker_;
  std::vector<Talent> told_choices_;
};

}  // namespace undercroft
