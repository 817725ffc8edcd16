#include <rapidcheck.h>

#include <thread>

#include "base/files.h"
#include "base/os/file_system.h"
#include "base/os/system.h"
#include "tests/storage/stored_world.h"
#include "tests/storage/system_faults.h"
#include "tests/support/needs_linux.h"

namespace undercroft::storage {
namespace {

using Store = StoredWorldTest;

TEST_F(Store, AWorldComesBackWithItsHeaderDungeonAndLatestEntries) {
  {
    const OpenWorld world = create();
    commit(*world.store, {fact("door", "shut"), fact("door", "", Table::Local)});
    commit(*world.store, {fact("door", "ajar"), fact("door", "open")});
  }
  const OpenWorld again = data.open("crypt").value();
  EXPECT_EQ(again.contents.header, header);
  EXPECT_EQ(*again.contents.dungeon, *dungeon);
  EXPECT_EQ(state_of(again.contents.entries),
            (State{{{Table::Facts, "door"}, "open"}, {{Table::Local, "door"}, ""}}));
}

TEST_F(Store, AnyCommitsAndReopeningsLeaveWhatAMapWouldHold) {
  OpenWorld world = create();
  EXPECT_TRUE(rc::check([&] {
    if (*rc::gen::inRange(0, 5) == 0) {
      world = {};
      world = data.open("crypt").value();
    }
    std::vector<Entry> batch;
    for (int count = *rc::gen::inRange(0, 12); count > 0; --count) {
      const int key = *rc::gen::inRange(0, 40);
      const int size = *rc::gen::inRange(0, 9000);
      batch.push_back(fact(std::string((key % 4 * 21) + 1, static_cast<char>(key)),
                           std::string(size, static_cast<char>(size)), Table(key % 3)));
    }
    commit(*world.store, batch);
    RC_ASSERT(stored() == expected);
  }));
}

TEST_F(Store, AnImportedWorldHasNoSeedWhichDiffersFromSeedZero) {
  header.seed = 0;
  std::ignore = create("zero");
  header.seed.reset();
  std::ignore = create("drawn");
  EXPECT_EQ(data.read("zero")->header.seed, 0U);
  EXPECT_EQ(data.read("drawn")->header.seed, std::nullopt);
}

TEST_F(Store, ADungeonWithAThemeFromALaterVersionIsNewerAndNotDamaged) {
  dungeon->levels[0].theme = Theme{200};
  header.dungeon = digest_of(*dungeon);
  std::ignore = create();
  EXPECT_EQ(code_of(data.open("crypt")), "newer");
}

TEST_F(Store, ANewKeyIsKeptInBothCopiesOfTheHeader) {
  ASSERT_TRUE(create().store->set_key("new-key", {}));
  EXPECT_EQ(data.read("crypt")->header.key, "new-key");
  fs::remove(folder / "world.header");
  EXPECT_EQ(data.world("crypt")->header->key, "new-key");
}

TEST_F(Store, TheMapGrowsFarPastItsFirstSize) {
  const OpenWorld world = create();
  for (const char* key : {"a", "b", "c"}) {
    commit(*world.store, {fact(key, std::string(3'000'000, key[0]), Table::Avatars)});
  }
  EXPECT_TRUE(stored() == expected);
}

TEST_F(Store, OpeningAndReadingChangeNoFile) {
  commit(*create().store, {fact("door", "open")});
  const auto before = test::fingerprint(data.root());
  EXPECT_TRUE(data.open("crypt") && data.read("crypt") && data.salvage("crypt") && data.worlds());
  EXPECT_EQ(test::fingerprint(data.root()), before);
}

TEST_F(Store, ASecondOpeningIsToldToUseItsOwnDataDirectory) {
  OpenWorld first = create();
  const Result<OpenWorld> second = data.open("crypt");
  EXPECT_EQ(code_of(second), "busy");
  EXPECT_TRUE(fails_with(second, "--data DIR"));
  EXPECT_EQ(code_of(data.forget("crypt")), "busy");
  EXPECT_EQ(code_of(data.rebuild("crypt", header, *dungeon)), "busy");
  first = {};
  EXPECT_TRUE(data.open("crypt"));
}

TEST_F(Store, AReaderSeesOnlyWholeCommitsWhileAWriterRacesOn) {
  const auto round = [](int number) {
    std::vector<Entry> entries;
    for (char key = 'a'; key <= 'z'; ++key) {
      entries.push_back(fact({&key, 1}, std::string(900, '.') + std::to_string(number)));
    }
    return entries;
  };
  commit(*create().store, round(0));
  const std::jthread writer([&](const std::stop_token& stop) {
    for (int number = 1; !stop.stop_requested();) {
      const OpenWorld world = data.open("crypt").value();
      for (int i = 0; i < 10; ++i) {
        EXPECT_TRUE(world.store->commit(round(number++)));
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
    }
  });
  for (int rounds_seen = 0, last = 0; rounds_seen < 60;) {
    const Result<WorldContents> world = data.read("crypt");
    ASSERT_TRUE(world) << world.error().message;
    const int number = std::stoi(std::string(as_text(world->entries[0].value).substr(900)));
    ASSERT_TRUE(state_of(world->entries) == state_of(round(number)));
    rounds_seen += static_cast<int>(std::exchange(last, number) != number);
  }
}

TEST_F(Store, AWriteThatFailsIsReportedAndLeavesTheLastCommitWhole) {
  const OpenWorld world = create();
  commit(*world.store, {fact("door", "open")});
  {
    const FileSizeLimit limit(fs::file_size(database));
    const std::vector batch{fact("door", "shut"), fact("big", std::string(100'000, 'x'))};
    EXPECT_TRUE(fails_with(world.store->commit(batch), "Make room"));
  }
  EXPECT_EQ(stored(), expected);
  commit(*world.store, {fact("gate", "open")});
  EXPECT_EQ(stored(), expected);
}

TEST_F(Store, AFirstWriteThatFailsChangesNothingAndCanBeTriedAgain) {
  commit(*create().store, {fact("door", "open")});
  const auto before = test::fingerprint(data.root());
  const OpenWorld world = data.open("crypt").value();
  {
    const FileSizeLimit limit(9000);
    EXPECT_FALSE(world.store->commit(std::vector{fact("door", "shut")}));
    EXPECT_FALSE(world.store->set_key("new-key", {}));
  }
  EXPECT_EQ(test::fingerprint(data.root()), before);
  commit(*world.store, {fact("gate", "open")});
  EXPECT_EQ(stored(), expected);
}

TEST_F(Store, ARemovedEntryIsGoneAfterClosingUnlessItWasStoredAgain) {
  const auto removal = [](std::string_view key) {
    return Entry{Table::Facts, to_bytes(as_bytes(key)), {}, true};
  };
  {
    const OpenWorld world = create();
    commit(*world.store, {fact("gone", "forgotten words"), fact("back", "first")});
    commit(*world.store, {removal("gone"), removal("back"), removal("never stored")});
    commit(*world.store, {fact("back", "second")});
  }
  EXPECT_EQ(stored(), (State{{{Table::Facts, "back"}, "second"}}));
  EXPECT_EQ(as_text(test::contents_of(database)).find("forgotten words"), std::string::npos);
}

TEST_F(Store, AWriterWhoseFolderWasReplacedLeavesTheNewWorldAlone) {
  NEEDS_LINUX("a system that lets open files be removed");
  OpenWorld first = create();
  fs::remove_all(folder);
  header.id = {9};
  commit(*create().store, {fact("door", "open")});
  const auto before = test::fingerprint(data.root());
  EXPECT_TRUE(fails_with(first.store->commit(std::vector{fact("a", "b")}), "removed"));
  first = {};
  EXPECT_EQ(test::fingerprint(data.root()), before);
}

TEST_F(Store, CallsThatFailCreateNothing) {
  EXPECT_EQ(code_of(data.open("crypt")), "unknown");
  EXPECT_EQ(code_of(data.forget("crypt")), "unknown");
  EXPECT_TRUE(fails_with(data.create(" \t", header, *dungeon), "blank"));
  EXPECT_TRUE(fails_with(data.create(std::string(61, 'x'), header, *dungeon), "at most 60"));
  {
    const FileSizeLimit limit(10);
    EXPECT_FALSE(data.create("crypt", header, *dungeon));
    EXPECT_FALSE(data.store_identity({1}));
    // On Windows the limit does not reach the C library's own writes.
    EXPECT_TRUE(os::kIsWindows || !write_file(scratch / "map.png", Bytes(100)));
  }
  EXPECT_TRUE(data.worlds()->empty());
  EXPECT_TRUE(fs::is_empty(scratch.path()));
}

TEST_F(Store, AnyReasonableNameWorksAndNoneLeavesTheDataDirectory) {
  std::string longest;
  for (int i = 0; i < 60; ++i) longest += "🐉";
  const std::vector<std::string> names{
      "Friday night", "地下室",      "AC/DC",       "AC%2FDC", "..",      "../../out", "/etc",
      "100%",         ".unfinished", longest,       "CON",     "nul.txt", "com1",      "LPT²",
      "%43ON",        "a:b",         "C:\\Windows", "what?",   "<\"*|>",  "the end."};
  for (const std::string& name : names) std::ignore = create(name);
  for (const std::string& name : names) EXPECT_EQ(data.open(name)->contents.name, name);
  EXPECT_EQ(data.worlds()->size(), names.size());
  for (const auto& [path, digest] : test::fingerprint(scratch.path())) {
    EXPECT_TRUE(path == "data" || path.starts_with("data/worlds")) << path;
  }
}

TEST_F(Store, NamesMatchWhateverTheirCaseSpacingOrComposition) {
  std::ignore = create("Café");
  EXPECT_EQ(data.read("  CAFE\u0301 ")->name, "Café");
  EXPECT_EQ(code_of(data.create("café", header, *dungeon)), "exists");
  EXPECT_EQ(data.free_name("CAFÉ"), "CAFÉ-2");
  EXPECT_EQ(data.free_name("tea"), "tea");
}

TEST_F(Store, ASuffixNeverMakesANameLookLikeAKey) {
  const std::string name = "7hq2mx9dw4kzr8bv3";
  std::ignore = create(name);
  EXPECT_TRUE(data.create(data.free_name(name), header, *dungeon));
}

TEST(WorldName, AnyTextMakesANameThatHasRoomForASuffix) {
  EXPECT_EQ(safe_world_name("../../x\ny"), "x y");
  EXPECT_EQ(safe_world_name("\x1b"), "world");
  EXPECT_TRUE(rc::check([](const std::string& text) {
    const std::string name = safe_world_name(text + text);
    RC_ASSERT(checked_world_name(name + "-999").value() == name + "-999");
    RC_ASSERT(world_name_of(folder_name_of(name)) == name);
  }));
}

TEST(WorldName, ItsFolderHasOneNameOnEverySystem) {
  EXPECT_EQ(folder_name_of("Friday night, part 2"), "Friday night, part 2");
  EXPECT_EQ(folder_name_of(R"(a:b\c?)"), "a%3Ab%5Cc%3F");
  EXPECT_EQ(folder_name_of("con"), "%63on");
  EXPECT_EQ(folder_name_of("COM1 .old"), "%43OM1 .old");
  EXPECT_EQ(folder_name_of("Conan, comet"), "Conan, comet");
  EXPECT_EQ(folder_name_of("..."), "%2E.%2E");
}

TEST_F(Store, EveryCommitIsFlushedBeforeItReturns) {
  const OpenWorld world = create();
  for (const char* words : {"written anew", "written in place", "and in place again"}) {
    bool flushed = false;
    SystemFaults faults;
    faults.before_flush = [&] {
      flushed |= as_text(test::contents_of(database)).find(words) != std::string::npos;
    };
    commit(*world.store, {fact("door", words)});
    EXPECT_TRUE(flushed) << words;
  }
}

TEST_F(Store, OnlyTheFirstCommitWritesANewFile) {
  const OpenWorld world = create();
  commit(*world.store, {fact("door", "open")});
  const std::uint64_t first_file = os::stamp_of(database).inode;
  for (const char* key : {"gate", "hatch", "lid"}) {
    commit(*world.store, {fact(key, "open")});
    EXPECT_EQ(os::stamp_of(database).inode, first_file) << key;
  }
}

TEST(WorldName, AdviceQuotesItForTheShell) {
  EXPECT_EQ(as_argument("crypt"), "crypt");
  EXPECT_EQ(as_argument("Bo's $HOME"), os::kIsWindows ? R"("Bo's $HOME")" : R"('Bo'\''s $HOME')");
  EXPECT_EQ(as_argument(R"("hi" \)"), os::kIsWindows ? R"("\"hi\" \\")" : R"('"hi" \')");
}

TEST_F(Store, TheWorldPlayedLastIsListedFirst) {
  std::ignore = create("a");
  std::ignore = create("b");
  const auto yesterday = fs::file_time_type::clock::now() - std::chrono::hours(24);
  for (const auto& entry : fs::recursive_directory_iterator(data.root())) {
    if (entry.is_regular_file()) fs::last_write_time(entry, yesterday);
  }
  commit(*data.open("b")->store, {fact("door", "open")});
  EXPECT_EQ(data.worlds()->front().name, "b");
}

TEST_F(Store, ForgettingDeletesThatWorldAndNeverAFolderThatIsNotOurs) {
  std::ignore = create("kept");
  fs::create_directories(data.root() / "worlds/photos/2020");
  const auto before = test::fingerprint(data.root());
  std::ignore = create();
  EXPECT_TRUE(data.forget("CRYPT"));
  EXPECT_EQ(code_of(data.forget("photos")), "unknown");
  EXPECT_EQ(code_of(data.create("photos", header, *dungeon)), "exists");
  EXPECT_EQ(test::fingerprint(data.root()), before);
}

TEST_F(Store, AnIdentityIsKeptAndNeverReplacedEvenWhenDamaged) {
  EXPECT_EQ(data.identity().value(), std::nullopt);
  ASSERT_TRUE(data.store_identity({1}));
  EXPECT_TRUE(data.store_identity({1}));
  EXPECT_EQ(code_of(data.store_identity({2})), "exists");
  EXPECT_EQ(data.identity().value(), IdentitySecret{1});
  test::flip_bit(data.root() / "identity", 400);
  EXPECT_EQ(code_of(data.identity()), "damaged");
  EXPECT_EQ(code_of(data.store_identity({2})), "damaged");
}

}  // namespace
}  // namespace undercroft::storage
