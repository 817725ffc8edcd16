#include "storage/data_directory.h"

#include <tuple>

#include "base/compress.h"
#include "base/key_text.h"
#include "base/log.h"
#include "base/os/data_home.h"
#include "engine/world/dungeon_bytes.h"
#include "storage/worlds/folders.h"
#include "storage/worlds/last_play.h"
#include "storage/worlds/memory.h"
#include "storage/worlds/record.h"
#include "storage/worlds/writer.h"

namespace undercroft::storage {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kIdentity = "identity";
/// Where a world is while it is being made or deleted. Whoever locks the worlds' folder owns it.
constexpr std::string_view kStagingFolder = ".unfinished";

/// Other processes lock the data directory and the worlds' folder only for a few writes.
constexpr Millis kFolderLockTimeoutMs = 8000;
/// A process that was just killed may take a moment to release its world's lock.
constexpr Millis kWorldLockTimeoutMs = 300;

/// Turns the reader's clause into a sentence that names the world and says what to do.
Error explain(const WorldFolder& folder, Error error) {
  if (error.code == code::kDamaged) {
    error.message = fmt::format(
        "the world \"{}\" is damaged: {}. Its files are untouched. Repair it with "
        "`undercroft regenerate {}`, or join a friend who has it",
        folder.name, error.message, as_argument(folder.name));
  } else if (error.code == code::kNewer) {
    error.message = fmt::format(
        "the world \"{}\" was stored by a newer Undercroft: {}. Update Undercroft to play it",
        folder.name, error.message);
  }
  return error;
}

template <typename T>
Result<T> explained(const WorldFolder& folder, Result<T> result) {
  if (!result) return tl::unexpected(explain(folder, result.error()));
  return result;
}

WorldListing listing_of(const WorldFolder& folder) {
  return {folder.name, explained(folder, read_header(folder.path)), folder.path};
}

Result<os::FolderLock> lock_for_writing(const WorldFolder& folder) {
  if (const Result<void> writable = os::check_writable(folder.path); !writable)
    return fail(writable);
  Result<os::FolderLock> lock = os::FolderLock::take(folder.path, kWorldLockTimeoutMs);
  if (lock || lock.error().code != code::kBusy) return lock;
  return fail_as(code::kBusy,
                 "the world \"{}\" is already open in another undercroft. Quit that one first; or, "
                 "to be a second player on this machine, give this one its own folder with "
                 "--data DIR",
                 folder.name);
}

Result<OpenFolder> open_for_writing(const WorldFolder& folder) {
  return lock_for_writing(folder).and_then(OpenFolder::open);
}

/// Store format 1 allowed folder names that Windows refuses. If the new name cannot be had, the
/// world works as well under the old one.
void make_name_portable(OpenFolder& folder) {
  const fs::path portable =
      folder.path().parent_path() / portable_folder_name(folder.path().filename().string());
  if (!may_exist(portable)) std::ignore = folder.move_to(portable);
}

Result<std::unique_ptr<WorldWriter>> make_writer(OpenFolder folder, const StoredWorld& world) {
  return within_memory(fs::path(folder.path()), [&]() -> Result<std::unique_ptr<WorldWriter>> {
    return std::make_unique<WorldWriter>(std::move(folder), world);
  });
}

/// A crash may have left one behind.
std::error_code remove_staging_folder(const fs::path& root) {
  const fs::path folder = root / kWorldsFolder / kStagingFolder;
  std::error_code error;
  // A link goes by itself. On Windows, remove_all would empty the folder that a junction leads to.
  if (!fs::remove(folder, error)) fs::remove_all(folder, error);
  return error;
}

Result<void> set_header_and_dungeon(StoredWorld& world, const WorldHeader& header,
                                    const Dungeon& dungeon) {
  const auto mismatch = fail("the dungeon is not the one that the world's header names");
  if (dungeon.rules != header.rules) return mismatch;
  const bool keep_stored_bytes =
      world.dungeon && world.header->dungeon == header.dungeon && *world.dungeon == dungeon;
  if (!keep_stored_bytes) {
    const Bytes bytes = encode_dungeon(dungeon);
    if (digest_of(bytes) != header.dungeon) return mismatch;
    world.dungeon = std::make_shared<const Dungeon>(dungeon);
    world.compressed_dungeon = compress(bytes);
  }
  world.header = header;
  return {};
}

WorldContents contents_of(const std::string& name, StoredWorld world) {
  return {name, *world.header, world.dungeon, std::move(world.entries)};
}

}  // namespace

Result<fs::path> DataDirectory::default_root() {
  return os::data_home().map([](const fs::path& home) { return home / "undercroft"; });
}

fs::path DataDirectory::identity_file() const { return root_ / kIdentity; }

Result<std::optional<IdentitySecret>> DataDirectory::identity() const {
  const fs::path path = identity_file();
  if (!may_exist(path)) return std::nullopt;
  const Result<Bytes> file = os::read_start(path, os::kMaxSmallFileBytes);
  if (!file) return fail(file);
  if (const std::optional<Record> record = decode_own_record(kIdentity, *file)) {
    if (const auto secret = to_array<sizeof(IdentitySecret)>(record->value)) return secret;
  }
  return fail_as(code::kDamaged,
                 "your identity, {}, is damaged. Restore it from a backup; or move it away to go "
                 "on as a new player, with your worlds kept and your old self a statue in them",
                 path.string());
}

Result<void> DataDirectory::store_identity(const IdentitySecret& secret) const {
  os::NewFolders folders;
  if (auto made = folders.make(root_); !made) return made;
  const Result<os::FolderLock> lock = os::FolderLock::take(root_, kFolderLockTimeoutMs);
  if (!lock) return fail(lock);
  const Result<std::optional<IdentitySecret>> stored = identity();
  if (!stored) return fail(stored);
  if (*stored == secret) return {};
  if (*stored) {
    return fail_as(code::kExists, "another undercroft has just made an identity in {}: try again",
                   root_.string());
  }
  return os::replace_file(identity_file(), encode_own_record(kIdentity, secret))
      .and_then([&] { return os::flush_to_disk(root_); })
      .and_then([&] { return folders.flush(); });
}

Result<std::vector<WorldListing>> DataDirectory::worlds() const {
  const Result<std::vector<WorldFolder>> folders = list_folders(root_);
  if (!folders) return fail(folders);
  std::vector<WorldListing> listings;
  listings.reserve(folders->size());
  for (const WorldFolder& folder : *folders) listings.push_back(listing_of(folder));
  sort_by_last_play(listings);
  return listings;
}

Result<WorldListing> DataDirectory::world(std::string_view name) const {
  return find_folder(root_, name).map(listing_of);
}

std::string DataDirectory::free_name(std::string_view name) const {
  std::string candidate(name);
  for (int number = 2; is_taken(root_, candidate); ++number) {
    candidate = fmt::format("{}-{}", safe_world_name(name), number);
    // A hyphen can join a name and its number into something that is refused as a key.
    if (holds_key(candidate)) candidate = fmt::format("{} ({})", safe_world_name(name), number);
  }
  return candidate;
}

Result<OpenWorld> DataDirectory::create(std::string_view name, const WorldHeader& header,
                                        const Dungeon& dungeon) const {
  const Result<std::string> stored_name = checked_world_name(name);
  if (!stored_name) return fail(stored_name);
  StoredWorld world;
  if (const auto set = set_header_and_dungeon(world, header, dungeon); !set) return fail(set);

  os::NewFolders folders;
  const fs::path worlds_folder = root_ / kWorldsFolder;
  if (const Result<void> made = folders.make(worlds_folder); !made) return fail(made);
  const Result<os::FolderLock> worlds_lock =
      os::FolderLock::take(worlds_folder, kFolderLockTimeoutMs);
  if (!worlds_lock) return fail(worlds_lock);
  if (is_taken(root_, *stored_name)) {
    return fail_as(code::kExists, "there is already a world named \"{}\": choose another name",
                   *stored_name);
  }

  std::ignore = remove_staging_folder(root_);
  os::NewFolders staging;
  if (const Result<void> made = staging.make(worlds_folder / kStagingFolder); !made)
    return fail(made);
  Result<OpenFolder> files = open_for_writing({*stored_name, worlds_folder / kStagingFolder});
  if (!files) return fail(files);
  const fs::path folder = worlds_folder / folder_name_of(*stored_name);
  world.last_play = play_now(folder);
  auto writer = std::make_unique<WorldWriter>(std::move(*files), world);
  const Result<void> written =
      writer->write_all_files().and_then([&] { return folders.flush(); }).and_then([&] {
        return writer->move_to(folder);
      });
  if (!written) {
    writer.reset();
    std::ignore = remove_staging_folder(root_);
    return fail(written);
  }
  return OpenWorld{contents_of(*stored_name, std::move(world)), std::move(writer)};
}

Result<OpenWorld> DataDirectory::open(std::string_view name) const {
  const Result<WorldFolder> folder = find_folder(root_, name);
  if (!folder) return fail(folder);
  Result<OpenFolder> files = open_for_writing(*folder);
  if (!files) return fail(files);
  Result<StoredWorld> world = explained(*folder, read_world(folder->path));
  if (!world) return fail(world);
  make_name_portable(*files);
  auto writer = make_writer(std::move(*files), *world);
  if (!writer) return fail(writer);
  return OpenWorld{contents_of(folder->name, std::move(*world)), std::move(*writer)};
}

Result<WorldContents> DataDirectory::read(std::string_view name) const {
  const Result<WorldFolder> folder = find_folder(root_, name);
  if (!folder) return fail(folder);
  Result<StoredWorld> world = explained(*folder, read_world(folder->path));
  if (!world) return fail(world);
  return contents_of(folder->name, std::move(*world));
}

Result<void> DataDirectory::forget(std::string_view name) const {
  const Result<WorldFolder> folder = find_folder(root_, name);
  if (!folder) return fail(folder);
  Result<os::FolderLock> lock = lock_for_writing(*folder);
  if (!lock) return fail(lock);
  const fs::path worlds_folder = root_ / kWorldsFolder;
  const Result<os::FolderLock> worlds_lock =
      os::FolderLock::take(worlds_folder, kFolderLockTimeoutMs);
  if (!worlds_lock) return fail(worlds_lock);

  // Moving it first means that a crash cannot leave half a world.
  std::ignore = remove_staging_folder(root_);
  // The lock goes with this temporary, since Windows cannot remove a folder that is locked.
  Result<void> moved =
      os::FolderLock(std::move(*lock)).rename_folder(worlds_folder / kStagingFolder);
  if (!moved) return moved;
  if (const std::error_code error = remove_staging_folder(root_)) {
    return fail("\"{}\" is forgotten, but some of its files remain in {}: {}", folder->name,
                (worlds_folder / kStagingFolder).string(), error.message());
  }
  return os::flush_to_disk(worlds_folder);
}

std::optional<std::string> DataDirectory::find(const WorldId& id) const {
  for (const WorldListing& listing : worlds().value_or(std::vector<WorldListing>{})) {
    if (listing.header && listing.header->id == id) return listing.name;
    if (!listing.header) {
      log(Severity::Warning, "Passing over \"{}\", which may be this world: {}", listing.name,
          listing.header.error().message);
    }
  }
  return std::nullopt;
}

Result<Salvage> DataDirectory::salvage(std::string_view name) const {
  const Result<WorldFolder> folder = find_folder(root_, name);
  if (!folder) return fail(folder);
  Result<StoredWorld> world = explained(*folder, salvage_world(folder->path));
  if (!world) return fail(world);
  Salvage found{folder->name, {}, world->dungeon, std::move(world->entries), world->complete};
  if (world->header) found.header = *world->header;
  return found;
}

Result<OpenWorld> DataDirectory::rebuild(std::string_view name, const WorldHeader& header,
                                         const Dungeon& dungeon) const {
  const Result<WorldFolder> folder = find_folder(root_, name);
  if (!folder) return fail(folder);
  Result<OpenFolder> files = open_for_writing(*folder);
  if (!files) return fail(files);
  Result<StoredWorld> world = explained(*folder, salvage_world(folder->path));
  if (!world) return fail(world);
  if (world->header && (world->header->id != header.id || world->header->rules != header.rules)) {
    return fail_as(code::kExists, "\"{}\" is another world than the one to repair", folder->name);
  }
  if (const auto set = set_header_and_dungeon(*world, header, dungeon); !set) return fail(set);

  const Result<fs::path> copy = copy_world_files(folder->path, "damaged");
  if (!copy) return fail(copy);
  auto writer = make_writer(std::move(*files), *world);
  if (!writer) return fail(writer);
  if (const Result<void> written = (*writer)->write_all_files(); !written) return fail(written);
  log(Severity::Info, "The damaged copy of \"{}\" is kept in {}", folder->name, copy->string());
  return OpenWorld{contents_of(folder->name, std::move(*world)), std::move(*writer)};
}

}  // namespace undercroft::storage
