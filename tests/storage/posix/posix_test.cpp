// A data directory among POSIX's errors, links, owners and permissions.
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/os/file_system.h"
#include "tests/storage/stored_world.h"
#include "tests/storage/system_faults.h"

namespace undercroft::storage {
namespace {

using OnPosix = StoredWorldTest;

TEST_F(OnPosix, AReadErrorIsNamedAndStartsNoRepair) {
  commit(*create().store, {fact("door", "open")});
  ASSERT_TRUE(data.store_identity({1}));
  const auto before = test::fingerprint(data.root());
  {
    SystemFaults faults;
    faults.read_error = EIO;
    EXPECT_EQ(code_of(data.open("crypt")), "failed");
    EXPECT_TRUE(fails_with(data.open("crypt"), "Input/output error"));
    EXPECT_TRUE(fails_with(data.rebuild("crypt", header, *dungeon), "Input/output error"));
    EXPECT_TRUE(fails_with(data.identity(), "Input/output error"));
  }
  EXPECT_EQ(test::fingerprint(data.root()), before);
}

TEST_F(OnPosix, SomethingElseInAFilesPlaceIsNamedAndNotWaitedFor) {
  std::ignore = create();
  fs::remove(database);
  fs::create_directory(database);
  EXPECT_TRUE(fails_with(data.read("crypt"), "not a file"));
  fs::remove(database);
  fs::create_symlink(scratch / "unplugged/data.mdb", database);
  EXPECT_TRUE(fails_with(data.read("crypt"), "a link"));
  fs::remove(database);
  ASSERT_EQ(mkfifo(database.c_str(), 0600), 0);
  EXPECT_TRUE(fails_with(data.read("crypt"), "not a file"));
}

TEST_F(OnPosix, AFileSystemThatCannotFlushAFolderWorks) {
  SystemFaults faults;
  for (const int error : {EINVAL, ENOTSUP}) {
    faults.folder_flush_error = error;
    ASSERT_TRUE(data.store_identity({1}));
    commit(*create().store, {fact("door", "open")});
    EXPECT_TRUE(data.open("crypt").value().store->set_key("new-key", {}));
    EXPECT_TRUE(data.rebuild("crypt", header, *dungeon));
    EXPECT_EQ(stored(), expected);
    EXPECT_TRUE(data.forget("crypt"));
  }
  faults.folder_flush_error = EIO;
  EXPECT_TRUE(fails_with(data.create("crypt", header, *dungeon), "Input/output error"));
}

TEST_F(OnPosix, WhatRootWritesInAServicesFolderBelongsToTheService) {
  constexpr uid_t kService = 4321;
  fs::create_directories(data.root());
  if (chown(data.root().c_str(), kService, kService) != 0) GTEST_SKIP() << "this needs root";
  ASSERT_TRUE(data.store_identity({1}));
  commit(*create().store, {fact("door", "open")});
  fs::resize_file(database, 0);
  ASSERT_TRUE(data.rebuild("crypt", header, *dungeon).value().store->set_key("new-key", {}));
  for (const auto& entry : fs::recursive_directory_iterator(data.root())) {
    struct stat status{};
    ASSERT_EQ(stat(entry.path().c_str(), &status), 0);
    EXPECT_TRUE(status.st_uid == kService && status.st_gid == kService) << entry;
  }
}

TEST_F(OnPosix, RootFollowsNoLinkInAServicesFolder) {
  constexpr uid_t kService = 4321;
  fs::create_directories(data.root());
  if (chown(data.root().c_str(), kService, kService) != 0) GTEST_SKIP() << "this needs root";
  std::ignore = create();
  const fs::path roots_own = data.root().parent_path() / "secret";
  ASSERT_TRUE(os::replace_file(roots_own, as_bytes("not for the service")));
  fs::remove(database);
  fs::create_symlink(roots_own, database);
  const auto rebuilt = data.rebuild("crypt", header, *dungeon);
  ASSERT_FALSE(rebuilt);
  EXPECT_NE(rebuilt.error().message.find("run this as that user"), std::string::npos);
  EXPECT_FALSE(fs::exists(folder / "damaged-1"));
}

TEST_F(OnPosix, OurFilesArePrivateAndTheUsersOwnFolderKeepsItsPermissions) {
  constexpr auto kShared = fs::perms::group_all | fs::perms::others_all;
  fs::permissions(scratch.path(), fs::perms(0755));
  ASSERT_TRUE(data.store_identity({1}));
  ASSERT_TRUE(DataDirectory(scratch.path()).store_identity({1}));
  std::ignore = create();
  ASSERT_TRUE(data.rebuild("crypt", header, *dungeon));
  EXPECT_EQ(fs::status(scratch.path()).permissions(), fs::perms(0755));
  for (const auto& entry : fs::recursive_directory_iterator(scratch.path())) {
    EXPECT_EQ(entry.status().permissions() & kShared, fs::perms::none) << entry;
  }
}

TEST_F(OnPosix, AFolderWhoseNameWindowsRefusesIsRenamedWhenItsWorldIsOpened) {
  commit(*create().store, {fact("door", "open")});
  const fs::path worlds = folder.parent_path();
  fs::rename(folder, worlds / "Act 2: why?");
  EXPECT_EQ(data.read("Act 2: why?")->name, "Act 2: why?");
  EXPECT_TRUE(fs::exists(worlds / "Act 2: why?"));

  commit(*data.open("Act 2: why?").value().store, {fact("gate", "open")});
  EXPECT_TRUE(fs::exists(worlds / "Act 2%3A why%3F"));
  EXPECT_EQ(data.worlds()->size(), 1U);
  EXPECT_EQ(state_of(data.read("Act 2: why?")->entries), expected);
}

}  // namespace
}  // namespace undercroft::storage
