#include "generator/generator.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <fstream>
#include <set>

#include "engine/ruleset/built_in.h"
#include "engine/world/dungeon_bytes.h"
#include "generator/checker.h"
#include "generator/seed.h"
#include "generator/set_pieces.h"
#include "tests/support/paths.h"
#include "tests/support/rulesets.h"
#include "tools/survey/searches.h"
#include "tools/survey/survey.h"

namespace undercroft {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Generator, GivesThePinnedDigests) {
  // If this fails, the seeds of stored worlds grow other dungeons: raise kGeneratorVersion.
  std::ifstream pinned(test::source_directory() / "tests/generator/pinned_digests.txt");
  int checked = 0;
  std::uint64_t seed = 0;
  for (std::string digest; pinned >> seed >> digest; ++checked) {
    EXPECT_EQ(to_hex(digest_of(generate_dungeon(seed, Ruleset::of_first_release()))), digest)
        << "seed " << seed;
  }
  EXPECT_EQ(checked, 5);
  const Ruleset own = test::rules_from(std::string(ruleset::first_release_toml()) + R"(
      [monsters.mole]
      like = "rat"
      themes = ["mines", "keep"]
      frequency = 3
      [items.pearl]
      like = "gem"
      depths = [2, 9])");
  EXPECT_EQ(to_hex(digest_of(generate_dungeon(42, own))),
            "7283d7bc7b819e83995a78430aeefd334ca618652130439891baf013af02bf86");
}

TEST(Generator, KeepsEveryPromiseOverThreeHundredSeeds) {
  survey::Survey survey;
  for (std::uint64_t seed = 0; seed < 300; ++seed) survey.add(seed, generate_dungeon(seed));
  EXPECT_THAT(survey.broken_promises(), IsEmpty());
  EXPECT_EQ(survey["Locks"].percentile(100), 3);
}

RC_GTEST_PROP(Generator, AnySeedGivesAPlayableDungeonOfItsOwn, (std::uint64_t seed)) {
  const Dungeon dungeon = generate_dungeon(seed);
  RC_ASSERT(find_flaws(dungeon).empty());
  RC_ASSERT(digest_of(dungeon) != digest_of(generate_dungeon(seed ^ (std::uint64_t{1} << 63))));
}

TEST(Generator, UsesEveryKindOfThing) {
  std::set<std::string_view> used;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    for (const Level& level : generate_dungeon(seed).levels) {
      used.insert(name_of(level.theme));
      for (const CellKind kind : level.cells) used.insert(traits(kind).name);
      for (const auto& fixture : level.fixtures) used.insert(name_of(fixture.kind));
      for (const auto& monster : level.monsters) used.insert(Ruleset()->of(monster.kind).name);
      for (const auto& item : level.items) used.insert(Ruleset()->of(item.kind).name);
    }
  }
  // "chasm" is both a theme and a cell.
  EXPECT_EQ(used.size(), kThemeNames.size() + kCellKinds.size() + kFixtureKinds.size() +
                             Ruleset()->monsters.size() + Ruleset()->items.size() - 1);
}

TEST(Generator, TheFirstLevelIsGentleAndTheLastIsGuarded) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    SCOPED_TRACE(seed);
    const Dungeon dungeon = generate_dungeon(seed);
    const Level& first = dungeon.levels.front();
    EXPECT_THAT(first.locks, IsEmpty());
    EXPECT_THAT(first.cells, Contains(CellKind::Door));
    EXPECT_GE(first.monsters.size(), 10U);
    for (const MonsterSpawn& monster : first.monsters) EXPECT_LE(monster.kind, MonsterKind::Beetle);
    for (const ItemKind kind : {ItemKind::Potion, ItemKind::Gold}) {
      EXPECT_TRUE(std::ranges::any_of(first.items, [&](const ItemSpawn& item) {
        return item.kind == kind && distance(item.cell, first.start) <= 3;
      }));
    }

    const Level& last = dungeon.levels.back();
    EXPECT_EQ(last.theme, Theme::Sanctum);
    EXPECT_GE(last.monsters.size(), 19U);
    ASSERT_EQ(std::ranges::count(last.monsters, MonsterKind::Guardian, &MonsterSpawn::kind), 1);
    const auto guardian =
        std::ranges::find(last.monsters, MonsterKind::Guardian, &MonsterSpawn::kind);
    EXPECT_EQ(distance(guardian->cell, last.exit), 1);
  }
}

TEST(Generator, SomeHallsAreThreeLevelsHigh) {
  const Dungeon dungeon = generate_dungeon(42);
  int deep_cells = 0;
  for (int level = 0; level + 1 < kLevels; ++level) {
    for (int i = 0; i < kCells; ++i) {
      const bool upper = traits(dungeon.levels[level].cells[i]).fall;
      deep_cells += upper && traits(dungeon.levels[level + 1].cells[i]).fall ? 1 : 0;
    }
  }
  EXPECT_GT(deep_cells, 0);
}

TEST(SetPieces, AreRectanglesWhoseFallsAndLaddersMeetTheStoreyBelow) {
  for (const generator::SetPiece& piece : generator::set_pieces()) {
    SCOPED_TRACE(piece.name);
    for (const std::string_view row : piece.rows) {
      ASSERT_EQ(std::ssize(row), (piece.storeys * (piece.width() + 1)) - 1);
    }
    for (int i = 0; i < piece.storeys * piece.height() * piece.width(); ++i) {
      const Cell cell{i % piece.width(), i / piece.width() % piece.height()};
      const int storey = i / piece.width() / piece.height();
      const char mark = piece.at(storey, cell);
      const char under = storey + 1 < piece.storeys ? piece.at(storey + 1, cell) : '#';
      EXPECT_EQ(mark == 'h', under == 'H');
      EXPECT_FALSE((mark == 'O' || mark == ':') &&
                   std::string_view("#I~%+ ").find(under) != std::string_view::npos);
    }
  }
}

TEST(Shapes, FloodsAndLoopsAgreeWithAPlainSearch) {
  using namespace generator;
  Rng rng(1);
  for (int round = 0; round < 200; ++round) {
    Bitboard ground = noise(rng, 1);
    ground |= noise(rng, 2);
    const Cell from = pick(rng, ground).value();
    const Cell to = pick(rng, ground).value();
    const survey::Search plain = survey::search(ground, from);
    ASSERT_EQ(flood(from, ground), plain.reached);
    ASSERT_EQ(flood_diagonally(Bitboard::of(from), ground),
              survey::search(ground, from, survey::Moves::Eight).reached);
    ASSERT_EQ(steps_between(from, to, ground).value_or(0), plain.steps[index_of(to)]);
    ground &= kInterior;
    ASSERT_LE(count_loops(ground), survey::count_islands(ground, survey::Moves::Four));
    ASSERT_LE(count_loops(ground), survey::count_islands(ground, survey::Moves::Eight));
  }
}

TEST(Survey, NoticesBrokenPromises) {
  Dungeon dungeon = generate_dungeon(42);
  Level& opened = dungeon.levels.back();
  generator::kInterior.for_each([&opened](Cell cell) {
    if (!traits(opened.at(cell)).walk) opened.set(cell, CellKind::Floor);
  });
  dungeon.levels[0].monsters.front().cell = dungeon.levels[0].start;
  survey::Survey survey;
  survey.add(42, dungeon);
  for (const char* promise : {"level 31: it has fewer than two loops", "a way round a lock",
                              "level 0: the start is not safe"}) {
    EXPECT_THAT(survey.broken_promises(), Contains(HasSubstr(promise)));
  }
}

TEST(Seed, DecimalNumbersStandForThemselves) {
  EXPECT_EQ(parse_seed(" 042 "), 42U);
  EXPECT_EQ(parse_seed("9223372036854775809"), 9223372036854775809U);
  EXPECT_EQ(parse_seed("18446744073709551615"), UINT64_MAX);
}

TEST(Seed, OtherTextIsHashedWhateverItsCaseAndOuterSpaces) {
  EXPECT_EQ(parse_seed("  Crème Brûlée\r\n"), parse_seed("CRÈME BRÛLÉE"));
  // The first eight bytes of BLAKE2b-256 of the text, as a little-endian number.
  EXPECT_EQ(parse_seed("Crypt"), 4448552831593755355U);
  const std::set<std::uint64_t> seeds{0,
                                      UINT64_MAX,
                                      parse_seed("18446744073709551616"),
                                      parse_seed("-1"),
                                      parse_seed("a b"),
                                      parse_seed("ab")};
  EXPECT_EQ(seeds.size(), 6U);
}

}  // namespace
}  // namespace undercroft
