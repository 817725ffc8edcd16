#include "app/window/ui/elide.h"

#include "app/window/ui/paint.h"
#include "base/utf8.h"

namespace undercroft::window::ui {

std::string elided(std::string_view name, float width, Face face) {
  constexpr int kEndCharacters = 5;
  std::string_view start = name;
  for (int i = 0; i < kEndCharacters; ++i) start = start.substr(0, last_character_of(start));
  const std::string_view end = name.substr(start.size());
  std::string shown(name);
  while (!start.empty() && measure(shown, {face}).x > width) {
    start = start.substr(0, last_character_of(start));
    shown = std::string(start).append("…").append(end);
  }
  return shown;
}

}  // namespace undercroft::window::ui
