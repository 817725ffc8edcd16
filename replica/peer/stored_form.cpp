#include "replica/peer/stored_form.h"

#include "net/core/control.h"
#include "replica/facts/fact_bytes.h"

namespace undercroft {

SavedWorld saved_world_from(const storage::WorldContents& stored) {
  const storage::WorldHeader& header = stored.header;
  SavedWorld saved{{header.id, stored.name, header.seed, header.generator, header.dungeon,
                    header.peaceful, digest_of(header.rules), header.seed_text},
                   stored.dungeon};
  for (const storage::Entry& entry : stored.entries) {
    if (entry.table == storage::Table::Facts) saved.facts.push_back(entry.value);
    if (entry.table != storage::Table::Avatars) continue;
    if (const auto digest = to_array<sizeof(Digest)>(entry.key)) {
      saved.avatars[*digest] = entry.value;
    }
  }
  saved.untold_losses = to_bytes(local_note(stored, kLossesNote));
  return saved;
}

ByteView local_note(const storage::WorldContents& world, std::string_view name) {
  for (const storage::Entry& entry : world.entries) {
    if (entry.table == storage::Table::Local && as_text(entry.key) == name) return entry.value;
  }
  return {};
}

net::KeyRing key_ring_from(const storage::WorldContents& world) {
  const net::WorldKey key{world.header.key};
  net::KeyRing ring =
      net::decode_key_ring(local_note(world, kKeysNote)).value_or(net::KeyRing{key});
  if (!ring.history.has_retired(key)) ring.replace_key(key);
  return ring;
}

std::function<Result<void>(storage::WorldStore&)> key_write(const net::KeyRing& ring) {
  return [ring](storage::WorldStore& store) {
    const storage::Entry note{storage::Table::Local, to_bytes(as_bytes(kKeysNote)),
                              net::encode_key_ring(ring)};
    return store.set_key(ring.key.text, {&note, 1});
  };
}

std::vector<storage::Entry> entries_from(const Changes& changes) {
  std::vector<storage::Entry> entries;
  entries.reserve(changes.avatars.size() + changes.facts.size());
  for (const auto& [digest, packed] : changes.avatars) {
    entries.push_back({storage::Table::Avatars, to_bytes(digest), packed});
  }
  if (changes.untold_losses) {
    entries.push_back(
        {storage::Table::Local, to_bytes(as_bytes(kLossesNote)), *changes.untold_losses});
  }
  for (const Digest& digest : changes.unused_avatars) {
    entries.push_back({.table = storage::Table::Avatars, .key = to_bytes(digest), .remove = true});
  }
  for (const Fact& fact : changes.facts) {
    entries.push_back({storage::Table::Facts, encode_key(key_of(fact)), encode_fact(fact)});
  }
  return entries;
}

}  // namespace undercroft
