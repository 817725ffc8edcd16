// What a player keeps, and is told, when play on other copies of the world is merged.
#include <gmock/gmock.h>

#include "tests/replica/wired.h"

namespace undercroft::test {
namespace {

using namespace action;
using testing::Contains;
using testing::HasSubstr;

/// Player 0 takes the sword on one evening. On the next, player 1 takes it, and moves it more
/// often.
class TwoEvenings : public testing::Test {
 protected:
  void SetUp() override {
    table_.quit(1);
    ASSERT_EQ(table_.play(0, Take{kSword}), "ok");
    table_.quit(0);
    table_.resume(1);
    ASSERT_EQ(table_.play(1, Take{kSword}), "ok");
    ASSERT_EQ(table_.play(1, Drop{kSword}), "ok");
  }
  Table table_{2};
};

TEST_F(TwoEvenings, TheLoserWhoStartsUpIsToldWhoHasIt) {
  ASSERT_EQ(table_.play(1, Take{kSword}), "ok");
  table_.resume(0);
  EXPECT_TRUE(table_.was_told(0, "The sword is no longer yours"));
  EXPECT_TRUE(table_.was_told(0, "player 1 has it now"));
  EXPECT_FALSE(table_.was_told(1, "no longer yours"));
}

TEST_F(TwoEvenings, TheLoserIsToldWhereItLies) {
  table_.resume(0);
  EXPECT_TRUE(table_.was_told(0, "It lies on level 0, at 1 1."));
}

void store(SavedWorld& world, Replica& replica) {
  const Changes changes = replica.poll_commit().value();
  for (const Fact& fact : changes.facts) world.facts.push_back(encode_fact(fact));
  if (changes.untold_losses) world.untold_losses = *changes.untold_losses;
  replica.handle_committed();
}

TEST(Losses, OneInARunWithNoBodyIsToldInTheNextWithOneAndThenNoMore) {
  SavedWorld world = Wired::saved({fact::Whereabouts{kPotion, false, 1, {}, Wired::id_of(0)}});
  Wired headless;
  headless.busy_disks.insert(0);
  headless.add(Entrance{.headless = true}, world);
  headless.add(std::nullopt, Wired::saved({fact::Whereabouts{kPotion, true, 2}}));
  headless.link(0, 1);
  headless.run_for(2000);
  store(world, headless[0]);

  for (const std::size_t notes : {1U, 0U}) {
    Wired playing;
    playing.busy_disks.insert(0);
    playing.add(Entrance{.name = fmt::format("run {}", notes)}, world);
    playing.run_for(500);
    EXPECT_THAT(playing.notes(0), Contains(HasSubstr("It has been used up")).Times(notes));
    store(world, playing[0]);
  }
}

TEST(Losses, OfFullHealthOrANameOrAnAvatarAreEachTold) {
  const PlayerId id = Wired::id_of(0);
  for (const Fact& theirs :
       std::vector<Fact>{fact::Vitals{tags::player(id), 1, 3}, fact::Profile{id, 2, "b"},
                         fact::Profile{id, 2, "a", Digest{1}}}) {
    Wired wired;
    wired.add(std::nullopt, Wired::saved({fact::Profile{id, 1, "a"}}));
    wired.add(std::nullopt, Wired::saved({theirs}));
    wired.link(0, 1);
    wired.run_for(1000);
    wired[0].enter({});
    wired.tick();
    EXPECT_THAT(wired.notes(0), Contains(HasSubstr("another copy of this world")));
  }
}

/// Player 0 has a backup, and then plays on: far off, nearly dead, under another name and avatar.
class RestoredBackup : public testing::Test {
 protected:
  void SetUp() override {
    table_.machine(0).disk.back_up();
    table_.quit(0);
    table_.resume(0);
    ASSERT_EQ(table_.play(0, Goto{{4, 2}}), "ok");
    table_.write(0, fact::Vitals{tags::player(table_.id_of(0)), 50, 1});
    table_.machine(0).turn([](PeerCore& core) {
      core.set_name("old");
      core.set_avatar(std::make_shared<Avatar>());
    });
    ASSERT_TRUE(table_.settle());
    table_.quit(0);
    table_.machine(0).disk.roll_back();
  }
  Table table_{2};
};

TEST_F(RestoredBackup, TheHealthPlaceNameAndAvatarBeingPlayedWithStandForEveryone) {
  ASSERT_EQ(table_.play(1, Take{kSword}), "ok");
  table_.part(0, 1);
  table_.resume(0);
  const PlayerView before = table_.view(0).me;
  table_.network().mend_all();
  ASSERT_TRUE(table_.settle());
  EXPECT_EQ(table_.holder(0, kSword), table_.id_of(1));
  const PlayerView mine = table_.view(0).me;
  table_.machine(0).crash();
  table_.run_for(5000);
  for (const PlayerView& after : {mine, table_.sees(1, 0)}) {
    EXPECT_EQ(after.health, before.health);
    EXPECT_EQ(after.stance.place, before.stance.place);
    EXPECT_EQ(after.name, "player 0");
    EXPECT_FALSE(after.avatar);
  }
}

TEST_F(RestoredBackup, APlayerWhoMeetsFriendsBeforeEnteringGoesOnFromTheirCopyAndIsTold) {
  table_.resume(0);
  EXPECT_EQ(table_.view(0).me.health, 1);
  EXPECT_TRUE(table_.was_told(0, "another copy of this world"));
}

TEST(OtherCopies, TheirRevivalsDoNotRaiseThePlayer) {
  const Tag me = tags::player(Wired::id_of(0));
  Wired wired;
  wired.add(Entrance{.name = "a"},
            Wired::saved({fact::Profile{Wired::id_of(0), 1, "a"}, fact::Vitals{me, 1, 0, 1}}));
  wired.add(std::nullopt, Wired::saved({fact::Vitals{me, 9, 10, 3}, fact::Revival{me, 3}}));
  wired.link(0, 1);
  wired.run_for(2000);
  EXPECT_EQ(wired[0].world().vitals(me).health, 0);
  EXPECT_EQ(wired[1].world().vitals(me).health, 0);
}

TEST(OtherCopies, APlayerGoesToALaterPlaceInTheRunTheyResumedOnlyIfTheyHaveDoneNothing) {
  const Tag me = tags::player(Wired::id_of(0));
  constexpr std::uint64_t kFirstTerm = std::uint64_t{1} << 32;
  for (const bool acts : {false, true}) {
    Wired wired;
    wired.add(Entrance{.name = "a"}, Wired::saved({fact::Statue{me, kFirstTerm, {{{1, 1}, 0}}}}));
    wired.add(std::nullopt, Wired::saved({fact::Statue{me, kFirstTerm + 9, {{{4, 2}, 0}}}}));
    if (acts) wired[0].act({}, Take{kSword});
    wired.link(0, 1);
    wired.run_for(4000);
    EXPECT_EQ(wired[1].world().statue(me).place.cell.x, acts ? 1 : 4);
    EXPECT_EQ(wired[0].snapshot().me.stance.place.cell.x, acts ? 1 : 4);
  }
}

TEST(OtherCopies, TwoThatRunAtOnceStopWritingOverEachOther) {
  const PlayerId id = Wired::id_of(0);
  const Tag me = tags::player(id);
  // Each copy has a friend, and only the friends exchange facts.
  std::array<Wired, 2> sides;
  for (const int side : {0, 1}) {
    sides[side].add(Entrance{.name = fmt::format("copy {}", side)},
                    Wired::saved({fact::Profile{id, 1, "a"}, fact::Vitals{me, 1, 5 + side},
                                  fact::Statue{me, 1, {{{2 + side, 2}, 0}}}}));
    sides[side].add(std::nullopt);
    sides[side].link(0, 1);
    sides[side][0].act({}, Say{"hello"});
  }
  const auto exchange = [&](int rounds) {
    for (int round = 0; round < 2 * rounds; ++round) {
      Wired& from = sides[round % 2];
      from.run_for(4000);
      from[1].world().facts().scan(ShardSet().set(), {}, [&](const FactKey&, const auto& entry) {
        sides[1 - (round % 2)][1].write(entry.fact);
        return true;
      });
    }
    return sides[0][0].world().facts().digest();
  };
  const Digest settled = exchange(100);
  EXPECT_EQ(exchange(3), settled);
  EXPECT_EQ(sides[1][0].world().facts().digest(), settled);
  std::vector<std::string> notes = sides[0].notes(0);
  std::ranges::copy(sides[1].notes(0), std::back_inserter(notes));
  EXPECT_THAT(notes, Contains(HasSubstr("on another machine at the same time")));
}

TEST(OtherCopies, TheSameMonsterBroughtOnADeeperLevelStaysDead) {
  const Tag ogre = tags::summoned(0, 0);
  Wired wired;
  wired.add(std::nullopt,
            Wired::saved({fact::Summoned{ogre, MonsterKind::Ogre, {{2, 2}, 0}},
                          fact::Wound{ogre, {}, full_health(*Ruleset(), MonsterKind::Ogre, 0)},
                          fact::Rest{ogre, true, 0, {2, 2}}}));
  wired.add(std::nullopt, Wired::saved({fact::Summoned{ogre, MonsterKind::Ogre, {{2, 2}, 1}}}));
  wired.link(0, 1);
  wired.run_for(1000);
  for (const int peer : {0, 1}) EXPECT_EQ(wired[peer].world().monster(ogre), nullptr);
}

TEST(StoredAvatars, OneThatNobodyWearsIsNamedInTheCommitThatEndsItsUse) {
  Replica replica = Replica::open(Wired::saved(), {1}, 1, 0).value();
  const auto wear = [&](std::uint8_t red) {
    auto avatar = std::make_shared<Avatar>();
    avatar->palette[1] = {red, 0, 0, 255};
    replica.set_avatar(avatar);
  };
  const auto commit = [&] {
    Changes changes = replica.poll_commit().value();
    replica.handle_committed();
    return changes;
  };
  replica.enter({.name = "a"});
  wear(1);
  const Digest first = commit().avatars.begin()->first;
  wear(2);
  wear(3);
  const Changes second = commit();
  EXPECT_EQ(second.avatars.size(), 1U);
  EXPECT_EQ(second.unused_avatars, std::vector{first});
  wear(1);
  EXPECT_TRUE(commit().avatars.contains(first));
}

}  // namespace
}  // namespace undercroft::test
