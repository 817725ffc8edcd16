// Databases that are torn by a crash or a failed write, or laid out by another LMDB.
#include "base/compress.h"
#include "base/rng.h"
#include "storage/worlds/format.h"
#include "storage/worlds/record.h"
#include "tests/storage/stored_world.h"
#include "tests/storage/system_faults.h"

namespace undercroft::storage {
namespace {

/// What a crash leaves while `before` is being changed to `after`. Each block is either, and a
/// block past the end of `before` that was not written holds zeros.
Bytes torn(const Bytes& before, const Bytes& after, Rng& rng) {
  const std::size_t block_bytes = rng.percent(50) ? 512 : 4096;
  const int chance = rng.between(30, 100);
  Bytes file = before;
  for (std::size_t at = 0; at < after.size(); at += block_bytes) {
    if (!rng.percent(chance)) continue;
    file.resize(std::max(file.size(), at + block_bytes));
    std::ranges::copy(ByteView(after).subspan(at, block_bytes), file.data() + at);
  }
  return file;
}

class Crash : public StoredWorldTest {
 protected:
  /// What a player who knows the world could spell in a value: a balanced commit of their own, and
  /// a header in a newer format.
  [[nodiscard]] Bytes forged_commit(std::uint64_t commit) const {
    Bytes bytes = encode_record({commit, 0, as_bytes("forged"), as_bytes("deed")});
    const Ledger ledger{1, decode_record(bytes)->checksum};
    append(bytes, encode_own_record(kLedgerRecord, encode_ledger(ledger), commit));
    append(bytes, encode_own_record(kDungeonRecord, compress(encode_dungeon(*dungeon)), commit));
    append(bytes, encode_own_record(kHeaderRecord, Bytes{0x08, kStoreFormat + 1}, commit));
    return bytes;
  }

  /// Short values, values that span pages, and values that spell records.
  [[nodiscard]] std::vector<Entry> random_batch(Rng& rng) const {
    std::vector<Entry> batch;
    for (int count = rng.between(1, 12); count > 0; --count) {
      const int key = rng.below(80);
      Entry entry = fact(fmt::format("key{}", key), std::to_string(rng.next()), Table(key % 3));
      if (rng.percent(15)) entry.value.resize(rng.below(14'000), 'x');
      for (int forged = rng.percent(20) ? rng.between(1, 30) : 0; forged > 0; --forged) {
        const std::array<std::uint64_t, 3> guesses{rng.next() % 40, rng.next(), UINT64_MAX};
        append(entry.value, forged_commit(guesses[rng.below(3)]));
      }
      batch.push_back(std::move(entry));
    }
    return batch;
  }

  /// Makes `crashed` a data directory whose world has these two files.
  void leave_behind(ByteView database_bytes, ByteView mark) const {
    const fs::path copy = crashed.root() / "worlds/crypt";
    fs::create_directories(copy);
    test::write_over(copy / kHeaderFile, test::contents_of(folder / kHeaderFile));
    test::write_over(copy / kDatabaseFile, database_bytes);
    test::write_over(copy / kMarkFile, mark);
  }

  /// Stores the world as bare records of commit 1, in a closed file that has no pages at all.
  void store_without_pages(const Entry& entry, ByteView compressed_dungeon) {
    std::ignore = create();
    Bytes file = encode_record({1, static_cast<std::uint8_t>(entry.table), entry.key, entry.value});
    const Ledger ledger{1, decode_record(file)->checksum};
    append(file, encode_own_record(kDungeonRecord, compressed_dungeon, 1));
    append(file, encode_own_record(kHeaderRecord, encode_header(header), 1));
    append(file, encode_own_record(kLedgerRecord, encode_ledger(ledger), 1));
    test::write_over(database, file);
    test::write_over(mark_file, encode_mark({1, file.size(), checksum_of(file)}));
    expected = state_of({&entry, 1});
  }

  fs::path mark_file = folder / kMarkFile;
  DataDirectory crashed{scratch.path() / "crashed"};
};

class SeededCrash : public Crash, public testing::WithParamInterface<int> {
 protected:
  Rng rng{static_cast<std::uint64_t>(GetParam())};
};

INSTANTIATE_TEST_SUITE_P(Seeds, SeededCrash, testing::Range(1, 5));

TEST_P(SeededCrash, ATornCommitIsAllThereOrNotAtAllHoweverFarTheMarkLags) {
  const OpenWorld world = create();
  // The first commit writes a new file, which cannot be torn.
  commit(*world.store, random_batch(rng));
  std::vector<Bytes> marks;
  int lost = 0;
  int kept = 0;
  for (int round = 0; round < 25; ++round) {
    const State state_before = expected;
    const Bytes before = test::contents_of(database);
    marks.push_back(test::contents_of(mark_file));
    commit(*world.store, random_batch(rng));
    const Bytes after = test::contents_of(database);

    for (int trial = 0; trial < 10; ++trial) {
      const Bytes file = torn(before, after, rng);
      leave_behind(file, marks[rng.percent(50) ? round : rng.below(round + 1)]);
      const Result<WorldContents> found = crashed.read("crypt");
      ASSERT_TRUE(found) << round << ": " << found.error().message;
      const bool whole = state_of(found->entries) == expected;
      ASSERT_TRUE(whole || (state_of(found->entries) == state_before && file != after)) << round;
      ASSERT_EQ(crashed.salvage("crypt")->entries, found->entries) << round;
      (whole ? kept : lost) += 1;

      // Once the mark says that the commit finished, losing it is damage.
      leave_behind(file, test::contents_of(mark_file));
      const bool sound = whole && file.size() == after.size();
      ASSERT_EQ(code_of(crashed.read("crypt")), sound ? "ok" : "damaged") << round;
    }
  }
  EXPECT_GT(lost, 0);
  EXPECT_GT(kept, 0);
}

TEST_P(SeededCrash, ATornCommitNeverJoinsALaterOneEvenIfItsBlocksShowInTheNewFile) {
  std::ignore = create();
  Bytes earlier_file;
  for (int round = 0; round < 15; ++round) {
    OpenWorld world = data.open("crypt").value();
    expected = state_of(world.contents.entries);
    commit(*world.store, random_batch(rng));
    const Bytes before = test::contents_of(database);
    const Bytes mark = test::contents_of(mark_file);

    Bytes with_old_blocks = before;
    append(with_old_blocks, earlier_file);
    leave_behind(with_old_blocks, mark);
    ASSERT_TRUE(state_of(crashed.read("crypt").value().entries) == expected) << round;

    ASSERT_TRUE(world.store->commit(random_batch(rng)));
    earlier_file = torn(before, test::contents_of(database), rng);
    world = {};
    test::write_over(database, earlier_file);
    test::write_over(mark_file, mark);
  }
}

TEST_P(SeededCrash, AFailedCommitIsNoPartOfAnyLaterOne) {
  const OpenWorld world = create();
  for (int round = 0; round < 10; ++round) {
    for (int good = 0; good < 4; ++good) {
      commit(*world.store, random_batch(rng));
      ASSERT_TRUE(stored() == expected) << round;
    }
    // Its first pages go to free space in the file, and its last value does not fit.
    const std::uintmax_t size = fs::file_size(database);
    std::vector<Entry> batch = random_batch(rng);
    batch.push_back(fact("large", std::string(size, 'x'), Table::Local));
    const FileSizeLimit limit(size);
    ASSERT_FALSE(world.store->commit(batch));
    ASSERT_TRUE(stored() == expected) << round;
  }
}

TEST_F(Crash, WithoutAMarkAnEarlierCommitIsNotCalledComplete) {
  const OpenWorld world = create();
  commit(*world.store, {fact("door", "open")});
  commit(*world.store, {fact("gate", "open"), fact("last", "the very last word")});
  leave_behind(test::contents_of(database), {});
  EXPECT_TRUE(crashed.salvage("crypt")->complete);

  test::corrupt_text(crashed.root() / "worlds/crypt/data.mdb", "the very last word");
  const Salvage found = crashed.salvage("crypt").value();
  EXPECT_FALSE(found.complete);
  expected.erase({Table::Facts, "last"});
  EXPECT_EQ(state_of(found.entries), expected);
}

TEST_F(Crash, FalseRecordsThatEachClaimMegabytesDoNotStallTheScan) {
  const OpenWorld world = create();
  commit(*world.store, {fact("door", "open")});
  // Verifying them all would hash a terabyte.
  const std::uint64_t number = decode_mark(test::contents_of(mark_file))->commit;
  const Bytes large = encode_record({number, 0, as_bytes("key"), Bytes(5'000'000)});
  Bytes file;
  while (file.size() < 10'000'000) append(file, ByteView(large).first(kRecordHeaderBytes));
  append(file, test::contents_of(database));
  leave_behind(file, test::contents_of(mark_file));
  EXPECT_EQ(state_of(crashed.read("crypt").value().entries), expected);
}

TEST_F(Crash, AClosedWorldFromAnotherLmdbVersionOpensAndPlaysOn) {
  commit(*create().store, {fact("door", "open"), fact("face", std::string(9000, 'x'))});
  // The version follows the first meta page's magic number.
  Bytes file = test::contents_of(database);
  file.at(as_text(file).find("\xDE\xC0\xEF\xBE") + 4) += 1;
  Mark mark = decode_mark(test::contents_of(mark_file)).value();
  mark.database_checksum = checksum_of(file);
  test::write_over(database, file);
  test::write_over(mark_file, encode_mark(mark));

  EXPECT_EQ(stored(), expected);
  commit(*data.open("crypt").value().store, {fact("gate", "open")});
  EXPECT_EQ(stored(), expected);
}

TEST_P(SeededCrash, AKillAtAnyFlushAfterARemovalLosesNothingThatIsNeeded) {
  OpenWorld world = create();
  State before;
  Entry unused;
  int kills = 0;
  SystemFaults faults;
  for (int round = 0; round < 40; ++round) {
    Entry face = fact(fmt::format("face{}", round), std::string(20'000, 'x'), Table::Avatars);
    append(face.value, forged_commit(rng.next()));
    std::vector batch{face, fact("worn", as_text(face.key))};
    if (round > 0) batch.push_back({unused.table, unused.key, {}, true});
    unused = face;
    before = std::exchange(expected, state_of(std::span(batch).first(2)));

    faults.before_flush = [&] {
      leave_behind(test::contents_of(database), test::contents_of(mark_file));
      const State found = state_of(crashed.read("crypt").value().entries);
      EXPECT_TRUE(std::ranges::includes(found, before) || std::ranges::includes(found, expected));
      EXPECT_FALSE(found.contains({Table::Facts, "forged"}));
      ++kills;
    };
    ASSERT_TRUE(world.store->commit(batch));
    EXPECT_LE(stored().size(), 20U) << "removed entries pile up during play";
  }
  world = {};
  EXPECT_TRUE(stored() == expected);
  EXPECT_GT(kills, 40);
}

TEST_F(Crash, AKillAtAnyFlushOfAMigrationLeavesAWholeWorldThatOlderProgramsReadOrRefuse) {
  fs::copy(test::source_directory() / "tests/fixtures/format-1", data.root(),
           fs::copy_options::recursive);
  const auto untouched = test::fingerprint(data.root());
  const State before = expected = stored();
  OpenWorld world = data.open("crypt").value();
  ASSERT_EQ(test::fingerprint(data.root()), untouched);

  int kills = 0;
  const std::vector batch{fact("new kind", "of fact")};
  SystemFaults faults;
  faults.before_flush = [&] {
    fs::remove_all(crashed.root());
    fs::copy(data.root(), crashed.root(), fs::copy_options::recursive);
    const State found = state_of(crashed.read("crypt").value().entries);
    // The format version is the header's first field.
    const Bytes spare = test::contents_of(folder / kHeaderFile);
    const int format = decode_record(spare).value().value[1];
    EXPECT_TRUE(found == before || (found == state_of(batch, before) && format == 2));
    ++kills;
  };
  commit(*world.store, batch);
  world = {};
  EXPECT_GT(kills, 5);
  EXPECT_EQ(stored(), expected);
  EXPECT_TRUE(fs::exists(folder / kDungeonFile));
}

TEST_F(Crash, AWorldThatCountedFromOneSurvivesACrashBeforeItsMarkMoves) {
  const std::string pixels(as_text(forged_commit(2)));
  store_without_pages(fact("face", pixels, Table::Avatars), compress(encode_dungeon(*dungeon)));
  EXPECT_EQ(stored(), expected);

  const Bytes mark = test::contents_of(mark_file);
  const OpenWorld world = data.open("crypt").value();
  commit(*world.store, {fact("door", "open")});
  leave_behind(test::contents_of(database), mark);
  EXPECT_EQ(state_of(crashed.read("crypt").value().entries), expected);
}

TEST_F(Crash, TheDungeonsStoredBytesSurvivePlayAndRepair) {
  // A zstd skippable frame makes them differ from what this program would write.
  Bytes stored_bytes = compress(encode_dungeon(*dungeon));
  append(stored_bytes, Bytes{0x50, 0x2A, 0x4D, 0x18, 1, 0, 0, 0, 7});
  store_without_pages(fact("door", "open"), stored_bytes);

  commit(*data.open("crypt").value().store, {fact("gate", "open")});
  EXPECT_NE(as_text(test::contents_of(database)).find(as_text(stored_bytes)), std::string::npos);
  ASSERT_TRUE(data.rebuild("crypt", header, *dungeon));
  EXPECT_NE(as_text(test::contents_of(database)).find(as_text(stored_bytes)), std::string::npos);
  EXPECT_EQ(stored(), expected);
}

}  // namespace
}  // namespace undercroft::storage
