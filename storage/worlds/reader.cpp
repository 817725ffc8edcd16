#include "storage/worlds/reader.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/compress.h"
#include "base/os/file_system.h"
#include "engine/world/dungeon_bytes.h"
#include "storage/worlds/commit_number.h"
#include "storage/worlds/database.h"
#include "storage/worlds/folders.h"
#include "storage/worlds/history.h"
#include "storage/worlds/memory.h"
#include "storage/worlds/scanner.h"

namespace undercroft::storage {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxReadAttempts = 100;

/// A world's files, read into memory. A mark or a header that is damaged is left empty.
struct WorldFiles {
  std::optional<Mark> mark;
  std::optional<WorldHeader> spare_header;
  Bytes spare_dungeon;  ///< The whole file, which format 1 lacks.
  bool has_database = false;
  Bytes database;

  [[nodiscard]] std::uint64_t marked_commit() const { return mark ? mark->commit : 0; }
};

tl::unexpected<Error> damaged(std::string_view clause) {
  return fail_as(code::kDamaged, "{}", clause);
}

/// Nothing if it is damaged.
Result<std::optional<WorldHeader>> header_in(const std::optional<Record>& record) {
  if (!record) return std::nullopt;
  Result<WorldHeader> header = decode_header(record->value);
  if (header) return std::move(*header);
  if (header.error().code == code::kNewer) return fail(header);
  return std::nullopt;
}

/// Null if it is damaged.
Result<std::shared_ptr<const Dungeon>> dungeon_in(const Record& record, const WorldHeader& header) {
  const Result<Bytes> bytes = decompress(record.value, kMaxDungeonBytes);
  if (!bytes || digest_of(*bytes) != header.dungeon) return nullptr;
  // The digest matches, so bytes that cannot be decoded come from a later version.
  Result<Dungeon> dungeon = decode_dungeon(*bytes, header.rules);
  if (!dungeon) return fail_as(code::kNewer, "{}", dungeon.error().message);
  return std::make_shared<const Dungeon>(std::move(*dungeon));
}

std::optional<Record> find_own(std::span<const Record> records, std::string_view name) {
  const auto found =
      std::ranges::find_if(records, [name](const Record& record) { return record.is_own(name); });
  return found == records.end() ? std::nullopt : std::optional(*found);
}

Result<std::optional<Mark>> read_mark(const fs::path& folder) {
  return os::read_start(folder / kMarkFile, os::kMaxSmallFileBytes).map([](const Bytes& file) {
    const std::optional<Mark> mark = decode_mark(file);
    return mark && mark->commit <= kMaxCommit ? mark : std::nullopt;
  });
}

Result<std::optional<WorldHeader>> read_spare_header(const fs::path& folder) {
  const Result<Bytes> file = os::read_start(folder / kHeaderFile, kMaxSpareBytes);
  if (!file) return fail(file);
  return header_in(decode_own_record(kHeaderRecord, *file));
}

Result<WorldFiles> read_files(const fs::path& folder) {
  // The mark comes first, so that it is never ahead of the database that is read after it.
  const auto mark = read_mark(folder);
  if (!mark) return fail(mark);
  const auto spare_header = read_spare_header(folder);
  if (!spare_header) return fail(spare_header);
  Result<Bytes> spare_dungeon = os::read_start(folder / kDungeonFile, kMaxSpareBytes);
  if (!spare_dungeon) return fail(spare_dungeon);
  Result<Bytes> database = os::read_start(folder / kDatabaseFile, kMaxDatabaseBytes);
  if (!database) return fail(database);
  return WorldFiles{*mark, *spare_header, std::move(*spare_dungeon),
                    may_exist(folder / kDatabaseFile), std::move(*database)};
}

/// The records of one commit, one for each address.
struct Selection {
  std::vector<Record> records;
  /// Nothing if no commit qualifies. `records` are then the newest that survive, from any commit.
  std::optional<std::uint64_t> commit;
  std::uint64_t newest_commit = 0;  ///< On any record in the file.
};

Selection select_commit(const WorldFiles& files) {
  const std::optional<Mark>& mark = files.mark;
  std::vector<Record> records = scan_records(files.database, files.marked_commit());
  std::erase_if(records, [](const Record& record) {
    return record.key.empty() || record.key.size() > kMaxKeyBytes || record.commit > kMaxCommit;
  });
  const History history(std::move(records));
  // Without a mark, nothing shows that the newest commit did not finish.
  const std::uint64_t finished = mark ? mark->commit : history.newest_commit();
  std::optional<std::uint64_t> commit = history.newest_balanced_commit();
  const bool another_copy = commit && has_random_start(finished) && !are_close(*commit, finished);
  if (another_copy || commit < finished) commit.reset();
  return {history.state_after(commit.value_or(history.newest_commit())), commit,
          history.newest_commit()};
}

/// Gives `world` the dungeon in `record`, if it has none yet and its header names that one.
Result<void> take_dungeon(StoredWorld& world, const std::optional<Record>& record) {
  if (world.dungeon || !world.header || !record) return {};
  return dungeon_in(*record, *world.header).map([&](auto dungeon) {
    world.dungeon = std::move(dungeon);
    if (world.dungeon) world.compressed_dungeon = to_bytes(record->value);
  });
}

/// True also if there is none: the next commit then writes one.
bool is_spare_dungeon_sound(const WorldFiles& files, const StoredWorld& world) {
  if (files.spare_dungeon.empty()) return true;
  const std::optional<Record> spare = decode_own_record(kDungeonRecord, files.spare_dungeon);
  return spare && (std::ranges::equal(spare->value, world.compressed_dungeon) ||
                   dungeon_in(*spare, *world.header).value_or(nullptr));
}

/// Decodes whichever parts of the database are sound.
Result<StoredWorld> assemble(const WorldFiles& files, const Selection& selection) {
  const auto inner_header = header_in(find_own(selection.records, kHeaderRecord));
  if (!inner_header) return fail(inner_header);
  // A new key goes to the spare copy first, so that copy is never the older one.
  StoredWorld world{.header = files.spare_header ? files.spare_header : *inner_header,
                    .newest_commit = std::max(selection.newest_commit, files.marked_commit())};
  if (files.mark) world.last_play = files.mark->last_play;
  if (*inner_header && (*inner_header)->id != world.header->id) return world;

  if (const auto taken = take_dungeon(world, find_own(selection.records, kDungeonRecord)); !taken) {
    return fail(taken);
  }
  world.entries.reserve(selection.records.size());
  for (const Record& record : selection.records) {
    if (record.table == kOwnTable) continue;
    world.entries.push_back(
        {static_cast<Table>(record.table), to_bytes(record.key), to_bytes(record.value)});
  }
  world.complete = selection.commit.has_value();
  return world;
}

/// Fails unless the world is whole.
Result<StoredWorld> verify(const WorldFiles& files) {
  if (!files.has_database) return damaged("its database is missing");
  if (files.database.empty()) return damaged("its database is an empty file");
  const Selection selection = select_commit(files);
  Result<StoredWorld> world = assemble(files, selection);
  if (!world) return world;

  if (!files.spare_header) {
    return damaged("the spare copy of its header is missing or fails its checksum");
  }
  if (!files.mark) return damaged("the note of its last commit is missing or fails its checksum");
  const Mark& mark = *files.mark;
  // A database that is ahead of its mark may be a new file, with another size and checksum.
  const bool ahead_of_mark = selection.commit && *selection.commit > mark.commit;
  if (!ahead_of_mark && files.database.size() < mark.database_bytes) {
    return fail_as(code::kDamaged, "its database is cut short, to {} of {} bytes",
                   files.database.size(), mark.database_bytes);
  }
  if (!world->dungeon || !find_own(selection.records, kHeaderRecord)) {
    return damaged("its database does not hold its header and dungeon");
  }
  if (selection.newest_commit < mark.commit) {
    return damaged("its database is out of date: the last commit is missing");
  }
  if (!world->complete) return damaged("a stored value is missing or fails its checksum");
  if (!ahead_of_mark && mark.database_checksum != 0 &&
      mark.database_checksum != checksum_of(files.database)) {
    return damaged("its database has changed since it was closed, though no value is harmed");
  }
  if (!is_spare_dungeon_sound(files, *world)) {
    return damaged("the spare copy of its dungeon fails its checksum");
  }
  return world;
}

}  // namespace

Result<StoredWorld> read_world(const fs::path& folder) {
  return within_memory(folder, [&]() -> Result<StoredWorld> {
    // A writer moves the mark before it reuses any page of the marked commit. So a failure proves
    // damage only if the mark stayed the same while the files were read.
    for (int attempt = 0; attempt < kMaxReadAttempts; ++attempt) {
      const Result<WorldFiles> files = read_files(folder);
      if (!files) return fail(files);
      const auto mark_afterwards = read_mark(folder);
      if (!mark_afterwards) return fail(mark_afterwards);
      Result<StoredWorld> world = verify(*files);
      if (world || *mark_afterwards == files->mark) return world;
    }
    return fail_as(code::kBusy, "{} changes too quickly to be read: try again", folder.string());
  });
}

Result<StoredWorld> salvage_world(const fs::path& folder) {
  return within_memory(folder, [&]() -> Result<StoredWorld> {
    const Result<WorldFiles> files = read_files(folder);
    if (!files) return fail(files);
    Result<StoredWorld> world = assemble(*files, select_commit(*files));
    if (!world) return world;
    const auto taken =
        take_dungeon(*world, decode_own_record(kDungeonRecord, files->spare_dungeon));
    if (!taken) return fail(taken);
    return world;
  });
}

Result<WorldHeader> read_header(const fs::path& folder) {
  const auto spare_header = read_spare_header(folder);
  if (!spare_header) return fail(spare_header);
  if (*spare_header) return **spare_header;
  const Result<StoredWorld> salvaged = salvage_world(folder);
  if (!salvaged) return fail(salvaged);
  if (!salvaged->header) return damaged("both copies of its header are lost");
  return *salvaged->header;
}

}  // namespace undercroft::storage
