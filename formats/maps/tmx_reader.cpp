// From Tiled's XML to `tiled::Map`.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <pugixml.hpp>

#include "base/text.h"
#include "formats/maps/layer_data.h"
#include "formats/maps/tiled_map.h"

namespace undercroft::formats::tiled {
namespace {

using Node = pugi::xml_node;

/// Keeps sums of coordinates far from overflow.
constexpr int kMaxCoordinate = 1'000'000;
/// Names and values are cut to this length. None that the importer knows is longer.
constexpr std::size_t kMaxNameLength = 100;

std::string folded(std::string_view text) { return fold_text(text.substr(0, kMaxNameLength)); }

int to_cell(double cells) {
  if (std::isnan(cells)) return 0;
  return static_cast<int>(std::floor(std::clamp<double>(cells, -kMaxCoordinate, kMaxCoordinate)));
}

Result<Node> parse(pugi::xml_document& document, ByteView file, std::string_view root) {
  if (file.empty()) return fail("the file is empty");
  const auto starts_node = [](std::uint8_t byte) { return byte == '<' || byte == '='; };
  if (static_cast<std::size_t>(std::ranges::count_if(file, starts_node)) > kMaxXmlNodes) {
    return fail("it has more than {} XML tags and attributes; save its layers as CSV",
                kMaxXmlNodes);
  }
  const pugi::xml_parse_result parsed = document.load_buffer(file.data(), file.size());
  const Node top = document.document_element();
  if (top.name() != root) {
    if (clean_text(as_text(file).substr(0, 16)).starts_with('{')) {
      return fail("it is JSON; have Tiled save it as XML (.tmx for a map, .tsx for a tileset)");
    }
    return fail("it is not a Tiled {}{}", root, root == "map" ? " or an IFF dungeon" : "");
  }
  if (!parsed) {
    const ByteView before = file.first(std::min<std::size_t>(parsed.offset, file.size()));
    return fail("its XML is damaged or cut short at line {}: {}",
                1 + std::ranges::count(before, '\n'), parsed.description());
  }
  return top;
}

/// Tiled writes a value of several lines as the element's text.
std::string_view value_of(Node property) {
  return property.attribute("value").as_string(property.text().get());
}

Properties properties_of(Node node) {
  Properties properties;
  for (const Node property : node.child("properties").children("property")) {
    properties[folded(property.attribute("name").value())] = folded(value_of(property));
  }
  // Tiled has used both attribute names, in different versions.
  for (const char* attribute : {"type", "class"}) {
    if (const std::string kind = folded(node.attribute(attribute).value()); !kind.empty()) {
      properties.emplace("kind", kind);
    }
  }
  return properties;
}

/// What a layer takes from the groups round it.
struct GroupContext {
  int group = 0;
  int nesting = 0;
  double offset_x = 0;  ///< In pixels.
  double offset_y = 0;
  std::optional<std::string> theme;
};

class Reader {
 public:
  explicit Reader(const FileReader& read_tileset) : read_tileset_(read_tileset) {}

  Result<Map> read(Node root) && {
    const std::string orientation = folded(root.attribute("orientation").as_string("orthogonal"));
    if (orientation != "orthogonal" && orientation != "isometric") {
      return fail("the map is {}, and a dungeon needs square cells: orthogonal or isometric",
                  orientation);
    }
    isometric_ = orientation == "isometric";
    tile_height_ = std::max(root.attribute("tileheight").as_int(), 1);
    // An isometric map measures its objects in tile heights along both axes.
    tile_width_ = isometric_ ? tile_height_ : std::max(root.attribute("tilewidth").as_int(), 1);
    if (!root.attribute("infinite").as_bool()) {
      const Result<Cell> size = size_of(root);
      if (!size) return fail("the map {}", size.error().message);
      map_.size = *size;
    }
    for (const Node property : root.child("properties").children("property")) {
      if (folded(property.attribute("name").value()) == kRulesProperty) {
        map_.rules = value_of(property);
      }
    }
    for (const Node tileset : root.children("tileset")) {
      if (map_.tilesets.size() == kMaxTilesets)
        return fail("it has over {} tilesets", kMaxTilesets);
      map_.tilesets.push_back(read_tileset(tileset));
    }
    std::ranges::sort(map_.tilesets, {}, &Tileset::first_number);
    if (const Result<void> read = read_layers(root, {}); !read) return fail(read);
    return std::move(map_);
  }

 private:
  static Result<Cell> size_of(Node node) {
    const Cell size{node.attribute("width").as_int(), node.attribute("height").as_int()};
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > kMaxMapSide) {
      return fail("is {0}x{1}, and must be from 1x1 to {2}x{2}", size.x, size.y, kMaxMapSide);
    }
    return size;
  }

  Tileset read_tileset(Node node) {
    Tileset tileset{node.attribute("firstgid").as_uint(1)};
    pugi::xml_document external;
    if (const std::string source = node.attribute("source").value(); !source.empty()) {
      const Result<Node> root =
          read_tileset_(source, tileset_bytes_left_).and_then([&](const Bytes& file) {
            tileset_bytes_left_ -= std::min(file.size(), tileset_bytes_left_);
            return parse(external, file, "tileset");
          });
      if (!root) {
        tileset.unread = fail("tileset {}: {}", source, root.error().message).value();
        return tileset;
      }
      node = *root;
    }
    for (const Node tile : node.children("tile")) {
      if (Properties properties = properties_of(tile); !properties.empty()) {
        tileset.tiles[tile.attribute("id").as_uint()] = std::move(properties);
      }
    }
    return tileset;
  }

  Result<void> read_layers(Node parent, const GroupContext& outer) {
    if (outer.nesting > kMaxGroupNesting) {
      return fail("its groups are nested over {} deep", kMaxGroupNesting);
    }
    for (const Node node : parent.children()) {
      const std::string_view tag = node.name();
      if (tag != "group" && tag != "layer" && tag != "objectgroup") continue;
      GroupContext here = outer;
      here.offset_x += node.attribute("offsetx").as_double();
      here.offset_y += node.attribute("offsety").as_double();
      const Properties properties = properties_of(node);
      if (properties.contains("theme")) here.theme = properties.at("theme");
      if (tag == "group") {
        here.group = ++groups_;
        here.nesting += 1;
      }
      if (auto read = tag == "group" ? read_layers(node, here) : read_layer(node, here); !read) {
        return read;
      }
    }
    return {};
  }

  Result<void> read_layer(Node node, const GroupContext& here) {
    if (map_.layers.size() == kMaxLayers) return fail("it has over {} layers", kMaxLayers);
    Layer& layer = map_.layers.emplace_back();
    layer.name = folded(node.attribute("name").value());
    layer.of_objects = node.name() == std::string_view("objectgroup");
    layer.group = here.group;
    layer.theme = here.theme;
    if (layer.of_objects) {
      for (const Node object : node.children("object")) {
        if (++objects_ > kMaxObjects) return fail("it has over {} objects", kMaxObjects);
        layer.objects.push_back(read_object(object, here));
      }
      return {};
    }

    const Node data = node.child("data");
    const Cell shift{to_cell((here.offset_x / tile_width_) + 0.5),
                     to_cell((here.offset_y / tile_height_) + 0.5)};
    Result<void> read;
    if (map_.size) read = read_tiles(layer, data, data, node, shift);
    for (const Node chunk : data.children("chunk")) {
      const Cell corner{to_cell(chunk.attribute("x").as_int()),
                        to_cell(chunk.attribute("y").as_int())};
      if (read) read = read_tiles(layer, data, chunk, chunk, corner + shift);
    }
    if (read) return {};
    return fail("layer \"{}\": {}", node.attribute("name").value(), read.error().message);
  }

  /// `data` says how the tiles are encoded, `holder` holds them, and `sized` says how many.
  Result<void> read_tiles(Layer& layer, Node data, Node holder, Node sized, Cell corner) {
    const Result<Cell> size = size_of(sized);
    if (!size) return fail("it {}", size.error().message);
    const std::size_t count = static_cast<std::size_t>(size->x) * size->y;
    tiles_ += count;
    if (tiles_ > kMaxTiles) return fail("with it the map has over {} tiles", kMaxTiles);

    Result<std::vector<std::uint32_t>> numbers;
    if (const std::string encoding = folded(data.attribute("encoding").value());
        !encoding.empty()) {
      numbers = decode_tiles(holder.text().get(), encoding,
                             folded(data.attribute("compression").value()), count);
      if (!numbers) return fail(numbers);
    } else {
      for (const Node tile : holder.children("tile")) {
        numbers->push_back(tile.attribute("gid").as_uint());
      }
      if (numbers->size() != count) return fail("it has {} tiles, not {}", numbers->size(), count);
    }
    for (int i = 0; i < std::ssize(*numbers); ++i) {
      const Gid gid{(*numbers)[i]};
      if (gid.number() != 0) layer.tiles.push_back({corner + Cell{i % size->x, i / size->x}, gid});
    }
    return {};
  }

  [[nodiscard]] Object read_object(Node node, const GroupContext& here) const {
    const auto number = [node](const char* name) { return node.attribute(name).as_double(); };
    const Gid gid{node.attribute("gid").as_uint()};
    // A shape's origin is its top left corner, and a tile's is its bottom left, or on an isometric
    // map its lowest corner. It rotates about that point.
    double across = number("width") / 2;
    double down = number("height") / (gid.number() == 0 ? 2 : -2);
    if (isometric_ && gid.number() != 0) across = down = tile_height_ / -2.0;
    const double turn = number("rotation") * std::numbers::pi / 180;
    const double x = number("x") + (across * std::cos(turn)) - (down * std::sin(turn));
    const double y = number("y") + (across * std::sin(turn)) + (down * std::cos(turn));
    return {
        folded(node.attribute("id").value()),
        folded(node.attribute("name").value()),
        {to_cell((x + here.offset_x) / tile_width_), to_cell((y + here.offset_y) / tile_height_)},
        gid,
        properties_of(node)};
  }

  const FileReader& read_tileset_;
  Map map_;
  bool isometric_ = false;
  int tile_width_ = 1;
  int tile_height_ = 1;
  int groups_ = 0;
  std::size_t tiles_ = 0;
  std::size_t objects_ = 0;
  std::size_t tileset_bytes_left_ = kMaxTilesetBytes;
};

}  // namespace

Result<Map> read_map(ByteView file, const FileReader& read_tileset) {
  pugi::xml_document document;
  const Result<Node> root = parse(document, file, "map");
  if (!root) return fail(root);
  return Reader(read_tileset).read(*root);
}

}  // namespace undercroft::formats::tiled
