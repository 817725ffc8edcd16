// What a sanctuary gives this player: arrows, rations, and the gear that they have missed.
//
// Each player draws their own, under tags that only they use. So the rewards follow the party's
// size, suit a latecomer, and need nobody's agreement.
#pragma once

#include <optional>

#include "replica/game/posture.h"
#include "replica/game/walker.h"

namespace undercroft {

class Supplies {
 public:
  Supplies(const Self& self, const World& world, WorldEditor& editor, EventQueue& events,
           const Walker& walker, const Posture& posture)
      : self_(self),
        world_(world),
        editor_(editor),
        events_(events),
        walker_(walker),
        posture_(posture) {}

  /// Equips a newcomer for the level that they arrive on.
  void equip_newcomer();
  void tick();

 private:
  /// Issues the outfit of `level`, but for the uses of which the player holds something as deep.
  void issue_outfit(int level);
  /// Does nothing if the player has had that kind for that level.
  void issue(ItemKind kind, int level);

  const Self& self_;
  const World& world_;
  WorldEditor& editor_;
  EventQueue& events_;
  const Walker& walker_;
  const Posture& posture_;
  std::optional<int> supplied_level_;
  int idle_ticks_ = 0;  ///< In a sanctuary, without attacking.
};

}  // namespace undercroft
