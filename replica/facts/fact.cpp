#include "replica/facts/fact.h"

#include <cassert>

#include "replica/facts/tags.h"

namespace undercroft {
namespace {

FactKey about(Tag tag, std::uint64_t part = 0) {
  const int shard = tags::level_of_birth(tag).value_or(kPartyShard);
  return {static_cast<std::uint8_t>(shard), 0, tags::bits(tag), part};
}

FactKey key_without_kind(const fact::Doors& it) { return {static_cast<std::uint8_t>(it.level)}; }
FactKey key_without_kind(const fact::Explored& it) { return {static_cast<std::uint8_t>(it.level)}; }
FactKey key_without_kind(const fact::Summoned& it) { return about(it.monster); }
FactKey key_without_kind(const fact::Wound& it) {
  return about(it.monster, static_cast<std::uint64_t>(it.attacker));
}
FactKey key_without_kind(const fact::Rest& it) { return about(it.monster); }
FactKey key_without_kind(const fact::Whereabouts& it) { return about(it.item); }
FactKey key_without_kind(const fact::Profile& it) { return about(tags::player(it.id)); }
FactKey key_without_kind(const fact::Vitals& it) { return about(it.player); }
FactKey key_without_kind(const fact::Statue& it) { return about(it.player); }
FactKey key_without_kind(const fact::Revival& it) { return about(it.player); }
FactKey key_without_kind(const fact::Progress& /*it*/) { return {kPartyShard}; }
FactKey key_without_kind(const fact::ShutOut& it) { return about(tags::player(it.player)); }
FactKey key_without_kind(const fact::Tally& it) { return about(it.player); }

}  // namespace

FactKey key_of(const Fact& fact) {
  FactKey key = std::visit([](const auto& it) { return key_without_kind(it); }, fact);
  key.kind = static_cast<std::uint8_t>(fact.index());
  return key;
}

bool join(Fact& into, const Fact& other) {
  assert(into.index() == other.index());
  return std::visit(
      [&]<typename Kind>(Kind& ours) {
        const Kind& theirs = std::get<Kind>(other);
        if constexpr (requires { ours.cells; }) {
          if (!(theirs.cells - ours.cells).any()) return false;
          ours.cells |= theirs.cells;
        } else {
          if (theirs <= ours) return false;
          ours = theirs;
        }
        return true;
      },
      into);
}

bool can_wait(const Fact& fact) {
  return std::holds_alternative<fact::Explored>(fact) ||
         std::holds_alternative<fact::Statue>(fact) || std::holds_alternative<fact::Tally>(fact);
}

void add_to(FactSet& set, const Fact& fact) {
  const auto [entry, added] = set.try_emplace(key_of(fact), fact);
  if (!added) join(entry->second, fact);
}

}  // namespace undercroft
