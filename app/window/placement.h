// Where the window is on the desktop. It is kept in window.json in the data directory, apart from
// the settings, so that moving the window never rewrites a file that the player may have edited.
#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "base/result.h"

namespace undercroft::window {

inline constexpr int kClassicWidth = 320;
inline constexpr int kClassicHeight = 200;
inline constexpr int kMinWindowWidth = 2 * kClassicWidth;
inline constexpr int kMinWindowHeight = 2 * kClassicHeight;

/// In the desktop's units: points on Wayland, and real pixels on X11 and Windows.
struct Area {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  bool operator==(const Area&) const = default;
};

struct Placement {
  Area area;  ///< Inside the frame, when neither maximised nor filling the screen.
  bool maximised = false;
  bool operator==(const Placement&) const = default;
};

/// `last`, moved and shrunk to lie within the display that holds most of it, with room above for a
/// title bar. If none holds any, the middle of the first, at the largest whole multiple of 320x200
/// that leaves a tenth of its height.
Placement place_window(const std::optional<Placement>& last, std::span<const Area> displays);

/// Nothing if the file is missing or cannot be used.
std::optional<Placement> load_placement(const std::filesystem::path& data);
Result<void> save_placement(const std::filesystem::path& data, const Placement& placement);

}  // namespace undercroft::window
