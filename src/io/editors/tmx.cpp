// Tiled's XML files: maps (.tmx), tilesets (.tsx) and templates (.tx).
#include <fmt/format.h>

#include <cmath>
#include <pugixml.hpp>

#include "io/base/limits.hpp"
#include "io/base/text.hpp"
#include "io/editors/tiled.hpp"

namespace leewave::io {
namespace {

std::optional<double> optional_number(pugi::xml_node node, const char* name) {
  const pugi::xml_attribute attribute = node.attribute(name);
  if (attribute.empty()) return std::nullopt;
  const auto value = parse_number(attribute.value());
  if (!value || !std::isfinite(*value)) {
    throw Error{fmt::format("in <{}>, \"{}\" must be a number, but is {}", node.name(), name,
                            in_quotes(attribute.value()))};
  }
  return value;
}

Point point_in(pugi::xml_node node, const char* x, const char* y) {
  return {optional_number(node, x).value_or(0), optional_number(node, y).value_or(0)};
}

std::uint32_t tile_id_in(pugi::xml_node node, const char* name) {
  const double id = optional_number(node, name).value_or(0);
  if (id < 0 || id > UINT32_MAX) throw Error{fmt::format("{} is not the id of a tile", id)};
  return static_cast<std::uint32_t>(id);
}

/// The members of a property with a class of its own are named as in "physics.collides".
void add_properties(pugi::xml_node node, const std::string& prefix, int depth, Properties& all) {
  if (depth > kMaxNesting) {
    throw Error{fmt::format("properties nest deeper than the limit of {}", kMaxNesting)};
  }
  for (const pugi::xml_node property : node.child("properties").children("property")) {
    const std::string name = member_name(prefix, property.attribute("name").value());
    const std::string_view type = property.attribute("type").value();
    add_properties(property, name, depth + 1, all);
    if (!property.child("properties").empty()) continue;
    Property& own = all[name] = {property.attribute("value").as_string(property.child_value())};
    own.is_file = type == "file";
    if (type == "object") add_target(own.value, own);
    for (const pugi::xml_node item : property.children("item")) {
      if (std::string_view{item.attribute("type").value()} != "object") continue;
      add_target(item.attribute("value").value(), own);
    }
  }
}

/// Tiled 1.9 alone saved `type` as `class`.
Traits traits_in(pugi::xml_node node) {
  Traits traits{node.attribute("type").as_string(node.attribute("class").value()),
                node.attribute("name").value()};
  add_properties(node, "", 0, traits.properties);
  return traits;
}

std::vector<Point> points_in(pugi::xml_node form) {
  const std::vector<std::string_view> parts = split(form.attribute("points").value(), ", \t\r\n");
  std::vector<Point> points;
  for (std::size_t i = 0; i < parts.size(); i += 2) {
    const auto x = parse_number(parts[i]);
    const auto y = i + 1 < parts.size() ? parse_number(parts[i + 1]) : std::nullopt;
    if (!x || !y) throw Error{fmt::format("the points of a <{}> are damaged", form.name())};
    points.push_back({*x, *y});
  }
  return points;
}

TiledObject object_in(pugi::xml_node node) {
  TiledObject object{.id = node.attribute("id").value(),
                     .template_file = node.attribute("template").value(),
                     .traits = traits_in(node),
                     .at = point_in(node, "x", "y"),
                     .width = optional_number(node, "width"),
                     .height = optional_number(node, "height"),
                     .rotation = optional_number(node, "rotation")};
  if (!node.attribute("gid").empty()) object.tile = tile_id_in(node, "gid");
  for (const auto& [name, form] : kObjectForms) {
    if (node.child(name).empty()) continue;
    object.form = form;
    object.points = points_in(node.child(name));
  }
  return object;
}

TiledTile tile_in(pugi::xml_node node) {
  const pugi::xml_node sized = node.attribute("width").empty() ? node.child("image") : node;
  TiledTile tile{traits_in(node), point_in(sized, "width", "height")};
  for (const pugi::xml_node shape : node.child("objectgroup").children("object")) {
    tile.shapes.push_back(object_in(shape));
  }
  return tile;
}

TiledTileset tileset_in(pugi::xml_node node) {
  TiledTileset tileset{
      .first_id = tile_id_in(node, "firstgid"),
      .source = node.attribute("source").value(),
      .alignment = node.attribute("objectalignment").value(),
      .tile_size = point_in(node, "tilewidth", "tileheight"),
      .tile_offset = point_in(node.child("tileoffset"), "x", "y"),
      .fits_grid = std::string_view{node.attribute("tilerendersize").value()} == "grid"};
  for (const pugi::xml_node tile : node.children("tile")) {
    tileset.tiles[tile_id_in(tile, "id")] = tile_in(tile);
  }
  return tileset;
}

/// The tiles in `holder`, which is `data` itself or one of its chunks.
std::vector<std::uint32_t> tiles_in(pugi::xml_node holder, pugi::xml_node data, std::size_t count) {
  if (!data.attribute("encoding").empty()) {
    return decode_tiles(holder.child_value(), data.attribute("encoding").value(),
                        data.attribute("compression").value(), count);
  }
  std::vector<std::uint32_t> tiles;
  for (const pugi::xml_node tile : holder.children("tile"))
    tiles.push_back(tile_id_in(tile, "gid"));
  require_tile_count(tiles.size(), count);
  return tiles;
}

/// `frame` gives the place of the tiles in `holder`.
void add_patch_in(pugi::xml_node frame, pugi::xml_node holder, pugi::xml_node data,
                  TiledLayer& layer) {
  const Point size = point_in(frame, "width", "height");
  const Shape shape = editor_shape(size.y, size.x);
  layer.patches.push_back({point_in(frame, "x", "y"), shape});
  layer.decoders.emplace_back([=] { return tiles_in(holder, data, shape.size()); });
}

std::vector<TiledLayer> layers_in(pugi::xml_node parent, bool infinite, int depth) {
  if (depth > kMaxNesting) {
    throw Error{fmt::format("groups nest deeper than the limit of {}", kMaxNesting)};
  }
  std::vector<TiledLayer> layers;
  for (const pugi::xml_node node : parent.children()) {
    const std::string_view kind = node.name();
    if (kind != "layer" && kind != "objectgroup" && kind != "group" && kind != "imagelayer")
      continue;
    TiledLayer layer{traits_in(node), point_in(node, "offsetx", "offsety")};
    try {
      const pugi::xml_node data = node.child("data");
      for (const pugi::xml_node chunk : data.children("chunk")) {
        add_patch_in(chunk, chunk, data, layer);
      }
      if (kind == "layer" && !infinite && layer.patches.empty()) {
        add_patch_in(node, data, data, layer);
      }
      for (const pugi::xml_node object : node.children("object")) {
        layer.objects.push_back(object_in(object));
      }
    } catch (const Error& error) {
      fail_in_layer(layer, error);
    }
    layer.layers = layers_in(node, infinite, depth + 1);
    layers.push_back(std::move(layer));
  }
  return layers;
}

/// Refuses a map that is past the limits by its first tag, before the rest is parsed.
void require_first_tag_fits(std::string_view text) {
  constexpr std::size_t kLookedAt = 4096;
  if (text.size() <= kLookedAt) return;
  pugi::xml_document head;  // pugixml keeps what it has read when the text breaks off
  head.load_buffer(text.data(), kLookedAt);
  const pugi::xml_node map = head.child("map");
  if (map.first_child().empty() || map.attribute("infinite").as_bool()) return;
  const Point size = point_in(map, "width", "height");
  editor_shape(size.y, size.x);
}

}  // namespace

bool is_xml(std::string_view text) {
  text = trimmed(text);
  return text.starts_with("<?xml") || text.starts_with("<map ") || text.starts_with("<!--") ||
         text.starts_with("<tileset ") || text.starts_with("<template>");
}

TiledFile parse_tmx(std::string_view text) {
  require_first_tag_fits(text);
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default & ~pugi::parse_eol);
  if (!result) {
    fail_at(text, result.offset,
            fmt::format("this XML is cut short or damaged: {}", lower_case(result.description())));
  }
  const pugi::xml_node root = document.document_element();
  TiledFile file{.is_map = std::string_view{root.name()} == "map",
                 .orientation = root.attribute("orientation").as_string("orthogonal"),
                 .infinite = root.attribute("infinite").as_bool(),
                 .size = point_in(root, "width", "height"),
                 .tile_size = point_in(root, "tilewidth", "tileheight"),
                 .skew = point_in(root, "skewx", "skewy"),
                 .properties = traits_in(root).properties};
  if (file.is_map) require_square_grid(file);
  if (std::string_view{root.name()} == "tileset") file.tilesets.push_back(tileset_in(root));
  for (const pugi::xml_node tileset : root.children("tileset")) {
    file.tilesets.push_back(tileset_in(tileset));
  }
  file.layers = layers_in(root, file.infinite, 0);
  decode_layers(file.layers);
  if (!root.child("object").empty()) file.object = object_in(root.child("object"));
  return file;
}

}  // namespace leewave::io
