// What other programs do to a data directory.
#include "base/compress.h"
#include "base/rng.h"
#include "storage/worlds/format.h"
#include "storage/worlds/record.h"
#include "tests/storage/stored_world.h"
#include "tests/storage/system_faults.h"
#include "tests/support/needs_linux.h"

namespace undercroft::storage {
namespace {

class Surroundings : public StoredWorldTest {
 protected:
  using Change = std::function<void(const fs::path& file, const Bytes& earlier)>;

  void rename_over(const fs::path& file, ByteView bytes) const {
    test::write_over(scratch / "incoming", bytes);
    fs::rename(scratch / "incoming", file);
  }

  std::vector<Change> changes{
      [this](const fs::path& file, const Bytes&) { rename_over(file, test::contents_of(file)); },
      [this](const fs::path& file, const Bytes& earlier) { rename_over(file, earlier); },
      [](const fs::path& file, const Bytes& earlier) { test::write_over(file, earlier); },
      [](const fs::path& file, const Bytes&) {
        test::write_over(file, Bytes(fs::file_size(file), 1));
      },
      [](const fs::path& file, const Bytes&) { test::write_over(file, Bytes(200'000, 0xFF)); },
      [](const fs::path& file, const Bytes&) { fs::resize_file(file, 10); },
      [](const fs::path& file, const Bytes&) { fs::remove(file); }};
};

TEST_F(Surroundings, ACommitIsKeptWhateverWasDoneToAFileBeforeItOrDuringItsFlush) {
  NEEDS_LINUX("a system that lets open files be replaced");
  for (const std::string_view name : kWorldFiles) {
    for (std::size_t trial = 0; trial < 2 * changes.size(); ++trial) {
      SCOPED_TRACE(fmt::format("{}, trial {}", name, trial));
      fs::remove_all(folder);
      expected.clear();
      const OpenWorld world = create();
      const Bytes earlier = test::contents_of(folder / name);
      ASSERT_TRUE(world.store->set_key("new-key", {}));
      commit(*world.store, {fact("door", "open")});

      SystemFaults faults;
      bool changed = false;
      faults.before_flush = [&] {
        if (!std::exchange(changed, true)) changes[trial / 2](folder / name, earlier);
      };
      if (trial % 2 == 0) faults.before_flush();
      for (const char* key : {"gate", "hatch"}) {
        commit(*world.store, {fact(key, "open")});
        ASSERT_EQ(stored(), expected);
      }
      EXPECT_TRUE(changed);
      EXPECT_EQ(data.read("crypt")->header.key, "new-key");
    }
  }
}

TEST_F(Surroundings, ClosingPutsBackADatabaseThatWasReplacedAndKeepsTheOtherOne) {
  NEEDS_LINUX("a system that lets open files be replaced");
  OpenWorld world = create();
  const Bytes earlier = test::contents_of(database);
  commit(*world.store, {fact("door", "open")});
  rename_over(database, earlier);
  world = {};
  EXPECT_EQ(stored(), expected);
  EXPECT_EQ(test::contents_of(folder / "replaced-1/data.mdb"), earlier);
}

TEST_F(Surroundings, LmdbIsNotGivenAFileThatTookTheDatabasesPlaceDuringAKeyChange) {
  NEEDS_LINUX("a system that lets open files be replaced");
  const OpenWorld world = create();
  const Bytes earlier = test::contents_of(database);
  commit(*world.store, {fact("door", "open")});
  SystemFaults faults;
  bool replaced = false;
  faults.before_flush = [&] {
    if (std::exchange(replaced, true)) return;
    rename_over(database, earlier);
    fs::create_hard_link(database, scratch / "theirs");
  };
  ASSERT_TRUE(world.store->set_key("new-key", {}));
  EXPECT_EQ(stored(), expected);
  EXPECT_TRUE(test::contents_of(scratch / "theirs") == earlier);
}

TEST_F(Surroundings, AFileThatIsOnlyTouchedIsNotSetAside) {
  const OpenWorld world = create();
  for (int round = 0; round < 20; ++round) {
    fs::last_write_time(database, fs::file_time_type::clock::now());
    commit(*world.store, {fact("door", std::to_string(round))});
  }
  EXPECT_EQ(stored(), expected);
  EXPECT_FALSE(fs::exists(folder / "replaced-1"));
}

TEST_F(Surroundings, ABackupMadeOfHardLinksStaysSoundWhileTheOriginalIsPlayed) {
  commit(*create().store, {fact("door", "open")});
  const fs::path backup = folder.parent_path() / "backup";
  fs::copy(folder, backup, fs::copy_options::recursive | fs::copy_options::create_hard_links);
  const auto before = test::fingerprint(backup);
  commit(*data.open("crypt").value().store, {fact("gate", "open")});
  EXPECT_EQ(stored(), expected);
  EXPECT_TRUE(data.read("backup"));
  EXPECT_EQ(test::fingerprint(backup), before);
}

TEST_F(Surroundings, AProgramThatKeepsReplacingTheDatabaseEndsPlayBeforeItFillsTheDisk) {
  NEEDS_LINUX("a system that lets open files be replaced");
  const OpenWorld world = create();
  SystemFaults faults;
  faults.before_flush = [&] { rename_over(database, Bytes(100)); };
  EXPECT_TRUE(fails_with(world.store->commit(std::vector{fact("a", "b")}), "keeps changing"));
  EXPECT_FALSE(fs::exists(folder / "replaced-9"));
}

TEST_F(Surroundings, ACommitIsRefusedIfACopyTakesTheFoldersPlaceDuringItsFlush) {
  NEEDS_LINUX("a system that lets open files be replaced");
  const OpenWorld world = create();
  fs::copy(folder, scratch / "copy");
  SystemFaults faults;
  faults.before_flush = [&] {
    if (!fs::exists(scratch / "copy")) return;
    fs::rename(folder, scratch / "moved");
    fs::rename(scratch / "copy", folder);
  };
  EXPECT_TRUE(fails_with(world.store->commit(std::vector{fact("a", "b")}), "moved"));
  EXPECT_EQ(stored(), State{});
}

TEST_F(Surroundings, AnyPagesUnderAMatchingMarkAreReadSafely) {
  for (int key = 0; key < 200; ++key) expected[{Table::Facts, std::to_string(key)}] = "value";
  std::vector<Entry> entries;
  for (const auto& [address, value] : expected) entries.push_back(fact(address.second, value));
  commit(*create().store, entries);
  const Bytes sound = test::contents_of(database);
  Mark mark = decode_mark(test::contents_of(folder / kMarkFile)).value();
  Rng rng(1);
  for (int trial = 0; trial < 200; ++trial) {
    Bytes file = sound;
    const int page = rng.below(static_cast<int>(file.size() / 4096));
    for (int i = 0; i < 8; ++i) file[(4096 * page) + rng.below(32)] = rng.below(256);
    mark.database_checksum = checksum_of(file);
    test::write_over(database, file);
    test::write_over(folder / kMarkFile, encode_mark(mark));
    const Result<WorldContents> world = data.read("crypt");
    ASSERT_TRUE(world ? state_of(world->entries) == expected : code_of(world) == "damaged");
  }
}

TEST_F(Surroundings, RecordsThatNoWriterMakesAreDamageAndCanBeRepaired) {
  std::ignore = create();
  const Bytes compressed = compress(encode_dungeon(*dungeon));
  for (const auto& [number, key] : {std::pair<std::uint64_t, std::string>{1, ""},
                                    {1, std::string(200, 'k')},
                                    {UINT64_MAX, "key"}}) {
    Bytes file = encode_record({number, 0, as_bytes(key), as_bytes("value")});
    const Ledger ledger{1, decode_record(file)->checksum};
    append(file, encode_own_record(kDungeonRecord, compressed, number));
    append(file, encode_own_record(kHeaderRecord, encode_header(header), number));
    append(file, encode_own_record(kLedgerRecord, encode_ledger(ledger), number));
    test::write_over(database, file);
    test::write_over(folder / kMarkFile, encode_mark({number, file.size(), checksum_of(file)}));
    EXPECT_EQ(code_of(data.open("crypt")), "damaged");

    const OpenWorld world = data.rebuild("crypt", header, *dungeon).value();
    expected = state_of(world.contents.entries);
    commit(*world.store, {fact("door", "open")});
    EXPECT_EQ(stored(), expected);
  }
}

TEST_F(Surroundings, ACopyOfAWorldCountsAsPlayedOnlyOnceItIs) {
  commit(*create().store, {fact("door", "open")});
  WorldHeader other = header;
  other.id = {9};
  ASSERT_TRUE(data.create("later", other, *dungeon));
  for (const char* name : {"backup", "zoo"}) {
    const fs::path copy = folder.parent_path() / name;
    fs::copy(folder, copy);
    fs::last_write_time(copy / kMarkFile, fs::file_time_type::clock::now() + std::chrono::hours(1));
  }
  EXPECT_EQ(data.find(header.id), "crypt");
  EXPECT_EQ(data.worlds()->front().name, "later");

  ASSERT_TRUE(data.rebuild("backup", header, *dungeon));
  EXPECT_EQ(data.find(header.id), "crypt");
  commit(*data.open("zoo")->store, {fact("gate", "open")});
  EXPECT_EQ(data.find(header.id), "zoo");
  EXPECT_EQ(data.worlds()->front().name, "zoo");
}

TEST_F(Surroundings, ABackupMadeWhileTheClockWasAheadDoesNotOutrankLaterPlay) {
  commit(*create().store, {fact("door", "open")});
  Mark mark = decode_mark(test::contents_of(folder / kMarkFile)).value();
  mark.last_play.time_ns += std::chrono::nanoseconds(std::chrono::hours(2)).count();
  test::write_over(folder / kMarkFile, encode_mark(mark));
  fs::copy(folder, folder.parent_path() / "backup");

  commit(*data.open("crypt").value().store, {fact("gate", "open")});
  EXPECT_EQ(data.find(header.id), "crypt");

  WorldHeader other = header;
  other.id = {9};
  ASSERT_TRUE(data.create("later", other, *dungeon));
  EXPECT_EQ(data.worlds()->front().name, "later");
}

}  // namespace
}  // namespace undercroft::storage
