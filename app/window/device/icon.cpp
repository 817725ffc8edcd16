#include "app/window/device/icon.h"

#include <array>
#include <string_view>

namespace undercroft::window {
namespace {

constexpr int kIconPixelSize = 8;

constexpr auto kIconRows = std::to_array<std::string_view>({
    ".ssssssssssssss.",  //
    "sssmsssmssssmsss",  //
    "ssssmsmmmmsmssss",  //
    "ssssmmddddmmssss",  //
    "sssmdddddfddmsss",  //
    "mmmmdddgffddmmmm",  //
    "sssmddgffgddmsss",  //
    "sssmdfgfffgdmsss",  //
    "sssmdffffffdmsss",  //
    "mmmmdffyyffdmmmm",  //
    "sssmdgfyyfgdmsss",  //
    "sssmdggwwggdmsss",  //
    "mmmmddgwwgddmmmm",  //
    "sssmdddwwdddmsss",  //
    "sssmddddddddmsss",  //
    ".ssmddddddddmss.",  //
});

/// Clear, stone, mortar, darkness, glow, flame, its yellow heart, and wood.
constexpr std::string_view kIconLetters = ".smdgfyw";
constexpr auto kIconColours = std::to_array<Rgba>({
    {0, 0, 0, 0},
    {91, 80, 72, 255},
    {43, 35, 30, 255},
    {28, 16, 10, 255},
    {128, 68, 22, 255},
    {255, 157, 46, 255},
    {255, 233, 160, 255},
    {74, 46, 26, 255},
});

}  // namespace

Image window_icon() {
  constexpr int kIconSide = kIconRows.size() * kIconPixelSize;
  Image icon(kIconSide, kIconSide);
  for (int y = 0; y < kIconSide; ++y) {
    for (int x = 0; x < kIconSide; ++x) {
      icon.at(x, y) =
          kIconColours[kIconLetters.find(kIconRows[y / kIconPixelSize][x / kIconPixelSize])];
    }
  }
  return icon;
}

}  // namespace undercroft::window
