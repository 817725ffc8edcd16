// The commands that look after stored worlds, run on worlds that the tests store directly.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "engine/world/dungeon_bytes.h"
#include "generator/generator.h"
#include "storage/data_directory.h"
#include "storage/worlds/record.h"
#include "tests/support/disk.h"
#include "tests/support/drawn_dungeon.h"
#include "tests/support/needs_linux.h"
#include "tests/support/program.h"

namespace undercroft::test {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kSeed = 18446744073709551615U;
constexpr std::string_view kDungeonStart = "dungeon\x28\xB5\x2F\xFD";

/// Words to put before a command so that file permissions bind it even when tests run as root.
Words without_privileges() {
  if (os::kIsWindows || run({"id", "-u"}).output != "0\n") return {};
  return {"setpriv", "--bounding-set=-all", "--inh-caps=-all"};
}

class WorldCommands : public testing::Test {
 protected:
  void store(const std::string& name, const Dungeon& dungeon, std::optional<std::uint64_t> seed,
             std::uint32_t generator) const {
    const storage::WorldHeader header{
        .seed = seed, .generator = generator, .dungeon = digest_of(dungeon), .key = "secret-key"};
    ASSERT_TRUE(directory.create(name, header, dungeon).value().store->commit(progress));
  }
  void store_grown(const std::string& name = "crypt") const {
    store(name, generate_dungeon(kSeed), kSeed, kGeneratorVersion);
  }
  void store_drawn(std::optional<std::uint64_t> seed) const {
    store("crypt", *drawn_dungeon({{"####", "#@*#", "####"}}), seed, kGeneratorVersion + 1);
  }

  /// Whether the command ends with that status, and says those words on the stream for it.
  [[nodiscard]] testing::AssertionResult says(const Words& command, int status,
                                              std::string_view words,
                                              const std::string& input = "") const {
    const Finished run =
        test::run(without_privileges() + Words{built(), "--data", data} + command, input);
    if (run.status == status &&
        (status == 0 ? run.output : run.errors).find(words) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << run.status << ": " << run.output << run.errors;
  }

  Scratch scratch;
  std::string data = scratch / "data";
  storage::DataDirectory directory{data};
  fs::path folder = directory.root() / "worlds/crypt";
  std::vector<storage::Entry> progress{{storage::Table::Facts, {1}, to_bytes(as_bytes("a deed"))}};
};

TEST_F(WorldCommands, WithNoWorldsTheySaySoAndCreateNothing) {
  EXPECT_TRUE(says({"worlds", "--json"}, 0, "[]"));
  for (const char* command : {"check", "regenerate", "forget"}) {
    EXPECT_TRUE(says({command, "crypt"}, 1, "no world named \"crypt\"", "y\n"));
    EXPECT_TRUE(says({command}, 2, "WORLD"));
  }
  EXPECT_TRUE(fs::is_empty(scratch.path()));
}

TEST_F(WorldCommands, WorldsGivesWholeSeedsAndDamageButNeverAKey) {
  const Dungeon grown = generate_dungeon(kSeed);
  ASSERT_TRUE(directory.create(
      "Bo's \"crypt\"", {.seed = kSeed, .dungeon = digest_of(grown), .key = "secret-key"}, grown));
  store_drawn(std::nullopt);
  fs::resize_file(folder / "data.mdb", 0);
  EXPECT_TRUE(says({"worlds"}, 0, "Bo's \"crypt\"  seed 18446744073709551615; level 0"));
  EXPECT_TRUE(says({"worlds"}, 0, "imported; the world \"crypt\" is damaged"));

  const std::string output = run_undercroft(data, {"worlds", "--json"}).output;
  EXPECT_EQ(output.find("secret-key"), std::string::npos);
  std::map<std::string, nlohmann::json> worlds;
  for (const auto& world : nlohmann::json::parse(output)) worlds[world["name"]] = world;
  EXPECT_EQ(worlds["Bo's \"crypt\""]["seed"], "18446744073709551615");
  EXPECT_EQ(worlds["Bo's \"crypt\""]["state"], "sound");
  EXPECT_EQ(worlds["crypt"]["state"], "damaged");
}

TEST_F(WorldCommands, ForgetDeletesOnlyAfterAYes) {
  store_grown();
  for (const char* answer : {"", "\n", "no\n", "yesterday\n"}) {
    EXPECT_TRUE(says({"forget", "crypt"}, 1, "--yes", answer));
  }
  EXPECT_TRUE(says({"forget", "Crypt"}, 0, "Deleted", " Yes\r\n"));
  store_grown();
  EXPECT_TRUE(says({"forget", "crypt", "--yes"}, 0, "Deleted"));
  EXPECT_TRUE(fs::is_empty(folder.parent_path()));
}

TEST_F(WorldCommands, AWorldInPlayCanBeCheckedButNotForgotten) {
  store_grown();
  const auto playing = directory.open("crypt");
  EXPECT_TRUE(says({"check", "crypt"}, 0, "sound"));
  EXPECT_TRUE(says({"forget", "crypt", "--yes"}, 1, "already open"));
}

TEST_F(WorldCommands, RegenerateLeavesASoundWorldAlone) {
  store_grown();
  const auto before = fingerprint(data);
  EXPECT_TRUE(says({"regenerate", "crypt"}, 0, "the very dungeon"));
  EXPECT_EQ(fingerprint(data), before);
}

TEST_F(WorldCommands, RegenerateGrowsADamagedDungeonAgainAndKeepsProgress) {
  store_grown();
  corrupt_text(folder / "data.mdb", kDungeonStart);
  EXPECT_TRUE(says({"check", "crypt"}, 1, "undercroft regenerate crypt"));
  EXPECT_TRUE(says({"regenerate", "crypt"}, 0, "All progress was kept"));
  EXPECT_TRUE(says({"check", "crypt"}, 0, "sound"));
  EXPECT_EQ(directory.read("crypt")->entries, progress);
  EXPECT_TRUE(*directory.read("crypt")->dungeon == generate_dungeon(kSeed));
}

TEST_F(WorldCommands, RegenerateSaysWhenProgressIsLost) {
  store_grown();
  fs::resize_file(folder / "data.mdb", 0);
  EXPECT_TRUE(says({"regenerate", "crypt"}, 0, "Join a friend"));
  EXPECT_EQ(directory.read("crypt")->header.key, "secret-key");

  for (const char* file : {"data.mdb", "world.header"}) fs::resize_file(folder / file, 0);
  EXPECT_TRUE(says({"regenerate", "crypt"}, 1, "both copies of its header"));
}

TEST_F(WorldCommands, RegenerateNeverSwapsInADungeonThatDiffers) {
  for (const auto& [seed, reason] :
       {std::pair{std::optional<std::uint64_t>(), "imported"}, {kSeed, "generator version"}}) {
    store_drawn(seed);
    EXPECT_TRUE(says({"regenerate", "crypt"}, 0, reason));
    corrupt_text(folder / "data.mdb", "a deed");
    EXPECT_TRUE(says({"regenerate", "crypt"}, 0, "around its stored dungeon"));
    fs::resize_file(folder / "data.mdb", 0);
    EXPECT_TRUE(says({"regenerate", "crypt"}, 0, "around its stored dungeon"));
    for (const char* file : {"data.mdb", "world.dungeon"})
      corrupt_text(folder / file, kDungeonStart);
    const auto before = fingerprint(data);
    EXPECT_TRUE(says({"regenerate", "crypt"}, 1, reason));
    EXPECT_EQ(fingerprint(data), before);
    ASSERT_TRUE(directory.forget("crypt"));
  }
}

TEST_F(WorldCommands, AReadOnlyWorldCanBeCheckedButNotPlayedOrForgotten) {
  NEEDS_LINUX("permissions");
  store_grown();
  ASSERT_TRUE(directory.store_identity({1}));
  const auto before = fingerprint(data);
  fs::permissions(folder, fs::perms(0500));
  EXPECT_TRUE(says({"check", "crypt"}, 0, "sound"));
  EXPECT_TRUE(says({"forget", "crypt", "--yes"}, 1, "read-only"));
  EXPECT_TRUE(
      says({"host", "crypt", "--stdio", "--bind", "127.0.0.1", "--port", "0"}, 1, "read-only"));
  fs::permissions(folder, fs::perms::none);
  EXPECT_TRUE(says({"regenerate", "crypt"}, 1, "Permission denied"));
  fs::permissions(folder, fs::perms::owner_all);
  EXPECT_EQ(fingerprint(data), before);
}

TEST_F(WorldCommands, NoWorldIsMadeInAReadOnlyDataDirectory) {
  NEEDS_LINUX("permissions");
  fs::create_directory(data);
  fs::permissions(data, fs::perms(0500));
  EXPECT_TRUE(says({"host", "--stdio", "--bind", "127.0.0.1", "--port", "0"}, 1, "read-only"));
  EXPECT_TRUE(fs::is_empty(data));
}

TEST_F(WorldCommands, AnyLettersWorkInPathsAndNames) {
  const fs::path elsewhere = scratch.path() / u8"Łukasz's 游戏 🐉";
  const std::string map = (elsewhere / u8"карта.tmx").string();
  for (const std::string name : {"CON", "a:b", R"(say "hi" \)", "地下室 🐉"}) {
    const Words host{"host", name, "--seed", "42", "--bind", "127.0.0.1", "--port", "0", "--stdio"};
    ASSERT_EQ(run_undercroft(elsewhere.string(), host, "quit\n").status, 0) << name;
    EXPECT_EQ(storage::DataDirectory(elsewhere).worlds()->front().name, name);
    EXPECT_EQ(run_undercroft(elsewhere.string(), {"export", name, "-o", map}).status, 0);
    EXPECT_TRUE(fs::exists(elsewhere / u8"карта.tmx"));
    EXPECT_TRUE(says({"import", map, name}, 0, name));
    EXPECT_TRUE(says({"worlds"}, 0, name));
  }
}

TEST_F(WorldCommands, ANewerWorldAsksForAnUpdate) {
  store_grown();
  const Bytes format_three{0x08, 3};
  write_over(folder / "world.header", storage::encode_own_record("header", format_three));
  const auto before = fingerprint(data);
  EXPECT_TRUE(says({"check", "crypt"}, 1, "Update Undercroft"));
  EXPECT_TRUE(says({"regenerate", "crypt"}, 1, "Update Undercroft"));
  EXPECT_EQ(fingerprint(data), before);
}

}  // namespace
}  // namespace undercroft::test
