#include "generator/themes/themes.h"

#include <algorithm>

namespace undercroft::generator {
namespace {

using enum FixtureKind;
using enum MonsterKind;

// clang-format off
constexpr auto kStyles = std::to_array<Style>({
    // plan           natural doors shortcuts pieces spacing light    clutter              native
    {lay_out_keep,      false, 80,  4,        2,     5,      Torch,   {Barrel, Banner},    Kobold},
    {lay_out_maze,      false, 40,  2,        1,     6,      Torch,   {Bones, Banner},     Beetle},
    {lay_out_caves,     true,  0,   3,        2,     6,      Crystal, {Mushrooms, Bones},  Wolf},
    {lay_out_catacombs, false, 35,  2,        2,     7,      Torch,   {Tomb, Bones},       Skeleton},
    {lay_out_halls,     false, 60,  1,        1,     6,      Torch,   {Banner, Banner},    Archer},
    {lay_out_vaults,    false, 30,  4,        1,     6,      Torch,   {Barrel, Mushrooms}, Rat},
    {lay_out_chasm,     true,  0,   3,        2,     7,      Crystal, {Bones, Mushrooms},  Bat},
    {lay_out_mines,     false, 10,  2,        2,     6,      Torch,   {Barrel, Barrel},    Spider},
    {lay_out_sanctum,   false, 100, 0,        0,     5,      Torch,   {Banner, Banner},    Wraith},
});
// clang-format on
static_assert(kStyles.size() == kThemeNames.size());

}  // namespace

const Style& style_of(Theme theme) { return kStyles[static_cast<int>(theme)]; }

std::array<Theme, kLevels> plan_themes(Rng& rng) {
  using enum Theme;
  std::vector<Theme> order;
  while (order.size() < kLevels) {
    std::vector round{Keep, Maze, Caves, Catacombs, Halls, Vaults, Mines};
    const bool last_round = order.size() + round.size() + 1 == kLevels;
    if (last_round) std::erase(round, Keep);
    shuffle(rng, round);
    if (order.empty()) {
      std::iter_swap(round.begin(), std::ranges::find(round, Keep));
    } else if (round.front() == order.back()) {
      std::swap(round.front(), round.back());
    }
    // A chasm's bed runs right across the level below, which only rough ground takes well.
    round.insert(std::ranges::find(round, rng.percent(70) ? Caves : Mines), Chasm);
    if (last_round) round.push_back(Sanctum);
    order.insert(order.end(), round.begin(), round.end());
  }
  std::array<Theme, kLevels> themes{};
  std::ranges::copy(order, themes.begin());
  return themes;
}

}  // namespace undercroft::generator
