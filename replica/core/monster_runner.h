// Runs the monsters that this peer owns.
#pragma once

#include <vector>

#include "base/rng.h"
#include "replica/core/ownership.h"
#include "replica/core/roster.h"
#include "replica/core/world.h"
#include "replica/core/zone_list.h"

namespace undercroft {

class MonsterRunner {
 public:
  MonsterRunner(const Self& self, const Roster& roster, const Ownership& ownership,
                const ZoneList& zones, World& world)
      : self_(self), roster_(roster), ownership_(ownership), zones_(zones), world_(world) {}

  /// Returns the monsters that have just struck or shot.
  std::vector<Monster> tick(bool peaceful, Rng& rng);

 private:
  void find_targets(int level);

  const Self& self_;
  const Roster& roster_;
  const Ownership& ownership_;
  const ZoneList& zones_;
  World& world_;
  // These are about the level being run. They are fields so that their memory is reused.
  std::vector<Prey> targets_;
  std::vector<Pose> poses_before_;
};

}  // namespace undercroft
