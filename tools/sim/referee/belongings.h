// Judges that a player who loses an item to a merge is told, in that run or a later one.
#pragma once

#include <array>
#include <map>

#include "tools/sim/referee/findings.h"

namespace undercroft::sim {

class BelongingsChecks {
 public:
  BelongingsChecks(const Simulation& simulation, Findings& findings)
      : simulation_(simulation), findings_(findings) {}

  void heard(int peer, const event::Note& note);
  /// The player has asked for that, whether or not it will succeed.
  void asked(int peer, const Action& action);
  /// Call it each tick.
  void check();

 private:
  struct Belonging {
    std::string label;
    bool told = false;      ///< Of the loss of an item of its kind, since it was last seen held.
    int missing_ticks = 0;  ///< For which the player has played without it.
  };
  struct Player {
    int rollbacks = 0;
    /// Those that the player's disk has had as theirs, and that they have not given up.
    std::map<Tag, Belonging> items;
  };

  void check(int peer);

  const Simulation& simulation_;
  Findings& findings_;
  std::array<Player, net::kMaxMembers> players_;
};

}  // namespace undercroft::sim
