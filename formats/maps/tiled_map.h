// A Tiled map, as far as a dungeon needs it: encodings undone, groups flattened, no pictures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/result.h"
#include "engine/world/geometry.h"

namespace undercroft::formats::tiled {

inline constexpr int kMaxMapSide = 1024;
/// In all layers together, empty ones included.
inline constexpr std::size_t kMaxTiles = std::size_t{4} << 20;
/// Elements and attributes in one file, which bound the memory that parsing takes.
inline constexpr std::size_t kMaxXmlNodes = 2'000'000;
inline constexpr std::size_t kMaxTilesets = 256;
/// For all the external tilesets of one map.
inline constexpr std::size_t kMaxTilesetBytes = std::size_t{16} << 20;
inline constexpr std::size_t kMaxLayers = 4096;
inline constexpr std::size_t kMaxObjects = 131'072;
inline constexpr int kMaxGroupNesting = 32;

/// A map's ruleset, as TOML. Other games' maps may have a plain "rules" of their own.
inline constexpr const char* kRulesProperty = "undercroft_rules";

/// Names and values in folded letter case. A class or type is the property "kind", unless that is
/// set.
using Properties = std::map<std::string, std::string, std::less<>>;

/// A tile's number in the map, and how it is flipped.
struct Gid {
  std::uint32_t bits = 0;

  [[nodiscard]] std::uint32_t number() const { return bits & 0x0FFFFFFF; }
  [[nodiscard]] bool flips_x() const { return (bits & 0x80000000) != 0; }
  [[nodiscard]] bool flips_y() const { return (bits & 0x40000000) != 0; }
  /// Happens before the flips.
  [[nodiscard]] bool swaps_axes() const { return (bits & 0x20000000) != 0; }
};

struct Tileset {
  std::uint32_t first_number = 1;
  std::map<std::uint32_t, Properties> tiles;
  /// Why its file could not be read. That matters only if a Collision layer needs it.
  std::optional<Error> unread;
};

struct Tile {
  Cell cell;
  Gid gid;
};

struct Object {
  std::string id;
  std::string name;
  Cell cell;  ///< Under its middle.
  Gid gid;
  Properties properties;
};

struct Layer {
  std::string name;
  bool of_objects = false;
  int group = 0;                     ///< Equal for the layers of one group; 0 outside all groups.
  std::optional<std::string> theme;  ///< Its own property of that name, or its group's.
  std::vector<Tile> tiles;           ///< Those that are not empty.
  std::vector<Object> objects;
};

struct Map {
  /// Nothing for an infinite map.
  std::optional<Cell> size;
  std::optional<std::string> rules;  ///< Its kRulesProperty, as it is written.
  std::vector<Tileset> tilesets;     ///< By their first numbers.
  std::vector<Layer> layers;         ///< From the bottom.
};

/// Reads the file that a map names, up to a size.
using FileReader = std::function<Result<Bytes>(const std::string& name, std::size_t max_bytes)>;

Result<Map> read_map(ByteView file, const FileReader& read_tileset);

}  // namespace undercroft::formats::tiled
