#include "formats/maps/tmx_writer.h"

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "base/overloaded.h"
#include "engine/ruleset/rules_toml.h"
#include "formats/maps/tile_meaning.h"

namespace undercroft::formats::tiled {
namespace {

using Element = pugi::xml_node;

template <typename Sort>
void add_all(std::vector<Kind>& kinds, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) kinds.emplace_back(static_cast<Sort>(i));
}

/// The result of `tile_kinds`.
using TileKinds = std::vector<Kind>;

int gid_of(const TileKinds& tiles, Kind kind) {
  return 1 + static_cast<int>(std::ranges::find(tiles, kind) - tiles.begin());
}

std::string_view name_in(const Rules& rules, Kind kind) {
  return std::visit(Overloaded{[](CellKind it) { return traits(it).name; },
                               [](FixtureKind it) { return traits(it).name; },
                               [&](auto it) { return std::string_view(rules.of(it).name); }},
                    kind);
}

struct Attribute {
  Attribute(const char* attribute, std::string_view text) : name(attribute), value(text) {}
  Attribute(const char* attribute, int number) : name(attribute), value(std::to_string(number)) {}

  const char* name;
  std::string value;
};

Element add(Element parent, const char* tag, std::initializer_list<Attribute> attributes = {}) {
  Element node = parent.append_child(tag);
  for (const auto& [name, value] : attributes) node.append_attribute(name) = value.c_str();
  return node;
}

void add_property(Element owner, const Attribute& property, const char* type = "string") {
  const Element list =
      owner.child("properties") ? owner.child("properties") : add(owner, "properties");
  add(list, "property", {{"name", property.name}, {"type", type}, {"value", property.value}});
}

/// Also describes the cell kind with Mana's properties, for programs that know only those.
void add_mana_properties(Element tile, CellKind kind) {
  using enum CellKind;
  const CellTraits& cell = traits(kind);
  const bool steps = kind == StepsNorthEast || kind == StepsSouthEast;
  const std::string_view direction = cell.name.substr(cell.name.find('_') + 1);
  if (steps) add_property(tile, {"diagonal", direction});
  if (kind >= SlopeNorth && kind <= Scree) {
    add_property(tile, {"inclination", 1}, "int");
    add_property(tile, {"steepness_direction", kind == Scree ? "both" : direction});
  }
  if (kind == Sanctuary) add_property(tile, {"collision", "monster"});
  if (!cell.walk) add_property(tile, {"collision", cell.shot ? "shootable" : "all"});
}

void add_tileset(Element map, const Rules& rules, std::string_view tiles_file) {
  const Element tileset = add(map, "tileset",
                              {{"firstgid", 1},
                               {"name", "undercroft"},
                               {"tilewidth", kTilePixels},
                               {"tileheight", kTilePixels},
                               {"tilecount", kTileColumns * tile_rows(rules)},
                               {"columns", kTileColumns}});
  add(tileset, "image",
      {{"source", tiles_file},
       {"width", kTileColumns * kTilePixels},
       {"height", tile_rows(rules) * kTilePixels}});
  int id = 0;
  for (const Kind& kind : tile_kinds(rules)) {
    const Element tile = add(tileset, "tile", {{"id", id++}, {"type", name_in(rules, kind)}});
    if (const auto* cell = std::get_if<CellKind>(&kind)) add_mana_properties(tile, *cell);
  }
  for (int level = 0; level < kLevels; ++level) {
    add_property(add(tileset, "tile", {{"id", id++}}), {"level", level}, "int");
  }
}

std::string csv_of(const Level& level, const TileKinds& tiles) {
  std::string text;
  for (int i = 0; i < kCells; ++i) {
    text += fmt::format("{}{}{}", i % kSide == 0 ? "\n" : "", gid_of(tiles, level.cells[i]),
                        i + 1 == kCells ? "\n" : ",");
  }
  return text;
}

/// Tiled numbers layers and objects separately.
struct NextIds {
  int layer = 1;
  int object = 1;
};

void add_objects(Element layer, const Level& level, const TileKinds& tiles, NextIds& next) {
  const auto add_thing = [&](const auto& thing) {
    return add(layer, "object",
               {{"id", next.object++},
                {"gid", gid_of(tiles, thing.kind)},
                {"x", thing.cell.x * kTilePixels},
                {"y", (thing.cell.y + 1) * kTilePixels},
                {"width", kTilePixels},
                {"height", kTilePixels}});
  };
  for (const Fixture& fixture : level.fixtures) {
    const Element object = add_thing(fixture);
    if (fixture.side == usual_side(level, fixture.kind, fixture.cell)) continue;
    add_property(object, {"side", kSideNames[static_cast<int>(fixture.side)]});
  }
  std::map<Cell, int> key_ids;
  for (const ItemSpawn& item : level.items) {
    if (item.kind == ItemKind::Key) key_ids[item.cell] = next.object;
    add_thing(item);
  }
  for (const MonsterSpawn& monster : level.monsters) add_thing(monster);
  for (const Lock& lock : level.locks) {
    const Element object = add(layer, "object",
                               {{"id", next.object++},
                                {"type", "lock"},
                                {"x", lock.door.x * kTilePixels},
                                {"y", lock.door.y * kTilePixels},
                                {"width", kTilePixels},
                                {"height", kTilePixels}});
    add_property(object, {"key", key_ids[lock.key]}, "object");
  }
}

void add_level(Element map, const Level& level, int number, const TileKinds& tiles, NextIds& next) {
  const Element group = add(map, "group",
                            {{"id", next.layer++},
                             {"name", fmt::format("Level {}", number)},
                             {"visible", number == 0 ? 1 : 0}});
  add_property(group, {"theme", name_of(level.theme)});
  const Element collision =
      add(group, "layer",
          {{"id", next.layer++}, {"name", "Collision"}, {"width", kSide}, {"height", kSide}});
  add(collision, "data", {{"encoding", "csv"}}).text() = csv_of(level, tiles).c_str();
  add_objects(add(group, "objectgroup", {{"id", next.layer++}, {"name", "Objects"}}), level, tiles,
              next);
}

}  // namespace

std::vector<Kind> tile_kinds(const Rules& rules) {
  std::vector<Kind> kinds;
  add_all<CellKind>(kinds, kCellKinds.size());
  // As in Mana, tile 0 is open and tile 1 blocks.
  std::swap(kinds[0], kinds[1]);
  add_all<MonsterKind>(kinds, rules.monsters.size());
  add_all<ItemKind>(kinds, rules.items.size());
  add_all<FixtureKind>(kinds, kFixtureKinds.size());
  return kinds;
}

int tile_rows(const Rules& rules) {
  return (static_cast<int>(tile_kinds(rules).size()) + kLevels + kTileColumns - 1) / kTileColumns;
}

Bytes write_map(const Dungeon& dungeon, std::string_view tiles_file) {
  pugi::xml_document document;
  Element declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  Element map = add(document, "map",
                    {{"version", "1.8"},
                     {"orientation", "orthogonal"},
                     {"renderorder", "right-down"},
                     {"width", kSide},
                     {"height", kSide},
                     {"tilewidth", kTilePixels},
                     {"tileheight", kTilePixels},
                     {"infinite", 0}});
  const Rules& rules = *dungeon.rules;
  add(add(map, "properties"), "property", {{"name", kRulesProperty}}).text() =
      print_rules(rules).c_str();
  add_tileset(map, rules, tiles_file);
  const TileKinds tiles = tile_kinds(rules);
  NextIds next;
  for (int number = dungeon.depth - 1; number >= 0; --number) {
    add_level(map, dungeon.levels[number], number, tiles, next);
  }
  map.append_attribute("nextlayerid") = next.layer;
  map.append_attribute("nextobjectid") = next.object;
  std::ostringstream text;
  document.save(text, " ");
  return to_bytes(as_bytes(text.view()));
}

}  // namespace undercroft::formats::tiled
