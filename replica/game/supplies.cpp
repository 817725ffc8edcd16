#include "replica/game/supplies.h"

#include <algorithm>
#include <utility>

#include "replica/facts/tags.h"

namespace undercroft {
namespace {

// Arrows come in a pause between attacks.
constexpr int kIdleTicksForArrows = 5;

int first_level_of(const ItemTraits& item) { return item.depths.value_or(Depths{}).first; }

}  // namespace

void Supplies::equip_newcomer() {
  if (const int level = self_.body().place.level; level > 0) issue_outfit(level);
}

void Supplies::issue_outfit(int level) {
  const Rules& rules = world_.rules();
  for (const ItemKind kind : outfit_for(rules, level)) {
    const ItemTraits& offered = rules.of(kind);
    const auto is_as_deep = [&](Tag tag) {
      const ItemTraits& held = rules.of(world_.item(tag)->kind);
      return held.use == offered.use && first_level_of(held) >= first_level_of(offered);
    };
    if (std::ranges::none_of(world_.held_by(self_.id), is_as_deep)) issue(kind, 0);
  }
}

void Supplies::issue(ItemKind kind, int level) {
  const fact::Whereabouts held{tags::issued(self_.tag, kind, level), false, 1, self_.writer,
                               self_.id};
  if (kind == ItemKind::Key || world_.facts().find(key_of(held)) != nullptr) return;
  editor_.write(held);
  events_.cue({event::CueKind::Taken, held.item, self_.body().place});
}

void Supplies::tick() {
  const bool in_sanctuary = walker_.in_sanctuary();
  idle_ticks_ = in_sanctuary && posture_.attack_in_ms() == 0 ? idle_ticks_ + 1 : 0;
  const int level = self_.body().place.level;
  const bool has_arrived = in_sanctuary && std::exchange(supplied_level_, level) != level;
  if (has_arrived || idle_ticks_ == kIdleTicksForArrows) {
    editor_.change_tally([](fact::Tally& tally) { tally.arrows_spent = 0; });
  }
  if (!has_arrived || level == 0) return;
  const PartyRules& rules = world_.rules().party;
  for (const ItemKind kind : rules.rations) issue(kind, level);
  issue_outfit(level - rules.outfit_lag);
}

}  // namespace undercroft
