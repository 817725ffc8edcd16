// All of a replica's facts: a state-based CRDT, with a running digest for each shard.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "replica/facts/fact.h"

namespace undercroft {

std::uint64_t hash_of(const Fact& fact);

class Facts {
 public:
  struct Entry {
    Fact fact;
    std::uint64_t hash = 0;
  };

  /// Commutative, associative and idempotent. False if it changed nothing.
  bool merge(const Fact& fact);

  /// What is known under the key of `blank`; `blank` itself if nothing is.
  template <typename Kind>
  [[nodiscard]] Kind get(const Kind& blank) const {
    const Fact* known = find(key_of(blank));
    return known != nullptr ? std::get<Kind>(*known) : blank;
  }
  [[nodiscard]] const Fact* find(const FactKey& key) const;
  /// The sum of a monster's wounds, less what it has recovered from.
  [[nodiscard]] int damage_to(Tag monster) const;
  [[nodiscard]] std::vector<fact::Wound> wounds_of(Tag monster) const;
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  /// The sum of the shard's hashes, so a change updates it without reading the rest.
  [[nodiscard]] std::uint64_t digest(int shard) const { return shards_[shard].recent.front(); }
  [[nodiscard]] Digest digest() const;
  /// Whether the shard has this digest, or had it lately. Facts only grow, so a peer with that
  /// digest has no fact in the shard that this one lacks.
  [[nodiscard]] bool has_passed(int shard, std::uint64_t digest) const;

  /// 0 if there is no fact under that key.
  [[nodiscard]] std::uint64_t hash_at(const FactKey& key) const;

  /// Visits each key and entry in those shards, in order from `from`, until `visit` returns false.
  /// Returns the key for which it did, or else kEndKey.
  template <typename Visit>
  FactKey scan(const ShardSet& shards, const FactKey& from, const Visit& visit) const {
    for (auto next = entries_.lower_bound(from); next != entries_.end();) {
      const auto& [key, entry] = *next++;
      if (!shards[key.shard]) {
        next = entries_.lower_bound({static_cast<std::uint8_t>(key.shard + 1)});
      } else if (!visit(key, entry)) {
        return key;
      }
    }
    return kEndKey;
  }

 private:
  struct Shard {
    std::array<std::uint64_t, 16> recent{};  ///< Digests, the newest first.
  };

  std::map<FactKey, Entry> entries_;
  std::map<Tag, std::int64_t> damage_;
  std::array<Shard, kShards> shards_{};
};

}  // namespace undercroft
