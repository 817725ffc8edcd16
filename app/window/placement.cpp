#include "app/window/placement.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>

#include "base/files.h"
#include "base/os/file_system.h"

namespace undercroft::window {
namespace {

constexpr std::string_view kPlacementFile = "window.json";
constexpr int kMaxCoordinate = 1'000'000;
constexpr int kThinnestTitleBar = 20;

constexpr auto kAreaFields = std::to_array<std::pair<const char*, int Area::*>>(
    {{"x", &Area::x}, {"y", &Area::y}, {"width", &Area::width}, {"height", &Area::height}});

std::int64_t overlap_of(const Area& a, const Area& b) {
  const std::int64_t across = std::min(a.x + a.width, b.x + b.width) - std::max(a.x, b.x);
  const std::int64_t down = std::min(a.y + a.height, b.y + b.height) - std::max(a.y, b.y);
  return across > 0 && down > 0 ? across * down : 0;
}

Area first_area(const Area& display) {
  const int times =
      std::min(display.width / kClassicWidth, display.height * 9 / 10 / kClassicHeight);
  const int width = std::max(kMinWindowWidth, times * kClassicWidth);
  const int height = std::max(kMinWindowHeight, times * kClassicHeight);
  return {display.x + ((display.width - width) / 2), display.y + ((display.height - height) / 2),
          width, height};
}

Area moved_into(Area area, const Area& display) {
  area.width = std::max(kMinWindowWidth, std::min(area.width, display.width));
  area.height = std::max(kMinWindowHeight, area.height);
  area.x = std::max(display.x, std::min(area.x, display.x + display.width - area.width));
  const int bottom = display.y + display.height;
  if (area.y >= display.y + kThinnestTitleBar && area.y + area.height <= bottom) return area;
  // The title bar lies above the area. Its height is not known yet, and grows with the density.
  const int top = display.y + (display.height / 20);
  area.height = std::max(kMinWindowHeight, std::min(area.height, bottom - top));
  area.y = std::max(top, std::min(area.y, bottom - area.height));
  return area;
}

}  // namespace

Placement place_window(const std::optional<Placement>& last, std::span<const Area> displays) {
  assert(!displays.empty());
  if (!last) return {first_area(displays.front())};
  const auto share = [&](const Area& display) { return overlap_of(last->area, display); };
  const Area& best = *std::ranges::max_element(displays, {}, share);
  return {share(best) > 0 ? moved_into(last->area, best) : first_area(displays.front()),
          last->maximised};
}

std::optional<Placement> load_placement(const std::filesystem::path& data) {
  const Bytes bytes = read_file(data / kPlacementFile, os::kMaxSmallFileBytes).value_or(Bytes{});
  auto document = nlohmann::json::parse(as_text(bytes), nullptr, /*allow_exceptions=*/false);
  if (!document.is_object()) return std::nullopt;
  Placement placement{.maximised = document["maximised"] == true};
  for (const auto& [name, member] : kAreaFields) {
    const nlohmann::json& value = document[name];
    if (!value.is_number() || value < -kMaxCoordinate || value > kMaxCoordinate)
      return std::nullopt;
    placement.area.*member = value.get<int>();
  }
  return placement;
}

Result<void> save_placement(const std::filesystem::path& data, const Placement& placement) {
  nlohmann::json document{{"maximised", placement.maximised}};
  for (const auto& [name, member] : kAreaFields) document[name] = placement.area.*member;
  os::NewFolders folders;
  return folders.make(data).and_then(
      [&] { return os::replace_file(data / kPlacementFile, as_bytes(document.dump() + '\n')); });
}

}  // namespace undercroft::window
