#include "engine/rules/bestiary.h"

#include <array>

#include "engine/rules/monsters.h"

namespace undercroft {
namespace {

using enum Habit;
using enum Tactic;

// In the order of MonsterKind.
// clang-format off
constexpr auto kBestiary = std::to_array<MonsterTraits>({
    //                         health   roam  wind-up   sight      loot    range     flies
    //                            damage  chase   recovery  memory     scent     arc
    {Wander,     Charge,         5,  2,  2, 2,   4,  5,    4,  20,  10},                  // rat
    {FollowWall, Charge,        12,  3,  3, 2,   6,  6,    1,   5,  15},                  // beetle
    {Flit,       HitAndRun,      4,  2,  2, 1,   4, 12,    6,  30,   5,  0, 0, 32, true}, // bat
    {Wander,     FetchHelp,      8,  3,  2, 1,   4,  5,    7,  60,  50},                  // kobold
    {Patrol,     Charge,        14,  4,  2, 2,   5,  5,    6,  30,  30},                  // skeleton
    {Patrol,     KeepDistance,   9,  4,  2, 2,   7,  9,    8,  40,  35,  0, 7},           // archer
    {Lurk,       Charge,        11,  5,  2, 1,   4,  6,    3,  15,  25},                  // spider
    {Wander,     Charge,        14,  4,  2, 1,   4,  4,    8, 100,  10, 10},              // wolf
    {KeepPost,   Defend,        34,  9,  3, 2,   9,  8,    5,  30,  80,  0, 0, 48},       // ogre
    {Flit,       Charge,        20,  6,  2, 2,   5,  5,    8, 100,  45,  9, 0, 32, true}, // wraith
    {KeepPost,   Defend,       140,  9,  3, 2,   8,  6,    8, 100, 100,  0, 7, 72},       // guardian
});
// clang-format on
static_assert(kBestiary.size() == kMonsterNames.size());

}  // namespace

const MonsterTraits& traits(MonsterKind kind) { return kBestiary[static_cast<int>(kind)]; }

int full_health(MonsterKind kind, int level) { return traits(kind).health * (10 + level) / 10; }

int monster_damage(MonsterKind kind, int level) { return traits(kind).damage * (20 + level) / 20; }

}  // namespace undercroft
