#include "replica/core/losses.h"

#include <utility>

#include "replica/facts/tags.h"

namespace undercroft {

void Losses::load(ByteView stored) {
  for (ByteReader in(stored); in.rest().size() >= sizeof(Tag);) {
    untold_.insert(Tag{in.number<std::uint64_t>()});
  }
  unnoted_ = untold_;
}

void Losses::store() {
  Bytes bytes;
  for (const Tag tag : untold_) append_number(bytes, tags::bits(tag));
  commits_.set_untold_losses(std::move(bytes));
}

bool Losses::is_loss(const std::optional<Fact>& before, const Fact& after) const {
  if (const auto* now = std::get_if<fact::Vitals>(&after)) {
    // A player who has never been hurt has no Vitals.
    const int health =
        before ? std::get<fact::Vitals>(*before).health : full_health(world_.rules(), 0);
    return now->player == self_.tag && now->health < health;
  }
  if (!before) return false;
  if (const auto* now = std::get_if<fact::Whereabouts>(&after)) {
    const auto& was = std::get<fact::Whereabouts>(*before);
    return was.holder == self_.id && (now->consumed || now->holder != self_.id);
  }
  if (const auto* now = std::get_if<fact::Profile>(&after)) {
    const auto& was = std::get<fact::Profile>(*before);
    return was.id == self_.id && (now->name != was.name || now->avatar != was.avatar);
  }
  return false;
}

void Losses::handle_merged(const std::optional<Fact>& before, const Fact& after) {
  if (!is_loss(before, after)) return;
  const Tag lost{key_of(after).subject};
  unnoted_.insert(lost);
  if (untold_.insert(lost).second) store();
}

void Losses::tell() {
  if (!self_.entered || unnoted_.empty()) return;
  for (const Tag lost : std::exchange(unnoted_, {})) {
    if (std::optional<std::string> text = describe(lost)) events_.note(std::move(*text));
  }
  if (!self_.stance) return;
  untold_.clear();
  store();
}

std::optional<std::string> Losses::describe(Tag lost) const {
  if (lost == self_.tag) {
    return fmt::format(
        "Your friends knew of play on another copy of this world. You go on from there, as {}, "
        "with {} health.",
        names_.of(self_.id), world_.vitals(self_.tag).health);
  }
  const std::optional<ItemView> born = world_.item_at_birth(lost);
  const ItemView* item = world_.item(lost);
  // A key is the party's, whoever holds it.
  if (!born || born->kind == ItemKind::Key) return std::nullopt;
  std::string where = "It has been used up.";
  if (item != nullptr && item->holder) {
    if (item->holder == self_.id) return std::nullopt;
    where = names_.of(*item->holder) + " has it now.";
  } else if (item != nullptr) {
    where = fmt::format("It lies on level {}, at {} {}.", item->place.level, item->place.cell.x,
                        item->place.cell.y);
  }
  return fmt::format("The {} is no longer yours: it changed hands while you were apart. {}",
                     world_.rules().label(born->kind), where);
}

}  // namespace undercroft
