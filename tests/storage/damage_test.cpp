#include <fstream>

#include "base/rng.h"
#include "storage/worlds/record.h"
#include "tests/storage/stored_world.h"

namespace undercroft::storage {
namespace {

/// A world with some history: several leaves under a branch, overflow pages and a free list. It
/// is as a crash would leave it, with no checksum of the whole file to make damage easy to find.
class Damage : public StoredWorldTest {
 protected:
  void SetUp() override {
    OpenWorld world = create();
    for (int round = 0; round < 6; ++round) {
      std::vector<Entry> batch;
      for (int key = round; key < 60; key += round + 1) {
        batch.push_back(fact(fmt::format("key{}", key), fmt::format("{:.<90}", round)));
      }
      if (round == 1) batch.push_back(fact("face", std::string(6000, 'x'), Table::Avatars));
      if (round == 5) batch.push_back(fact("last", "the very last word"));
      previous_database = test::contents_of(database);
      commit(*world.store, batch);
    }
    sound_database = test::contents_of(database);
    const Bytes mark_during_play = test::contents_of(folder / "world.mark");
    world = {};
    closed_database = test::contents_of(database);
    mark_after_closing = test::contents_of(folder / "world.mark");
    test::write_over(database, sound_database);
    test::write_over(folder / "world.mark", mark_during_play);
  }

  void use_the_closed_world() {
    sound_database = closed_database;
    test::write_over(database, sound_database);
    test::write_over(folder / "world.mark", mark_after_closing);
  }

  /// True if it is caught. Otherwise the world must read exactly as it was.
  bool is_caught(std::size_t bit) {
    Bytes bytes = sound_database;
    bytes[bit / 8] ^= 1U << (bit % 8);
    test::write_over(database, bytes);
    const Result<WorldContents> world = data.read("crypt");
    if (world) {
      EXPECT_TRUE(world->header == header && *world->dungeon == *dungeon &&
                  state_of(world->entries) == expected)
          << "bit " << bit;
    } else {
      EXPECT_EQ(world.error().code, "damaged") << "bit " << bit;
    }
    return !world;
  }

  /// The smallest that any system has.
  const std::size_t page_bytes = 4096;
  Bytes sound_database;
  Bytes previous_database;
  Bytes closed_database;
  Bytes mark_after_closing;
};

TEST_F(Damage, EveryFlippedBitIsCaughtInAWorldThatWasClosed) {
  use_the_closed_world();
  EXPECT_TRUE(stored() == expected);
  for (std::size_t bit = 0; bit < 8 * sound_database.size(); bit += 8209) {
    EXPECT_TRUE(is_caught(bit)) << bit;
  }
}

TEST_F(Damage, AFlippedBitAnywhereIsCaughtOrHarmless) {
  Rng rng(1);
  // On Windows the file ends with zeros that no page has used yet.
  const std::size_t used_bytes = as_text(sound_database).find_last_not_of('\0') + 1;
  int caught = 0;
  for (int trial = 0; trial < 200; ++trial) {
    caught += static_cast<int>(is_caught(rng.below(static_cast<int>(8 * used_bytes))));
  }
  EXPECT_GT(caught, 10);
}

TEST_F(Damage, AFlippedBitInAPageHeaderIsCaughtOrHarmless) {
  int caught = 0;
  for (std::size_t page = 2; page < sound_database.size() / page_bytes; ++page) {
    for (std::size_t bit = page % 11; bit < std::size_t{8} * 24; bit += 11) {
      caught += static_cast<int>(is_caught((8 * page * page_bytes) + bit));
    }
  }
  EXPECT_GT(caught, 10);
}

TEST_F(Damage, AFlippedBitInAMetaPageNeverBringsBackAnEarlierCommit) {
  // A meta page's last three numbers are its root, its last page and its transaction.
  constexpr std::size_t kMetaBytes = 152;
  for (const bool closed : {false, true}) {
    if (closed) use_the_closed_world();
    for (const std::size_t start : {std::size_t{0}, page_bytes}) {
      for (std::size_t bit = 0; bit < 8 * kMetaBytes; bit += bit < 8 * (kMetaBytes - 24) ? 7 : 1) {
        // After a crash the meta pages are not read, so the last commit comes back whole.
        EXPECT_EQ(is_caught((8 * start) + bit), closed) << bit;
      }
    }
  }
}

TEST_F(Damage, PlayGoesOnSafelyAfterDamageThatReadingCannotSee) {
  // These are the free list's root, and every page's own number, flags and free space.
  std::vector<std::size_t> bytes{80, page_bytes + 80};
  for (std::size_t start = 2 * page_bytes; start < sound_database.size(); start += page_bytes) {
    bytes.insert(bytes.end(), {start, start + 10, start + 15});
  }
  const Bytes mark = test::contents_of(folder / "world.mark");
  const std::vector batch{fact("key7", "new")};
  for (const std::size_t byte : bytes) {
    test::write_over(folder / "world.mark", mark);
    if (is_caught((8 * byte) + 4)) continue;
    ASSERT_TRUE(data.open("crypt")->store->commit(batch));
    EXPECT_TRUE(stored() == state_of(batch, expected)) << "byte " << byte;
  }
}

TEST_F(Damage, PagesThatAreOverwrittenDuringPlayAreNotInTheClosedWorld) {
  {
    const OpenWorld world = data.open("crypt").value();
    commit(*world.store, {fact("gate", "open")});
    const std::string garbage(fs::file_size(database) - (2 * page_bytes), '\x01');
    std::fstream file(database, std::ios::in | std::ios::out | std::ios::binary);
    ASSERT_TRUE(file.seekp(static_cast<std::streamoff>(2 * page_bytes)) << garbage << std::flush);
    EXPECT_EQ(code_of(data.read("crypt")), "damaged");
  }
  EXPECT_TRUE(stored() == expected);
}

TEST_F(Damage, EveryByteOfTheSmallFilesIsChecked) {
  for (const char* name : {"world.header", "world.dungeon", "world.mark"}) {
    for (std::size_t byte = 0; byte < fs::file_size(folder / name); ++byte) {
      test::flip_bit(folder / name, (8 * byte) + (byte % 8));
      EXPECT_EQ(code_of(data.read("crypt")), "damaged") << name << byte;
      EXPECT_EQ(data.find(header.id), "crypt");
      test::flip_bit(folder / name, (8 * byte) + (byte % 8));
    }
  }
}

TEST_F(Damage, ATruncatedDatabaseIsSaidToBeCutShort) {
  for (std::size_t size = 1; size < sound_database.size(); size += (page_bytes / 2) - 1) {
    test::write_over(database, ByteView(sound_database).first(size));
    EXPECT_TRUE(fails_with(data.open("crypt"), "cut short")) << size;
  }
}

TEST_F(Damage, AnEmptyOrMissingDatabaseNeverBecomesANewWorld) {
  fs::resize_file(database, 0);
  const auto before = test::fingerprint(data.root());
  EXPECT_TRUE(fails_with(data.open("crypt"), "empty"));
  EXPECT_TRUE(fails_with(data.open("crypt"), "`undercroft regenerate crypt`, or join a friend"));
  EXPECT_EQ(test::fingerprint(data.root()), before);
  fs::remove(database);
  EXPECT_TRUE(fails_with(data.open("crypt"), "missing"));
  EXPECT_EQ(code_of(data.create("crypt", header, *dungeon)), "exists");
  EXPECT_EQ(data.find(header.id), "crypt");
  EXPECT_EQ(data.worlds()->front().header.value(), header);
}

TEST_F(Damage, ADatabaseThatIsSoundButOneCommitOldIsCaught) {
  previous_database.resize(sound_database.size());
  test::write_over(database, previous_database);
  EXPECT_TRUE(fails_with(data.read("crypt"), "out of date"));
}

TEST_F(Damage, AMarkThatLagsAfterAPowerCutIsNoDamage) {
  use_the_closed_world();
  commit(*data.open("crypt")->store, {fact("gate", "open")});
  test::write_over(folder / "world.mark", mark_after_closing);
  EXPECT_TRUE(stored() == expected);
}

TEST_F(Damage, AnotherWorldsDatabaseIsNeitherOpenedNorMixedIn) {
  WorldHeader other = header;
  other.id = {9};
  ASSERT_TRUE(data.create("other", other, *dungeon)->store->commit(std::vector{fact("a", "b")}));
  test::write_over(database, test::contents_of(data.root() / "worlds/other/data.mdb"));
  EXPECT_EQ(code_of(data.open("crypt")), "damaged");
  EXPECT_EQ(code_of(data.rebuild("crypt", other, *dungeon)), "exists");
  EXPECT_TRUE(data.rebuild("crypt", header, *dungeon)->contents.entries.empty());
}

TEST_F(Damage, AnotherMembersDatabaseIsNotTakenForOurs) {
  // Each copy draws its own commit numbers, which may be above ours or below.
  for (int member = 0; member < 16; ++member) {
    const DataDirectory theirs(scratch.path() / std::to_string(member));
    ASSERT_TRUE(
        theirs.create("crypt", header, *dungeon)->store->commit(std::vector{fact("a", "b")}));
    test::write_over(database, test::contents_of(theirs.root() / "worlds/crypt/data.mdb"));
    EXPECT_EQ(code_of(data.open("crypt")), "damaged");
    EXPECT_FALSE(data.salvage("crypt")->complete);
  }
}

TEST_F(Damage, RebuildingKeepsEveryEntryEvenWithBothMetaPagesGone) {
  std::fill_n(sound_database.begin(), 2 * page_bytes, 0);
  test::write_over(database, sound_database);
  const auto damaged_files = test::fingerprint(folder);
  EXPECT_TRUE(data.salvage("crypt")->complete);

  const OpenWorld world = data.rebuild("crypt", header, *dungeon).value();
  EXPECT_TRUE(state_of(world.contents.entries) == expected);
  EXPECT_EQ(test::fingerprint(folder / "damaged-1"), damaged_files);
  commit(*world.store, {fact("gate", "open")});
  EXPECT_TRUE(stored() == expected);
}

TEST_F(Damage, RebuildingDropsOnlyTheSpoiledEntryAndKeepsEachDamagedCopy) {
  test::corrupt_text(database, "the very last word");
  EXPECT_TRUE(fails_with(data.open("crypt"), "checksum"));
  EXPECT_FALSE(data.salvage("crypt")->complete);
  const auto damaged_files = test::fingerprint(folder);
  ASSERT_TRUE(data.rebuild("crypt", header, *dungeon));
  expected.erase({Table::Facts, "last"});
  EXPECT_TRUE(stored() == expected);

  fs::resize_file(database, 0);
  ASSERT_TRUE(data.rebuild("crypt", header, *dungeon));
  EXPECT_EQ(test::fingerprint(folder / "damaged-1"), damaged_files);
  EXPECT_EQ(fs::file_size(folder / "damaged-2/data.mdb"), 0U);
}

TEST_F(Damage, ANewerFormatIsNeitherOpenedNorRepaired) {
  const Bytes format_three{0x08, 3};
  test::write_over(folder / "world.header", encode_own_record("header", format_three));
  const auto before = test::fingerprint(data.root());
  EXPECT_TRUE(fails_with(data.open("crypt"), "format version 3"));
  EXPECT_EQ(code_of(data.worlds()->front().header), "newer");
  EXPECT_EQ(code_of(data.rebuild("crypt", header, *dungeon)), "newer");
  EXPECT_EQ(test::fingerprint(data.root()), before);
}

}  // namespace
}  // namespace undercroft::storage
