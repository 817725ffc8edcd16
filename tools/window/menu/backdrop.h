// The dungeon behind the main menu: a slow walk from each level's start to its exit.
#pragma once

#include <memory>
#include <vector>

#include "tools/window/shell.h"

namespace undercroft::window {

/// A dungeon with every door open, and everything still where it was born.
Scene untouched_scene(std::shared_ptr<const Dungeon> dungeon);

class Backdrop {
 public:
  Backdrop();
  void show(Shell& shell);

 private:
  void enter(int level);
  /// The route with its corners rounded, `cells` from its start.
  [[nodiscard]] Spot spot_along(float cells) const;

  Scene scene_;
  int level_ = 0;
  std::vector<Cell> route_;
  float walked_ = 0;
};

}  // namespace undercroft::window
