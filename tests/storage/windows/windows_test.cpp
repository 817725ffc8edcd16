// A data directory among Windows' errors, and programs that hold its files open.
#include <thread>

#include "base/os/windows/win32.h"
#include "tests/storage/stored_world.h"
#include "tests/storage/system_faults.h"

namespace undercroft::storage {
namespace {

using OnWindows = StoredWorldTest;

TEST_F(OnWindows, AReadErrorIsNamedAndStartsNoRepair) {
  commit(*create().store, {fact("door", "open")});
  const auto before = test::fingerprint(data.root());
  {
    SystemFaults faults;
    faults.read_error = ERROR_CRC;
    EXPECT_EQ(code_of(data.open("crypt")), "failed");
    EXPECT_TRUE(fails_with(data.rebuild("crypt", header, *dungeon), "cannot read"));
  }
  EXPECT_EQ(test::fingerprint(data.root()), before);
}

TEST_F(OnWindows, AFileSystemThatCannotFlushAFolderWorks) {
  SystemFaults faults;
  faults.folder_flush_error = ERROR_INVALID_FUNCTION;
  commit(*create().store, {fact("door", "open")});
  EXPECT_EQ(stored(), expected);
  faults.folder_flush_error = ERROR_IO_DEVICE;
  EXPECT_TRUE(fails_with(data.create("another", header, *dungeon), "cannot write"));
}

TEST_F(OnWindows, ACommitWaitsForAScannerThatHoldsTheDatabase) {
  std::ignore = create();
  const OpenWorld world = data.open("crypt").value();
  os::Descriptor held = os::own(CreateFileW(database.c_str(), GENERIC_READ, FILE_SHARE_READ,
                                            nullptr, OPEN_EXISTING, 0, nullptr));
  ASSERT_TRUE(held.is_open());
  EXPECT_TRUE(fails_with(world.store->commit(std::vector{fact("a", "b")}), "Close any program"));

  // The last flush before the rename lets it go, a moment later.
  std::jthread scanner;
  SystemFaults faults;
  faults.before_flush = [&] {
    if (scanner.joinable()) return;
    scanner = std::jthread([&] {
      Sleep(50);
      held = os::Descriptor();
    });
  };
  commit(*world.store, {fact("door", "open")});
  EXPECT_EQ(stored(), expected);
}

TEST_F(OnWindows, TheLockLeavesNoFileAndOneFromACrashIsNoObstacle) {
  std::ignore = create();
  EXPECT_FALSE(fs::exists(folder / ".lock"));
  test::write_over(folder / ".lock", {});
  EXPECT_TRUE(data.open("crypt"));
  EXPECT_FALSE(fs::exists(folder / ".lock"));
}

}  // namespace
}  // namespace undercroft::storage
