// A world plays by its own ruleset, and its peers get it and agree on it.
#include <gmock/gmock.h>

#include "base/compress.h"
#include "engine/world/dungeon_bytes.h"
#include "generator/generator.h"
#include "proto/replica.pb.h"
#include "replica/facts/fact_bytes.h"
#include "replica/peer/joiner.h"
#include "tests/replica/table.h"
#include "tests/support/rulesets.h"

namespace undercroft::test {
namespace {

std::shared_ptr<Dungeon> two_levels_with(std::string_view toml) {
  auto dungeon = two_levels();
  dungeon->rules = rules_from(toml);
  return dungeon;
}

SavedWorld saved_with(const std::shared_ptr<const Dungeon>& dungeon, std::uint64_t claimed_seed) {
  return {
      {.seed = claimed_seed, .dungeon = digest_of(*dungeon), .rules = digest_of(dungeon->rules)},
      dungeon};
}

/// A joiner beside a real replica, with their messages carried by hand.
struct JoinerAndMember {
  explicit JoinerAndMember(const SavedWorld& world)
      : member(Replica::open(world, {1}, 1, 0).value()) {
    member.handle_linked({2});
    carry();
    joiner.obtain_dungeon();
  }

  void carry() {
    for (const Outgoing& out : joiner.poll_outgoing()) {
      EXPECT_TRUE(member.handle_message({2}, out.channel, out.bytes));
    }
    for (const Outgoing& out : member.poll_outgoing()) {
      EXPECT_TRUE(joiner.handle(net::Received{{1}, out.channel, out.bytes}));
    }
  }

  Replica member;
  std::vector<std::string> progress;
  Joiner joiner{progress};
};

int fetches_to_join(const Ruleset& rules, std::uint64_t claimed_seed) {
  const auto dungeon = std::make_shared<Dungeon>(generate_dungeon(1, rules));
  JoinerAndMember pair(saved_with(dungeon, claimed_seed));
  int fetches = 0;
  for (; !pair.joiner.dungeon() && fetches < 9; ++fetches) pair.carry();
  EXPECT_TRUE(pair.joiner.dungeon() && *pair.joiner.dungeon() == *dungeon);
  return fetches;
}

TEST(Joining, FetchesOnlyRulesThatAreNotBuiltInAndADungeonThatTheSeedDoesNotGrow) {
  EXPECT_EQ(fetches_to_join(Ruleset(), 1), 0);
  EXPECT_EQ(fetches_to_join(Ruleset::of_first_release(), 1), 0);
  EXPECT_EQ(fetches_to_join(Ruleset(), 2), 1);
  EXPECT_EQ(fetches_to_join(random_rules(1), 1), 1);
  EXPECT_EQ(fetches_to_join(random_rules(1), 2), 2);
}

TEST(Joining, RefusesRulesThatAreNotThoseAnnouncedOrNotValid) {
  const auto refusal = [](ByteView announced, ByteView sent) {
    SavedWorld world = saved_with(two_levels(), 1);
    world.info.rules = digest_of(announced);
    JoinerAndMember pair(world);
    wire::Message message;
    message.mutable_blob()->set_digest(std::string(as_text(world.info.rules)));
    message.mutable_blob()->set_content(std::string(as_text(compress(sent))));
    const Result<void> handled = pair.joiner.handle(
        net::Received{{1}, Channel::Bulk, to_bytes(as_bytes(message.SerializeAsString()))});
    return handled ? "accepted" : handled.error().message;
  };
  const Bytes valid = random_rules(1).bytes();
  const ByteView cut = ByteView(valid).first(valid.size() / 2);
  EXPECT_EQ(refusal(valid, valid), "accepted");
  EXPECT_THAT(refusal(valid, random_rules(2).bytes()), testing::HasSubstr("not the one"));
  EXPECT_THAT(refusal(cut, cut), testing::HasSubstr("newer version"));
}

TEST(OwnRules, PeersLinkOnlyIfTheirsAreEqual) {
  const auto accepts_hello = [](std::string_view toml) {
    Replica ada = Replica::open(saved_with(two_levels(), 1), {1}, 1, 0).value();
    Replica bo = Replica::open(saved_with(two_levels_with(toml), 1), {2}, 2, 0).value();
    ada.handle_linked({2});
    bo.handle_linked({1});
    const Outgoing hello = ada.poll_outgoing().at(0);
    return bo.handle_message({1}, hello.channel, hello.bytes);
  };
  EXPECT_TRUE(accepts_hello(""));
  EXPECT_FALSE(accepts_hello("monsters.guardian.health = 141"));
}

TEST(OwnRules, AKindThatTheWorldLacksIsNeitherSpawnedNorBelieved) {
  const auto unknown = static_cast<MonsterKind>(Ruleset()->monsters.size());
  EXPECT_EQ(Table(1).play(0, action::Spawn{unknown}), "usage");

  SavedWorld world = saved_with(two_levels(), 1);
  world.facts = {encode_fact(fact::Summoned{tags::summoned(1, 0), unknown, {{2, 2}, 0}})};
  EXPECT_TRUE(Replica::open(world, {1}, 1, 0)->world().monsters(0).empty());
}

TEST(OwnRules, AFriendMeetsTheNewMonsterAndTheBestBladeIsNotTheNewest) {
  auto dungeon = two_levels_with(R"(
      difficulty = "hard"
      difficulties.hard.monster_health_percent = 200
      monsters.troll = {like = "ogre", health = 10, loot = "dagger", loot_percent = 100, roam_ms = 2000}
      items.dagger = {like = "sword", damage = 4})");
  dungeon->levels[0].items = {{ItemKind::Runeblade, {2, 1}}};
  Table table(2, dungeon);
  ASSERT_EQ(table.play(1, action::Take{tags::born_item(0, 0)}), "ok");
  const MonsterKind kind = dungeon->rules->monster_named("troll").value();
  const Tag troll = table.answer_to(0, table.act(0, action::Spawn{kind})).value();
  ASSERT_TRUE(table.settle());
  EXPECT_EQ(table.view(1).monsters.at(0).full_health, 20);

  while (table.play(1, action::Attack{troll}) == "ok") {
  }
  const ItemView* loot = table.world(1).item(tags::loot(troll));
  ASSERT_NE(loot, nullptr);
  EXPECT_EQ(table.world(1).rules().of(loot->kind).name, "dagger");
  ASSERT_EQ(table.play(1, action::Goto{loot->place.cell}), "ok");
  ASSERT_EQ(table.play(1, action::Take{tags::loot(troll)}), "ok");
  EXPECT_EQ(table.view(1).me.gear.blade, ItemKind::Runeblade);
}

TEST(OwnRules, AShotIsShownAsFarAsItReaches) {
  Table table(2, two_levels_with("player.sling_range = 14"));
  ASSERT_EQ(table.play(0, action::Goto{{8, 2}}), "ok");
  ASSERT_EQ(table.play(1, action::Goto{{8, 1}}), "ok");
  table.machine(0).turn([](PeerCore& core) { core.steer({.head = 64, .weapon = 64}); });
  ASSERT_EQ(table.play(0, action::Swing{Reach::Ranged}), "ok");
  table.run_for(500);
  for (const int peer : {0, 1}) {
    EXPECT_TRUE(table.heard<event::Cue>(peer, [](const event::Cue& cue) {
      return cue.kind == event::CueKind::Shot && cue.to.cell == Cell{22, 2};
    })) << peer;
  }
}

TEST(OwnRules, APlayerWithOnePointOfHealthWakesWithIt) {
  Table table(1, two_levels_with("player = {health = 1, wake_ms = 1000, wake_health_percent = 1}"));
  table.write(0, fact::Vitals{tags::player(table.id_of(0)), 9, 0, 1});
  table.run_for(1500);
  EXPECT_EQ(table.view(0).me.health, 1);
}

TEST(OwnRules, PeersPlayAndAgreeUnderRulesAtTheirLimits) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const Ruleset rules = random_rules(seed);
    Table table(2, std::make_shared<Dungeon>(generate_dungeon(seed, rules)), false, seed);
    Rng rng(seed);
    for (const MonsterKind kind : rules->monster_kinds()) {
      const int peer = rng.below(2);
      const Result<Tag> monster = table.answer_to(peer, table.act(peer, action::Spawn{kind}));
      table.act(1 - peer, monster ? Action(action::Attack{*monster}) : action::Wake{});
      table.act(peer, action::Step{turned(Direction::North, rng.below(8))});
      for (const ItemView& item : table.view(peer).items) {
        if (item.holder) table.act(peer, action::Use{item.tag});
        if (!item.holder && rng.percent(50)) table.act(peer, action::Take{item.tag});
      }
      table.run_for(700);
    }
    EXPECT_GT(table.world(0).summoned_count(), 0) << seed;
    EXPECT_TRUE(table.settle()) << seed;
    for (const int peer : {0, 1}) EXPECT_EQ(table.machine(peer).refused_messages(), 0) << seed;
  }
}

}  // namespace
}  // namespace undercroft::test
