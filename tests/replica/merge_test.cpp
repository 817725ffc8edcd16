#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "replica/core/world.h"
#include "replica/facts/fact_bytes.h"
#include "replica/facts/shared_facts.h"
#include "replica/facts/tags.h"
#include "tests/support/drawn_dungeon.h"

namespace undercroft {
namespace {

std::shared_ptr<const Dungeon> small_dungeon() {
  auto dungeon = test::drawn_dungeon({{"#######", "#@.+.+#", "#....*#", "#######"}});
  dungeon->levels[0].monsters.assign(3, {MonsterKind::Ogre, {2, 2}});
  dungeon->levels[0].items.assign(3, {ItemKind::Sword, {3, 2}});
  return dungeon;
}

// Drawn from few subjects and values, so that facts often collide.
Fact some_fact(std::uint64_t seed) {
  Rng rng(seed);
  const auto few = [&] { return static_cast<std::uint32_t>(rng.below(3)); };
  const Cell cell{rng.between(1, 5), rng.between(1, 2)};
  const PlayerId id{static_cast<std::uint8_t>(few())};
  const Tag summoned = tags::summoned(0, rng.below(2));
  const Tag monster = rng.percent(70) ? tags::born_monster(0, rng.below(3)) : summoned;
  const Tag item = rng.percent(70) ? tags::born_item(0, rng.below(3)) : tags::loot(monster);
  const std::vector<Fact> kinds{
      fact::Doors{0, Bitboard::of(cell)},
      fact::Explored{0, Bitboard::of(cell)},
      fact::Summoned{summoned, static_cast<MonsterKind>(few()), {cell, 0}, tags::player(id), few()},
      fact::ShutOut{id, few(), rng.percent(50)},
      fact::Wound{monster, Writer{few()}, rng.below(30)},
      fact::Wound{monster, Writer{few()}, 2 + rng.below(3), rng.below(3), tags::player(id)},
      fact::Tally{tags::player(id), few(), rng.below(3), rng.below(3), rng.below(3), rng.below(3)},
      fact::Profile{.id = id,
                    .version = few(),
                    .name = "bo",
                    .colour = few(),
                    .role = static_cast<Role>(few()),
                    .talents = {few()}},
      fact::Rest{monster, rng.percent(20), few(), cell},
      fact::Whereabouts{item,
                        rng.percent(10),
                        few(),
                        Writer{few()},
                        rng.percent(50) ? std::optional(id) : std::nullopt,
                        {cell, 0}},
      fact::Profile{id, few(), rng.percent(50) ? "Zoë" : "bo"},
      fact::Vitals{tags::player(id), few(), rng.below(20), few()},
      fact::Statue{tags::player(id), few(), {{cell, 0}}},
      fact::Revival{tags::player(id), few()},
      fact::Progress{rng.percent(10), rng.below(kLevels)},
  };
  return kinds[rng.below(static_cast<int>(kinds.size()))];
}

// All that a player could see, so that what follows from the facts must converge too.
std::string outcome_of(const std::vector<std::uint64_t>& seeds) {
  World world(small_dungeon());
  std::vector<event::Cue> cues;
  for (const std::uint64_t seed : seeds) world.merge(some_fact(seed), cues);
  const Snapshot now = world.snapshot(0);
  std::string text = fmt::format("{} {} {}", to_hex(now.facts), world.terrain()[0].closed.rows[1],
                                 world.explored(0).count());
  for (const MonsterView& it : now.monsters) {
    text += fmt::format("\nmonster {} {} {} {}", tags::bits(it.tag), static_cast<int>(it.kind),
                        it.health, index_of(it.stance.place.cell));
  }
  for (const ItemView& it : now.items) {
    text += fmt::format("\nitem {} {} {} {}", tags::bits(it.tag), static_cast<int>(it.kind),
                        it.holder ? (*it.holder)[0] : -1, index_of(it.place.cell));
  }
  for (const PlayerView& it : now.players) {
    text += fmt::format("\nplayer {} {} {} {}", it.name, it.health, it.gear.blade.has_value(),
                        index_of(it.stance.place.cell));
  }
  return text;
}

RC_GTEST_PROP(Merging, GivesTheSameWorldInAnyOrderAndWithAnyRepetition,
              (const std::vector<std::uint64_t>& seeds, std::uint64_t shuffle)) {
  Rng rng(shuffle);
  std::vector<std::uint64_t> jumbled;
  for (const std::uint64_t seed : seeds) {
    for (int copies = rng.between(1, 3); copies > 0; --copies) {
      jumbled.insert(jumbled.begin() + rng.below(static_cast<int>(jumbled.size()) + 1), seed);
    }
  }
  RC_ASSERT(outcome_of(seeds) == outcome_of(jumbled));
}

RC_GTEST_PROP(Merging, WhatOneReplicaLacksOfAnotherMakesTheirUnion,
              (const std::vector<std::uint64_t>& ours, const std::vector<std::uint64_t>& theirs)) {
  Facts a;
  Facts b;
  Facts both;
  for (const auto& [facts, seeds] : {std::pair(&a, &ours), std::pair(&b, &theirs)}) {
    for (const std::uint64_t seed : *seeds) {
      facts->merge(some_fact(seed));
      both.merge(some_fact(seed));
    }
  }
  b.scan(ShardSet().set(), {}, [&](const FactKey& key, const Facts::Entry& entry) {
    if (a.hash_at(key) != entry.hash) a.merge(entry.fact);
    return true;
  });
  RC_ASSERT(a.digest() == both.digest());
}

RC_GTEST_PROP(Sharing, ShowsExactlyTheFactsOfOthersAndThoseThatAreStored,
              (const std::vector<std::uint64_t>& seeds)) {
  Facts all;
  Facts expected;
  SharedFacts shared(all);
  FactSet writing;
  FactSet next;
  for (const std::uint64_t seed : seeds) {
    const Fact fact = some_fact(seed);
    const FactKey key = key_of(fact);
    const auto before = all.find(key) != nullptr ? std::optional(*all.find(key)) : std::nullopt;
    if (mix(seed) % 3 == 0) {
      shared.merge(fact);
      all.merge(fact);
      expected.merge(fact);
    } else if (mix(seed) % 3 == 1) {
      if (!all.merge(fact)) continue;
      shared.hold_back(key, before);
      add_to(next, fact);
    } else {
      shared.release(writing, next);
      for (const auto& entry : std::exchange(writing, std::exchange(next, {}))) {
        expected.merge(entry.second);
      }
    }
    for (const int shard : {0, kPartyShard})
      RC_ASSERT(shared.digest(shard) == expected.digest(shard));
  }
}

RC_GTEST_PROP(FactBytes, ComeBackWholeOrNotAtAll, (std::uint64_t seed)) {
  Bytes bytes = encode_fact(some_fact(seed));
  RC_ASSERT(decode_fact(bytes) == std::optional(some_fact(seed)));
  bytes.pop_back();
  RC_ASSERT(!decode_fact(bytes));
}

TEST(FactBytes, OutOfRangePlacesAndUncleanNamesAreRefused) {
  EXPECT_FALSE(decode_fact(encode_fact(fact::Rest{.cell = {kSide, 0}})));
  EXPECT_FALSE(decode_fact(encode_fact(fact::Profile{.name = "a\nOK"})));
}

TEST(Merging, BlowsFromTwoAttackersAddUp) {
  Facts facts;
  const Tag monster = tags::born_monster(0, 0);
  facts.merge(fact::Wound{monster, Writer{1}, 3});
  facts.merge(fact::Wound{monster, Writer{2}, 4});
  facts.merge(fact::Wound{monster, Writer{1}, 2});
  facts.merge(fact::Wound{tags::born_monster(0, 1), Writer{1}, 9});
  EXPECT_EQ(facts.damage_to(monster), 7);
}

TEST(Merging, AConsumedItemStaysConsumedHoweverOftenItMovedElsewhere) {
  Facts facts;
  const Tag potion = tags::born_item(0, 0);
  facts.merge(fact::Whereabouts{potion, true, 2});
  facts.merge(fact::Whereabouts{potion, false, 9});
  EXPECT_TRUE(facts.get(fact::Whereabouts{potion}).consumed);
}

}  // namespace
}  // namespace undercroft
