#include "tests/support/drawn_dungeon.h"

#include <algorithm>
#include <stdexcept>

namespace undercroft::test {

std::shared_ptr<Dungeon> drawn_dungeon(const std::vector<Drawing>& levels) {
  auto dungeon = std::make_shared<Dungeon>();
  dungeon->depth = static_cast<int>(levels.size());
  for (int depth = 0; depth < dungeon->depth; ++depth) {
    Level& level = dungeon->levels[depth];
    for (int y = 0; y < std::ssize(levels[depth]); ++y) {
      for (int x = 0; x < std::ssize(levels[depth][y]); ++x) {
        const char symbol = levels[depth][y][x];
        const auto* kind = std::ranges::find(kCellKinds, symbol, &CellTraits::symbol);
        if (kind == kCellKinds.end()) throw std::invalid_argument("not in the legend");
        level.set({x, y}, static_cast<CellKind>(kind - kCellKinds.begin()));
        if (symbol == '@' || symbol == '<') level.start = {x, y};
        if (symbol == '>' || symbol == '*') level.exit = {x, y};
      }
    }
  }
  return dungeon;
}

}  // namespace undercroft::test
