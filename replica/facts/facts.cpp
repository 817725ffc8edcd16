#include "replica/facts/facts.h"

#include <algorithm>
#include <cassert>

#include "replica/facts/fact_bytes.h"

namespace undercroft {
namespace {

int lasting_damage(const Fact& fact) {
  const auto* wound = std::get_if<fact::Wound>(&fact);
  return wound != nullptr ? wound->damage - wound->healed : 0;
}

}  // namespace

std::uint64_t hash_of(const Fact& fact) { return checksum_of(encode_fact(fact)); }

bool Facts::merge(const Fact& fact) {
  const FactKey key = key_of(fact);
  assert(key.shard < kShards);
  auto found = entries_.lower_bound(key);
  const bool is_new = found == entries_.end() || found->first != key;
  const int damage_before = is_new ? 0 : lasting_damage(found->second.fact);
  if (is_new) {
    found = entries_.emplace_hint(found, key, Entry{fact});
  } else if (!join(found->second.fact, fact)) {
    return false;
  }
  Entry& entry = found->second;
  if (const int change = lasting_damage(entry.fact) - damage_before; change != 0) {
    damage_[Tag{key.subject}] += change;
  }
  const std::uint64_t hash = hash_of(entry.fact);
  auto& recent = shards_[key.shard].recent;
  std::shift_right(recent.begin(), recent.end(), 1);
  recent[0] = recent[1] - entry.hash + hash;
  entry.hash = hash;
  return true;
}

const Fact* Facts::find(const FactKey& key) const {
  const auto found = entries_.find(key);
  return found != entries_.end() ? &found->second.fact : nullptr;
}

int Facts::damage_to(Tag monster) const {
  const auto found = damage_.find(monster);
  if (found == damage_.end()) return 0;
  return static_cast<int>(std::min<std::int64_t>(found->second, 1 << 30));
}

std::vector<fact::Wound> Facts::wounds_of(Tag monster) const {
  std::vector<fact::Wound> wounds;
  for (auto next = entries_.lower_bound(key_of(fact::Wound{monster})); next != entries_.end();
       ++next) {
    const auto* wound = std::get_if<fact::Wound>(&next->second.fact);
    if (wound == nullptr || wound->monster != monster) break;
    wounds.push_back(*wound);
  }
  return wounds;
}

Digest Facts::digest() const {
  Bytes all;
  all.reserve(kShards * sizeof(std::uint64_t));
  for (int shard = 0; shard < kShards; ++shard) append_number(all, digest(shard));
  return digest_of(all);
}

bool Facts::has_passed(int shard, std::uint64_t digest) const {
  assert(shard >= 0 && shard < kShards);
  const auto& recent = shards_[shard].recent;
  return digest == 0 || std::ranges::find(recent, digest) != recent.end();
}

std::uint64_t Facts::hash_at(const FactKey& key) const {
  const auto found = entries_.find(key);
  return found != entries_.end() ? found->second.hash : 0;
}

}  // namespace undercroft
