#include "storage/worlds/record.h"

#include <map>

#include "base/digest.h"

namespace undercroft::storage {
namespace {

constexpr std::string_view kMagic = "UCR1";

std::optional<Record> read_record(ByteReader& reader) {
  if (as_text(reader.take(kMagic.size())) != kMagic) return std::nullopt;
  Record record;
  record.checksum = reader.number<std::uint64_t>();
  const ByteView covered = reader.rest();
  record.commit = reader.number<std::uint64_t>();
  record.table = reader.number<std::uint8_t>();
  const auto key_size = reader.number<std::uint8_t>();
  const auto value_size = reader.number<std::uint32_t>();
  record.key = reader.take(key_size);
  record.value = reader.take(value_size);
  if (!reader.ok()) return std::nullopt;
  if (checksum_of(covered.first(covered.size() - reader.rest().size())) != record.checksum) {
    return std::nullopt;
  }
  return record;
}

}  // namespace

Bytes Record::address() const {
  Bytes bytes;
  append_number(bytes, table);
  append(bytes, key);
  return bytes;
}

Bytes seal(const Record& record) {
  Bytes covered;
  append_number(covered, record.commit);
  append_number(covered, record.table);
  append_number(covered, static_cast<std::uint8_t>(record.key.size()));
  append_number(covered, static_cast<std::uint32_t>(record.value.size()));
  append(covered, record.key);
  append(covered, record.value);

  Bytes sealed = to_bytes(as_bytes(kMagic));
  append_number(sealed, checksum_of(covered));
  append(sealed, covered);
  return sealed;
}

Bytes seal_own(std::string_view name, ByteView value, std::uint64_t commit) {
  return seal({commit, kOwnTable, as_bytes(name), value});
}

std::uint64_t checksum_in(ByteView sealed) {
  return ByteReader(sealed.subspan(kMagic.size())).number<std::uint64_t>();
}

std::optional<Record> unseal(ByteView bytes) {
  ByteReader reader(bytes);
  const std::optional<Record> record = read_record(reader);
  return reader.finished() ? record : std::nullopt;
}

std::optional<Record> unseal_own(std::string_view name, ByteView bytes) {
  const std::optional<Record> record = unseal(bytes);
  return record && record->is_own(name) ? record : std::nullopt;
}

std::vector<Record> find_records(ByteView wreck) {
  std::map<std::string, Record> latest;
  for (std::size_t at = 0; (at = as_text(wreck).find(kMagic)) != std::string_view::npos;) {
    ByteReader reader(wreck.subspan(at));
    const std::optional<Record> record = read_record(reader);
    wreck = record ? reader.rest() : wreck.subspan(at + 1);
    if (!record) continue;
    Record& known = latest[std::string(as_text(record->address()))];
    if (record->commit >= known.commit) known = *record;
  }
  std::vector<Record> records;
  records.reserve(latest.size());
  for (const auto& [address, record] : latest) records.push_back(record);
  return records;
}

}  // namespace undercroft::storage
