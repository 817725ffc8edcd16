#include "storage/worlds/format.h"

#include "base/text.h"
#include "proto/store.pb.h"
#include "storage/worlds/record.h"

namespace undercroft::storage {

Bytes encode_header(const WorldHeader& world) {
  stored::Header message;
  message.set_format(kStoreFormat);
  message.set_id(std::string(as_text(world.id)));
  if (world.seed) message.set_seed(*world.seed);
  message.set_generator(world.generator);
  message.set_dungeon_digest(std::string(as_text(world.dungeon)));
  message.set_peaceful(world.peaceful);
  message.set_key(world.key);
  message.set_rules(std::string(as_text(world.rules.bytes())));
  message.set_seed_text(world.seed_text);
  return to_bytes(as_bytes(message.SerializeAsString()));
}

Result<WorldHeader> decode_header(ByteView bytes) {
  stored::Header message;
  const bool parsed = message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
  if (parsed && message.format() > kStoreFormat) {
    return fail_as(code::kNewer, "it has format version {}, and this program reads version {}",
                   message.format(), kStoreFormat);
  }
  const auto id = to_array<sizeof(WorldId)>(as_bytes(message.id()));
  const auto digest = to_array<sizeof(Digest)>(as_bytes(message.dungeon_digest()));
  if (!parsed || !id || !digest) return fail_as(code::kDamaged, "its header cannot be decoded");
  // The record's checksum is right, so rules that cannot be decoded come from a later version.
  const Result<Ruleset> rules = message.rules().empty()
                                    ? Ruleset::of_first_release()
                                    : Ruleset::from_bytes(as_bytes(message.rules()));
  if (!rules) return fail_as(code::kNewer, "{}", rules.error().message);

  WorldHeader world{.id = *id,
                    .generator = message.generator(),
                    .dungeon = *digest,
                    .peaceful = message.peaceful(),
                    .key = message.key(),
                    .rules = *rules,
                    .seed_text = clean_text(message.seed_text())};
  if (message.has_seed()) world.seed = message.seed();
  return world;
}

Bytes encode_ledger(const Ledger& ledger) {
  Bytes bytes;
  append_number(bytes, ledger.count);
  append_number(bytes, ledger.sum);
  return bytes;
}

Bytes encode_mark(const Mark& mark) {
  Bytes value;
  append_number(value, mark.database_bytes);
  append_number(value, mark.database_checksum);
  append_number(value, mark.last_play.time_ns);
  append_number(value, mark.last_play.folder);
  return encode_own_record(kMarkRecord, value, mark.commit);
}

std::optional<Mark> decode_mark(ByteView file) {
  const std::optional<Record> record = decode_own_record(kMarkRecord, file);
  if (!record) return std::nullopt;
  ByteReader value(record->value);
  Mark mark{record->commit, value.number<std::uint64_t>(), value.number<std::uint64_t>()};
  if (!value.rest().empty()) {
    mark.last_play = {value.number<std::uint64_t>(), value.number<std::uint64_t>()};
  }
  return mark;
}

}  // namespace undercroft::storage
