// Real players on disks that fail, in processes that are killed.
#include <gtest/gtest.h>

#include <cmath>
#include <set>
#include <thread>

#include "base/rng.h"
#include "engine/world/dungeon_bytes.h"
#include "storage/data_directory.h"
#include "tests/support/disk.h"
#include "tests/support/drawn_dungeon.h"
#include "tests/support/needs_linux.h"
#include "tests/support/player.h"

namespace undercroft::test {
namespace {

namespace fs = std::filesystem;

using Tags = std::set<std::uint64_t>;

Tags carried_by(Player& player) { return player.status()["me"]["carrying"].get<Tags>(); }

/// Walks to the nearest potion and takes it.
void fetch_a_potion(Player& player) {
  const Json now = player.status();
  const auto distance = [&from = now["me"]["at"]](const Json& item) {
    if (item["kind"] != "potion") return HUGE_VAL;
    return std::hypot(item["at"][0].get<int>() - from[0].get<int>(),
                      item["at"][1].get<int>() - from[1].get<int>());
  };
  const Json potion = *std::ranges::min_element(now["items"], {}, distance);
  // A monster may stand in the way for a while.
  const std::string walk =
      fmt::format("goto {} {}", potion["at"][0].dump(), potion["at"][1].dump());
  ASSERT_TRUE(eventually([&] { return player.ask(walk) == "OK"; })) << player.ask(walk);
  ASSERT_EQ(player.ask("take " + potion["tag"].dump()), "OK");
}

class Durability : public testing::Test {
 protected:
  /// Stores a closet of a world, in which ada has left with three potions in her hands.
  void gather_three_items() {
    const auto closet = drawn_dungeon({{"#####", "#@.*#", "#####"}});
    closet->levels[0].items.assign(3, {ItemKind::Potion, {2, 1}});
    const storage::WorldHeader header{.dungeon = digest_of(*closet)};
    ASSERT_TRUE(storage::DataDirectory(data).create("crypt", header, *closet));
    Player ada(data, host);
    const Json born = ada.status();
    for (const Json& item : born["items"]) {
      ASSERT_EQ(ada.ask("take " + item["tag"].dump()), "OK");
      items.push_back(item["tag"]);
    }
    ASSERT_EQ(items.size(), 3U);
    ASSERT_EQ(ada.quit(), 0);
  }

  // She drops the items one by one, picks them up again, and so on. What she carries then tells how
  // many moves were stored, out of every six.
  [[nodiscard]] std::string move(int number) const {
    return fmt::format("{} {}", number % 6 < 3 ? "drop" : "take", items[number % 3]);
  }
  [[nodiscard]] Tags carried_after(int moves) const {
    const int phase = moves % 6;
    return phase < 3 ? Tags(items.begin() + phase, items.end())
                     : Tags(items.begin(), items.begin() + (phase - 3));
  }

  Scratch scratch;
  std::string data = scratch / "ada";
  fs::path database = fs::path(data) / "worlds/crypt/data.mdb";
  Words host = Words{"host", "crypt"} + on_loopback();
  std::vector<std::uint64_t> items;
};

TEST_F(Durability, TwoHundredKillsLoseNothingAcknowledged) {
  ASSERT_NO_FATAL_FAILURE(gather_three_items());
  using Clock = std::chrono::steady_clock;
  Rng rng(4);
  // A kill falls anywhere within the time that the same thing last took, on any machine.
  const auto wait_part_of = [&rng](Clock::duration whole) {
    std::this_thread::sleep_for(whole * rng.below(1200) / 1000);
  };
  int acknowledged = 0;
  bool one_in_doubt = false;
  for (int kill = 0; kill < 200; ++kill) {
    const Clock::time_point started = Clock::now();
    Player ada(data, host);
    const Clock::duration start_time = Clock::now() - started;
    const Tags carried = carried_by(ada);
    if (one_in_doubt && carried == carried_after(acknowledged + 1)) acknowledged += 1;
    ASSERT_EQ(carried, carried_after(acknowledged)) << "after kill " << kill;

    Clock::duration move_time{};
    for (int moves = rng.between(1, 3); moves > 0; --moves) {
      const Clock::time_point sent = Clock::now();
      ASSERT_EQ(ada.ask(move(acknowledged++)), "OK");
      move_time = Clock::now() - sent;
    }
    ada.send(move(acknowledged));
    wait_part_of(move_time);
    ada.crash();
    one_in_doubt = ("\n" + ada.process->output()).find("\nOK") == std::string::npos;
    if (!one_in_doubt) acknowledged += 1;

    // Some more fall while a world opens, which is when its database is rewritten.
    if (kill % 4 == 0) {
      const auto opening = start(Words{built(), "--data", data} + host + Words{"--stdio"});
      wait_part_of(start_time);
      opening->kill();
    }
  }
  EXPECT_EQ(run_undercroft(data, {"check", "crypt"}).status, 0);
}

TEST_F(Durability, AWriteThatFailsIsNeverAcknowledged) {
  NEEDS_LINUX("prlimit");
  ASSERT_NO_FATAL_FAILURE(gather_three_items());
  {
    Player ada(data, host);
    ASSERT_EQ(ada.ask(move(0)), "OK");
    ASSERT_EQ(run({"prlimit", "--fsize=1", "--pid", std::to_string(ada.process->id())}).status, 0);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "ERR ", ada.ask(move(1)));
    EXPECT_EQ(ada.process->wait(kTimeoutMs), 1);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "Make room on the disk", ada.process->errors());
  }
  Player ada(data, host);
  EXPECT_EQ(carried_by(ada), carried_after(1));
}

TEST_F(Durability, WhatIsAcknowledgedOutlastsASyncToolThatBringsBackAnOlderDatabase) {
  NEEDS_LINUX("a system that lets open files be replaced");
  ASSERT_NO_FATAL_FAILURE(gather_three_items());
  {
    Player ada(data, host);
    fs::copy_file(database, scratch / "synced");
    ASSERT_EQ(ada.ask(move(0)), "OK");
    fs::rename(scratch / "synced", database);
    ASSERT_EQ(ada.ask(move(1)), "OK");
    ada.crash();
  }
  Player ada(data, host);
  EXPECT_EQ(carried_by(ada), carried_after(2));
}

TEST_F(Durability, RegenerateRestoresTheDungeonAndAFriendRestoresTheFacts) {
  Player first(data, host + Words{"--seed", "42", "--peaceful"});
  Player bo(scratch / "bo", Words{"join", first.invite, "--name", "bo"} + on_loopback());
  ASSERT_NO_FATAL_FAILURE(fetch_a_potion(first));
  const Json dungeon = first.status()["dungeon"];
  const Tags carried = carried_by(first);
  ASSERT_TRUE(converge({&first, &bo}));
  ASSERT_EQ(first.quit(), 0);

  for (const bool regenerate : {true, false}) {
    fs::resize_file(database, regenerate ? 0 : 5000);
    const Finished refused = run_undercroft(data, host + Words{"--stdio"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "is damaged", refused.errors);
    if (regenerate) {
      ASSERT_EQ(run_undercroft(data, {"regenerate", "crypt"}).status, 0);
      Player alone(data, host);
      EXPECT_EQ(alone.status()["dungeon"], dungeon);
      EXPECT_EQ(carried_by(alone), Tags{});
      ASSERT_EQ(alone.quit(), 0);
    }

    Player ada(data, Words{"join", bo.invite} + on_loopback());
    EXPECT_TRUE(converge({&ada, &bo}));
    EXPECT_EQ(ada.status()["dungeon"], dungeon);
    EXPECT_EQ(carried_by(ada), carried);
    ASSERT_EQ(ada.quit(), 0);
    EXPECT_EQ(run_undercroft(data, {"check", "crypt"}).status, 0);
  }
  EXPECT_EQ(fs::file_size(database.parent_path() / "damaged-1/data.mdb"), 0U);
  EXPECT_EQ(fs::file_size(database.parent_path() / "damaged-2/data.mdb"), 5000U);
}

}  // namespace
}  // namespace undercroft::test
