#include "storage/worlds/writer.h"

#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>
#include <vector>

#include "base/log.h"
#include "storage/worlds/commit_number.h"
#include "storage/worlds/folders.h"
#include "storage/worlds/last_play.h"
#include "storage/worlds/memory.h"
#include "storage/worlds/record.h"

namespace undercroft::storage {
namespace {

namespace fs = std::filesystem;

/// Each one keeps a copy of the world, so there must be an end to them.
constexpr int kMaxRestorations = 8;
/// Removed entries cause a rewrite once they take up this much, and a quarter of the file.
constexpr std::uint64_t kMinRemovedBytes = 256 << 10;

std::string address_of(const Entry& entry) {
  assert(!entry.key.empty() && entry.key.size() <= kMaxKeyBytes);
  const Record record{.table = static_cast<std::uint8_t>(entry.table), .key = entry.key};
  return std::string(as_text(record.address()));
}

}  // namespace

WorldWriter::WorldWriter(OpenFolder folder, const StoredWorld& world)
    : folder_(std::move(folder)),
      header_(*world.header),
      compressed_dungeon_(world.compressed_dungeon),
      commit_(world.newest_commit),
      last_play_(world.last_play.value_or(play_now(folder_.path()))),
      stored_header_(header_) {
  for (const Entry& entry : world.entries) {
    values_.emplace_hint(values_.end(), address_of(entry), StoredValue{entry.value});
  }
}

WorldWriter::~WorldWriter() {
  if (!last_commit_succeeded_) return;
  folder_.close_database();
  // A failure leaves the world as a crash would, and so loses nothing.
  std::ignore = within_memory(folder_.path(), [this] {
    return store({})
        .and_then([&] { return os::read_start(folder_.path() / kDatabaseFile, kMaxDatabaseBytes); })
        .and_then([&](const Bytes& file) { return write_mark(checksum_of(file)); });
  });
}

Result<void> WorldWriter::commit(std::span<const Entry> entries) {
  if (entries.empty()) return {};
  last_play_ = play_now(folder_.path(), last_play_);
  return store(entries);
}

Result<void> WorldWriter::set_key(const std::string& key, std::span<const Entry> entries) {
  const std::string old_key = std::exchange(header_.key, key);
  Result<void> stored = store(entries);
  if (stored) return stored;
  header_.key = old_key;
  // The first failure is the one to report.
  if (folder_.is_untouched().value_or(false)) std::ignore = write_spare_header();
  return stored;
}

Result<void> WorldWriter::store(std::span<const Entry> entries) {
  // Looking first keeps LMDB off a changed file. Looking again covers the time of the flush.
  Result<void> stored = within_memory(folder_.path(), [&] {
    return restore_files().and_then([&] { return write_commit(entries); }).and_then([&] {
      return restore_files();
    });
  });
  last_commit_succeeded_ = stored.has_value();
  if (!stored) folder_.close_database();
  return stored;
}

Result<void> WorldWriter::restore_files() {
  while (true) {
    const Result<bool> untouched = folder_.is_untouched();
    if (!untouched) return fail(untouched);
    if (*untouched) return {};
    if (auto found = folder_.take_as_found(); !found) return found;
    if (files_hold_last_commit()) return folder_.flush_all();

    if (++restorations_ > kMaxRestorations) {
      return fail(
          "another program keeps changing the files in {}, so nothing more can be stored. Stop it "
          "from writing there, and open the world again",
          folder_.path().string());
    }
    const Result<fs::path> copy = copy_world_files(folder_.path(), "replaced");
    if (!copy) return fail(copy);
    if (auto written = write_commit({}); !written) return written;
    log(Severity::Warning,
        "Another program changed this world's files. They have been written again, and its version "
        "is kept in {}",
        copy->string());
  }
}

bool WorldWriter::files_hold_last_commit() const {
  const Result<StoredWorld> found = read_world(folder_.path());
  const auto same = [](const Entry& entry, const Values::value_type& ours) {
    return address_of(entry) == ours.first && entry.value == ours.second.value;
  };
  return found && found->header == stored_header_ && found->newest_commit == commit_ &&
         std::ranges::equal(found->entries, values_, same);
}

Result<void> WorldWriter::write_commit(std::span<const Entry> entries) {
  Values changes;
  for (const Entry& entry : entries) {
    changes[address_of(entry)] = {.value = entry.value, .removed = entry.remove};
  }
  // An older program looks at the spare header first, and so never meets what it cannot read.
  if (auto written = write_spare_header(); !written) return written;

  commit_ = commit_after(commit_);
  const bool rewrite = removed_bytes_ > std::max(kMinRemovedBytes, folder_.database_bytes() / 4) ||
                       !folder_.open_database();
  if (auto written = rewrite ? rewrite_database(changes) : update_database(changes); !written) {
    return written;
  }
  // Nothing here allocates, so memory cannot end up holding half of a commit.
  for (auto next = changes.begin(); next != changes.end();) {
    Values::node_type change = changes.extract(next++);
    if (!change.mapped().removed) {
      values_.erase(change.key());
      values_.insert(std::move(change));
    } else if (const auto found = values_.find(change.key()); found != values_.end()) {
      found->second.removed = true;
      removed_bytes_ += found->second.value.size();
    }
  }
  if (rewrite) {
    std::erase_if(values_, [](const auto& it) { return it.second.removed; });
    removed_bytes_ = 0;
  }
  stored_header_ = header_;
  return write_mark();
}

Result<void> WorldWriter::rewrite_database(Values& changes) {
  const Bytes spare_dungeon = encode_own_record(kDungeonRecord, compressed_dungeon_);
  if (auto written = folder_.write_spare(kDungeonFile, spare_dungeon); !written) return written;

  std::vector<Row> rows;
  ledger_ = {};
  const auto add = [&](const std::string& address, StoredValue& stored) {
    if (stored.removed) return;
    rows.push_back(entry_row(address, stored));
    ledger_.count += 1;
    ledger_.sum += stored.checksum;
  };
  for (auto& [address, stored] : values_) {
    if (!changes.contains(address)) add(address, stored);
  }
  for (auto& [address, stored] : changes) add(address, stored);
  rows.push_back(own_row(kDungeonRecord, compressed_dungeon_));
  rows.push_back(own_row(kHeaderRecord, encode_header(header_)));
  rows.push_back(own_row(kLedgerRecord, encode_ledger(ledger_)));
  return folder_.replace_database(rows);
}

Result<void> WorldWriter::update_database(Values& changes) {
  std::vector<Row> rows;
  for (auto& [address, stored] : changes) {
    if (stored.removed) continue;
    rows.push_back(entry_row(address, stored));
    ledger_.sum += stored.checksum;
    if (const auto replaced = values_.find(address); replaced != values_.end()) {
      ledger_.sum -= replaced->second.checksum;
    } else {
      ledger_.count += 1;
    }
  }
  if (header_ != stored_header_) rows.push_back(own_row(kHeaderRecord, encode_header(header_)));
  rows.push_back(own_row(kLedgerRecord, encode_ledger(ledger_)));
  return folder_.update_database(rows);
}

Result<void> WorldWriter::write_mark(std::uint64_t database_checksum) {
  return folder_.write_mark({commit_, folder_.database_bytes(), database_checksum, last_play_});
}

Result<void> WorldWriter::write_spare_header() {
  return folder_.write_spare(kHeaderFile, encode_own_record(kHeaderRecord, encode_header(header_)));
}

Row WorldWriter::entry_row(const std::string& address, StoredValue& stored) const {
  const ByteView bytes = as_bytes(address);
  Row row{to_bytes(bytes), encode_record({commit_, bytes.front(), bytes.subspan(1), stored.value})};
  stored.checksum = peek_record(row.value)->checksum;
  return row;
}

Row WorldWriter::own_row(std::string_view name, ByteView value) const {
  const Record record{commit_, kOwnTable, as_bytes(name), value};
  return {record.address(), encode_record(record)};
}

}  // namespace undercroft::storage
