#include "replica/core/news.h"

#include "base/overloaded.h"

namespace undercroft {
namespace {

using event::CueKind;

template <typename Kind>
Kind was(const std::optional<Fact>& before, const Kind& otherwise = {}) {
  return before ? std::get<Kind>(*before) : otherwise;
}

void tell_item(Context& context, const fact::Whereabouts& before, const fact::Whereabouts& after) {
  const std::optional<ItemView> item = context.world.item_at_birth(after.item);
  if (!item) return;
  if (item->kind == ItemKind::Key) {
    if (after.holder && !before.holder) {
      context.note(context.name_of(*after.holder) + " has put a key on the party's ring.");
    }
  } else if (before.holder == context.me && after.holder != context.me &&
             after.writer != context.writer) {
    context.note(fmt::format("The {} is no longer yours: someone took it too while you were apart.",
                             name_of(item->kind)));
  }
}

void tell_health(Context& context, const fact::Vitals& before, const fact::Vitals& after) {
  const std::optional<Stance> stance = context.stance_of(after.player);
  if (!stance) return;
  const Place at = stance->place;
  const bool mine = after.player == context.my_tag;
  if (!mine && after.health < before.health) {
    context.cue({CueKind::Hurt, after.player, at, at, before.health - after.health});
  }
  if (before.health == 0 && after.health > 0) context.cue({CueKind::Healed, after.player, at, at});
  if (before.health == 0 || after.health > 0) return;
  context.cue({CueKind::Fallen, after.player, at, at});
  if (mine)
    context.note("You have fallen. A friend can revive you, or you will wake at the stairs.");
  for (const auto& [id, fellow] : context.fellows) {
    if (fellow.tag != after.player) continue;
    context.note(fmt::format("{} has fallen on level {}.", context.name_of(id), at.level));
  }
}

}  // namespace

void tell_news(Context& context, const std::optional<Fact>& before, const Fact& after) {
  std::visit(Overloaded{
                 [&](const fact::Whereabouts& it) {
                   tell_item(context, was<fact::Whereabouts>(before), it);
                 },
                 [&](const fact::Vitals& it) { tell_health(context, was(before, it), it); },
                 [&](const fact::Progress& it) {
                   if (!it.won || was<fact::Progress>(before).won) return;
                   context.note("The party has reached the goal. You have won!");
                   const Place here = context.my_stance->place;
                   context.cue({CueKind::Victory, context.my_tag, here, here});
                 },
                 [](const auto& /*nothing to say*/) {},
             },
             after);
}

}  // namespace undercroft
