// What file_system.h does alike on every system.
#include "base/os/file_system.h"

#include <cerrno>
#include <chrono>
#include <ranges>
#include <thread>

#include "base/os/system.h"

namespace undercroft::os {
namespace {

namespace fs = std::filesystem;

/// Nothing unless the cause is a limit on this process, and so has nothing to do with the file.
std::optional<std::string> advice_on_limit(std::error_code cause) {
  if (cause == std::errc::not_enough_memory) return "Free some memory" + or_raise("`ulimit -v`");
  if (cause == std::errc::too_many_files_open ||
      cause == std::errc::too_many_files_open_in_system) {
    return "Close some programs" + or_raise("`ulimit -n`");
  }
  return std::nullopt;
}

bool is_over_quota(std::error_code cause) {
#ifdef _WIN32
  constexpr int kDiskQuotaExceeded = 1295;
  return cause.value() == kDiskQuotaExceeded;
#else
  return cause.value() == EDQUOT;
#endif
}

}  // namespace

tl::unexpected<Error> cannot_read(const fs::path& path, std::error_code cause) {
  const char* const advice = cause == std::errc::permission_denied
                                 ? "Check its owner and its permissions"
                                 : "Check that the disk is connected and sound";
  return fail("cannot read {}: {}. {}", path.string(), cause.message(),
              advice_on_limit(cause).value_or(advice));
}

tl::unexpected<Error> cannot_write(const fs::path& path, std::error_code cause) {
  if (const auto advice = advice_on_limit(cause)) {
    return fail("cannot write to {}: {}. {}", path.string(), cause.message(), *advice);
  }
  const bool read_only = cause == std::errc::permission_denied ||
                         cause == std::errc::operation_not_permitted ||
                         cause == std::errc::read_only_file_system;
  const bool full = cause == std::errc::no_space_on_device || cause == std::errc::file_too_large ||
                    is_over_quota(cause);
  const char* advice = "Check that the disk is sound and has room";
  if (read_only) advice = "It is read-only for this user: make it writable";
  if (full) advice = "Make room on the disk";
  return fail("cannot write to {}: {}. {}, or choose another folder with --data DIR", path.string(),
              cause.message(), advice);
}

DraftFile::~DraftFile() {
  if (std::error_code ignored; is_at(descriptor_, path_)) fs::remove(path_, ignored);
}

Result<void> DraftFile::put_in_place() {
  if (const std::error_code error = flush_with_metadata()) return cannot_write(target_, error);
  if (!is_at(descriptor_, path_)) {
    return fail("{} was moved, removed or replaced while it was being written", path_.string());
  }
  return rename_path(path_, target_).map([this] { follow_rename(); });
}

Result<void> replace_file(const fs::path& path, ByteView bytes) {
  Result<DraftFile> draft = DraftFile::create(path);
  if (!draft) return fail(draft);
  return draft->write(bytes).and_then([&] { return draft->put_in_place(); });
}

NewFolders::~NewFolders() {
  for (const fs::path& folder : std::views::reverse(made_)) {
    if (std::error_code ignored; is_directory(symlink_status(folder, ignored))) {
      fs::remove(folder, ignored);
    }
  }
}

Result<void> NewFolders::make(const fs::path& folder) {
  if (std::error_code ignored; !folder.has_relative_path() || is_directory(folder, ignored)) {
    return {};
  }
  if (auto above = make(folder.parent_path()); !above) return above;
  const std::error_code error = make_one(folder);
  if (!error) made_.push_back(folder);
  if (error && error != std::errc::file_exists) return cannot_write(folder, error);
  return {};
}

Result<void> NewFolders::flush() const {
  for (const fs::path& folder : made_) {
    if (auto flushed = flush_to_disk(folder / ".."); !flushed) return flushed;
  }
  return {};
}

Result<FolderLock> FolderLock::take(const fs::path& folder, Millis timeout_ms) {
  constexpr Millis kPauseMs = 5;
  for (Millis waited_ms = 0;; waited_ms += kPauseMs) {
    Result<std::optional<Descriptor>> taken = try_to_take(folder);
    if (!taken) return fail(taken);
    if (*taken) return FolderLock(folder, std::move(**taken));
    if (waited_ms >= timeout_ms) {
      return fail_as(code::kBusy, "another undercroft is using {}: try again in a moment",
                     folder.string());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(kPauseMs));
  }
}

}  // namespace undercroft::os
