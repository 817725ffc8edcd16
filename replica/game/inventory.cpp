#include "replica/game/inventory.h"

namespace undercroft {

void Inventory::take(Ticket ticket, Tag item) {
  if (const Result<void> allowed = check_can_take(item)) {
    claims_.claim(ticket, item);
  } else {
    events_.answer(ticket, fail(allowed));
  }
}

void Inventory::drop(Ticket ticket, Tag item) { answer(ticket, write_drop(item)); }

void Inventory::use(Ticket ticket, Tag item) { answer(ticket, write_use(item)); }

Result<void> Inventory::check_can_take(Tag item) const {
  const ItemView* view = world_.item(item);
  if (view == nullptr) return fail_as(code::kNoItem, "no item has that tag");
  if (view->holder == self_.id) return fail_as(code::kCarried, "you already carry that");
  const std::optional<Place> place = world_.place_to_take(*view);
  if (!place) {
    return fail_as(code::kTaken, "{} has that", names_.of(view->holder.value_or(PlayerId{})));
  }
  if (!within_reach(world_.terrain(), self_.body().place, *place)) {
    return fail_as(code::kOutOfReach, "that is out of reach");
  }
  return {};
}

Result<ItemKind> Inventory::carried(Tag item) const {
  const ItemView* view = world_.item(item);
  if (view == nullptr || view->holder != self_.id) {
    return fail_as(code::kNotCarried, "you do not carry that");
  }
  return view->kind;
}

Result<void> Inventory::write_drop(Tag item) {
  const Result<ItemKind> kind = carried(item);
  if (!kind) return fail(kind);
  if (*kind == ItemKind::Key) return fail_as(code::kPartyKey, "keys stay on the party's ring");
  const fact::Whereabouts last = world_.facts().get(fact::Whereabouts{item});
  assert(last.holder == self_.id && !last.consumed);
  editor_.write(
      fact::Whereabouts{item, false, last.moves + 1, self_.writer, {}, self_.body().place});
  return {};
}

Result<void> Inventory::write_use(Tag item) {
  const Result<ItemKind> kind = carried(item);
  if (!kind) return fail(kind);
  const ItemTraits& used = world_.rules().of(*kind);
  if (const std::optional<int> slot = slot_of(used.use)) {
    editor_.change_profile([&](fact::Profile& profile) { profile.chosen[*slot] = item; });
  } else if (used.use == ItemUse::Drink) {
    if (fighter_.unhurt()) return fail_as(code::kNoUse, "you are at full health");
    fighter_.heal(used.power);
    editor_.consume(item);
    events_.cue({event::CueKind::Healed, self_.tag, self_.body().place});
  } else if (used.use == ItemUse::Key) {
    return fail_as(code::kNoUse, "a key works by itself, when anyone walks into its door");
  } else {
    return fail_as(code::kNoUse, "treasure counts for the party as it is");
  }
  return {};
}

void Inventory::answer(Ticket ticket, const Result<void>& written) {
  if (written) {
    commits_.answer_when_stored(ticket);
  } else {
    events_.answer(ticket, fail(written));
  }
}

}  // namespace undercroft
