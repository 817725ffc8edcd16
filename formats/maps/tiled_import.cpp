#include "formats/maps/tiled_import.h"

#include <algorithm>

#include "engine/world/dungeon_bytes.h"
#include "formats/maps/completion.h"
#include "formats/maps/framing.h"
#include "formats/maps/tile_meaning.h"
#include "formats/rules_file.h"

namespace undercroft::formats::tiled {
namespace {

using enum CellKind;

/// The layers that make one level.
struct LevelLayers {
  const Layer* collision = nullptr;
  std::vector<const Layer*> others;
};

bool is_collision(const Layer& layer) {
  return !layer.of_objects && layer.name.starts_with("collision");
}

/// From the top level down. A layer goes with the Collision layer of its group, if that has just
/// one. Otherwise tiles go with the next, and objects, which Mana lists last, with the one before.
Result<std::vector<LevelLayers>> group_by_level(const Map& map) {
  std::vector<LevelLayers> levels;
  std::multimap<int, std::size_t> by_group;
  for (const Layer& layer : map.layers) {
    if (!is_collision(layer)) continue;
    if (layer.group != 0) by_group.emplace(layer.group, levels.size());
    levels.push_back({&layer});
  }
  if (levels.empty()) return fail("the map has no Collision layer to say where the walls are");
  if (levels.size() > kLevels) {
    return fail("the map has {} Collision layers, and a dungeon at most {} levels", levels.size(),
                kLevels);
  }
  std::size_t passed = 0;
  for (const Layer& layer : map.layers) {
    if (is_collision(layer)) {
      ++passed;
      continue;
    }
    std::size_t index =
        std::min(layer.of_objects && passed > 0 ? passed - 1 : passed, levels.size() - 1);
    if (by_group.count(layer.group) == 1) index = by_group.find(layer.group)->second;
    levels[index].others.push_back(&layer);
  }
  std::ranges::reverse(levels);
  return levels;
}

/// All of the map, with nothing counted yet. An infinite one ends where its tiles do.
Result<OpenCounts> extent_of(const Map& map) {
  if (map.size) return OpenCounts{{}, *map.size};
  std::optional<Cell> first;
  Cell last;
  for (const Layer& layer : map.layers) {
    for (const auto& [cell, gid] : layer.tiles) {
      if (!first) first = last = cell;
      first = Cell{std::min(first->x, cell.x), std::min(first->y, cell.y)};
      last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
    }
  }
  if (!first) return fail("the map has no tiles");
  const Cell size = last - *first + Cell{1, 1};
  if (std::max(size.x, size.y) > kMaxMapSide) {
    return fail("the map's tiles spread over {0}x{1}; the limit is {2}x{2}", size.x, size.y,
                kMaxMapSide);
  }
  return OpenCounts{*first, size};
}

class Importer {
 public:
  Importer(const Map& map, std::vector<LevelLayers> levels, OpenCounts extent, const Ruleset& rules)
      : map_(map), levels_(std::move(levels)), open_(std::move(extent)) {
    result_.dungeon.rules = rules;
    result_.dungeon.depth = static_cast<int>(levels_.size());
  }

  Result<ImportedMap> run(std::optional<Cell> window) && {
    Result<void> done = frame(window);
    for (number_ = 0; done && number_ < depth(); ++number_) done = fill_level();
    if (done) done = link_levels();
    if (done) done = complete_stairs(result_, warp_);
    if (!done) return fail(done);
    if (window) fill_cut_off_parts(result_);
    complete_locks(result_);
    for (const auto& [what, count] : left_out_) {
      result_.notes.push_back(fmt::format("left out {} {}", count, what));
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] int depth() const { return result_.dungeon.depth; }
  [[nodiscard]] const Rules& rules() const { return *result_.dungeon.rules; }
  Level& level() { return result_.dungeon.levels[number_]; }

  Result<void> frame(std::optional<Cell> window) {
    open_.levels.assign(static_cast<std::size_t>(open_.size.x) * open_.size.y, depth());
    for (int number = 0; number < depth(); ++number) {
      std::vector<bool> rock(open_.levels.size());
      for (const auto& [cell, gid] : levels_[number].collision->tiles) {
        const Result<Meaning> meaning = meaning_of(map_, rules(), gid, true);
        if (!meaning) {
          return fail("level {}, the tile at {},{}: {}", number, cell.x, cell.y,
                      meaning.error().message);
        }
        if (!open_.contains(cell) || meaning->kind != Kind{Rock} || rock[open_.index(cell)])
          continue;
        rock[open_.index(cell)] = true;
        --open_.levels[open_.index(cell)];
      }
    }
    const Result<Frame> frame = choose_frame(open_, window);
    if (!frame) return fail(frame);
    result_.origin = frame->origin;
    if (frame->origin != Cell{}) {
      result_.notes.push_back(fmt::format("the map's cell {},{} is the dungeon's 0,0",
                                          frame->origin.x, frame->origin.y));
    }
    if (frame->cells_left_out > 0)
      left_out_["open cells beyond the window"] = frame->cells_left_out;
    return {};
  }

  Result<void> fill_level() {
    const LevelLayers& level_layers = levels_[number_];
    if (const auto& name = level_layers.collision->theme) {
      const auto theme = undercroft::kind_named<Theme>(kThemeNames, *name);
      if (!theme) return fail("level {}: \"{}\" is not a theme", number_, *name);
      level().theme = *theme;
    }
    for (int i = 0; i < kCells; ++i) {
      if (open_.contains(cell_at(i) + result_.origin)) level().cells[i] = Floor;
    }
    paint_cells(*level_layers.collision);
    place_things(*level_layers.collision);
    for (const Layer* layer : level_layers.others) place_things(*layer);
    add_locks(level_layers);
    const Level& made = level();
    if (std::max({made.monsters.size(), made.items.size(), made.fixtures.size()}) >
        kMaxListLength) {
      return fail("level {} has over {} monsters, items or fixtures", number_, kMaxListLength);
    }
    return {};
  }

  void paint_cells(const Layer& collision) {
    for (const Tile& tile : collision.tiles) {
      const Cell cell = tile.cell - result_.origin;
      if (!inside(cell) || !open_.contains(tile.cell)) continue;
      const Meaning meaning = *meaning_of(map_, rules(), tile.gid, true);
      if (const auto* kind = std::get_if<CellKind>(&*meaning.kind)) level().set(cell, *kind);
      if (meaning.mana_level) level_changes_.push_back({{cell, number_}, *meaning.mana_level});
    }
  }

  [[nodiscard]] std::optional<Kind> kind_of(const Object& object) const {
    if (object.properties.contains("kind"))
      return kind_named(rules(), object.properties.at("kind"));
    if (object.gid.number() != 0) return meaning_of(map_, rules(), object.gid, false)->kind;
    return kind_named(rules(), object.name);
  }

  static std::string_view property(const Object& object, std::string_view name) {
    const auto found = object.properties.find(name);
    return found == object.properties.end() ? std::string_view() : found->second;
  }

  void place_things(const Layer& layer) {
    for (const Tile& tile : layer.tiles) {
      const std::optional<Kind> kind = meaning_of(map_, rules(), tile.gid, false)->kind;
      // Only a Collision layer says what a cell is. Elsewhere the same tile is just a picture.
      if (kind && !std::holds_alternative<CellKind>(*kind)) place(*kind, tile.cell, {});
    }
    for (const Object& object : layer.objects) {
      const std::string_view type = property(object, "kind");
      if (const std::optional<Kind> kind = kind_of(object)) {
        place(*kind, object.cell, property(object, "side"));
      } else if (type == "warp" && number_ == 0 && !warp_) {
        warp_ = object.cell - result_.origin;
      } else if (type != "lock") {
        ++left_out_["objects that are no monster, item or fixture of this game"];
      }
    }
  }

  void place(Kind kind, Cell in_map, std::string_view side_name) {
    const Cell cell = in_map - result_.origin;
    if (!inside(cell)) {
      ++left_out_["things that lie outside the level"];
    } else if (const auto* monster = std::get_if<MonsterKind>(&kind)) {
      level().monsters.push_back({*monster, cell});
    } else if (const auto* item = std::get_if<ItemKind>(&kind)) {
      level().items.push_back({*item, cell});
    } else if (const auto* fixture = std::get_if<FixtureKind>(&kind)) {
      const auto side = undercroft::kind_named<Direction>(kSideNames, side_name);
      level().fixtures.push_back(
          {*fixture, cell, side.value_or(usual_side(level(), *fixture, cell))});
    } else {
      level().set(cell, std::get<CellKind>(kind));
    }
  }

  /// A lock is an object on a locked door, whose property `key` points at a key.
  void add_locks(const LevelLayers& level_layers) {
    std::map<std::string_view, Cell> keys;
    std::vector<const Object*> locks;
    for (const Layer* layer : level_layers.others) {
      for (const Object& object : layer->objects) {
        if (property(object, "kind") == "lock") locks.push_back(&object);
        if (kind_of(object) == Kind{ItemKind::Key}) keys[object.id] = object.cell - result_.origin;
      }
    }
    Bitboard locked;
    for (const Object* lock : locks) {
      const Cell door = lock->cell - result_.origin;
      const auto key = keys.find(property(*lock, "key"));
      if (level().at(door) != LockedDoor || locked.has(door) || key == keys.end() ||
          !inside(key->second)) {
        ++left_out_["locks with no door or no key of their own"];
        continue;
      }
      locked.set(door);
      level().locks.push_back({door, key->second});
    }
  }

  /// A tile that changes one's level becomes a ladder between the two.
  Result<void> link_levels() {
    for (const auto& [from, mana_level] : level_changes_) {
      const int own = depth() - 1 - from.level;
      if (mana_level == own) continue;
      if ((mana_level != own + 1 && mana_level != own - 1) || mana_level < 0 ||
          mana_level >= depth()) {
        return fail(
            "level {}, cell {},{}: a tile leads from Mana's level {} to {}, which is not the "
            "next one up or down",
            from.level, from.cell.x, from.cell.y, own, mana_level);
      }
      const int upper = mana_level > own ? from.level - 1 : from.level;
      for (const int number : {upper, upper + 1}) {
        Level& end = result_.dungeon.levels[number];
        if (end.at(from.cell) != Floor) continue;
        end.set(from.cell, number == upper ? LadderDown : LadderUp);
      }
    }
    return {};
  }

  const Map& map_;
  std::vector<LevelLayers> levels_;
  OpenCounts open_;
  ImportedMap result_;
  int number_ = 0;
  std::optional<Cell> warp_;
  std::vector<std::pair<Place, int>> level_changes_;
  std::map<std::string_view, int> left_out_;
};

}  // namespace

Result<ImportedMap> to_dungeon(const Map& map, const ImportChoices& choices) {
  const Result<Ruleset> rules =
      choices.rules || !map.rules
          ? choices.rules.value_or(Ruleset())
          : read_rules(*map.rules, fmt::format("its property {}", kRulesProperty));
  if (!rules) return fail(rules);
  Result<std::vector<LevelLayers>> levels = group_by_level(map);
  if (!levels) return fail(levels);
  Result<OpenCounts> extent = extent_of(map);
  if (!extent) return fail(extent);
  return Importer(map, std::move(*levels), std::move(*extent), *rules).run(choices.window);
}

}  // namespace undercroft::formats::tiled
