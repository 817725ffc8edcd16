// Judges each acknowledged action: it is on the disk, and no linked peer won the same item.
#pragma once

#include <map>
#include <vector>

#include "tools/sim/referee/convergence.h"

namespace undercroft::sim {

/// An action, and what its player knew on asking for it.
struct Request {
  int peer = 0;
  Action action;
  Millis asked_ms = 0;
  std::uint32_t moves = 0;    ///< Of the item, if it is about one.
  std::uint32_t greeted = 0;  ///< Bit n: the player knew that peer n was there.
};

/// The item that an action is about, if any.
std::optional<Tag> item_of(const Action& action);

class ActionChecks {
 public:
  ActionChecks(const Simulation& simulation, Convergence& convergence, Findings& findings)
      : simulation_(simulation), convergence_(convergence), findings_(findings) {}

  [[nodiscard]] Request before(int peer, const Action& action) const;
  /// The player has just been told that it succeeded. Returns what that stored, if anything. A
  /// player has at most one blow unanswered.
  std::optional<Fact> acknowledged(const Request& request, Tag result);

  /// Won on both sides of a split.
  [[nodiscard]] int contested_takes() const { return contested_takes_; }

 private:
  struct Winner {
    int peer = 0;
    int rollbacks = 0;
    std::uint32_t asked = 0;  ///< Bit n: peer n was linked from the request to the answer.
  };

  void check_take(const Request& request, Tag item);

  const Simulation& simulation_;
  Convergence& convergence_;
  Findings& findings_;
  std::map<std::pair<Tag, std::uint32_t>, std::vector<Winner>> winners_;  ///< By item and moves.
  std::map<std::pair<Tag, Writer>, int> damage_;
  int contested_takes_ = 0;
};

}  // namespace undercroft::sim
