#include "tools/survey/searches.h"

#include <vector>

namespace undercroft::survey {

Search search(const Bitboard& ground, Cell from, Moves moves) {
  Search found{Bitboard::of(from)};
  std::vector<Cell> queue{from};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Cell cell = queue[next];
    for (int eighths = 0; eighths < 8; eighths += moves == Moves::Four ? 2 : 1) {
      const Cell beside = cell + turned(Direction::North, eighths);
      if (!ground.has(beside) || found.reached.has(beside)) continue;
      found.reached.set(beside);
      found.steps[index_of(beside)] = found.steps[index_of(cell)] + 1;
      queue.push_back(beside);
    }
  }
  return found;
}

int count_islands(const Bitboard& walk, Moves joined_by) {
  // The outer ring is rock, so whatever touches the edge is joined to the first cell.
  Bitboard unseen = ~walk - search(~walk, {0, 0}, joined_by).reached;
  int islands = 0;
  for (int i = 0; i < kCells; ++i) {
    if (!unseen.has(cell_at(i))) continue;
    const Bitboard island = search(unseen, cell_at(i), joined_by).reached;
    unseen -= island;
    if (island.count() >= 6) ++islands;
  }
  return islands;
}

}  // namespace undercroft::survey
