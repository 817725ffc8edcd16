// Taking, dropping, giving, throwing and using items.
#pragma once

#include "replica/core/claims.h"
#include "replica/game/caster.h"

namespace undercroft {

class Inventory {
 public:
  Inventory(const Self& self, const Roster& roster, const World& world, const Names& names,
            WorldEditor& editor, EventQueue& events, Claims& claims, Health& health, Caster& caster)
      : self_(self),
        roster_(roster),
        world_(world),
        names_(names),
        editor_(editor),
        events_(events),
        claims_(claims),
        health_(health),
        caster_(caster) {}

  /// Answered once the other peers have agreed.
  void take(Ticket ticket, Tag item);
  Result<void> drop(Tag item);
  Result<void> give(Tag item, Tag player);
  Result<void> throw_at(Tag item, const action::Aim& aim);
  Result<void> use(Tag item);

 private:
  [[nodiscard]] Result<void> check_can_take(Tag item) const;
  [[nodiscard]] Result<ItemKind> carried(Tag item) const;
  /// To `holder`, or with none to the floor.
  Result<void> part_with(Tag item, const std::optional<PlayerId>& holder);

  const Self& self_;
  const Roster& roster_;
  const World& world_;
  const Names& names_;
  WorldEditor& editor_;
  EventQueue& events_;
  Claims& claims_;
  Health& health_;
  Caster& caster_;
};

}  // namespace undercroft
