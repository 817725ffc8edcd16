// Small dungeons, drawn in a test with the map legend's characters.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/world/dungeon.h"

namespace undercroft::test {

using Drawing = std::vector<std::string>;

/// One drawing a level, from cell (0, 0); the rest is rock. '@' or '<' is the start, and '>' or '*'
/// the exit.
std::shared_ptr<Dungeon> drawn_dungeon(const std::vector<Drawing>& levels);

}  // namespace undercroft::test
