// Tiled's JSON files: maps (.tmj), tilesets (.tsj) and templates (.tj).
#include "io/base/text.hpp"
#include "io/editors/json_values.hpp"
#include "io/editors/tiled.hpp"

namespace leewave::io {
namespace {

std::uint32_t tile_id_of(const JsonValue& value) {
  return static_cast<std::uint32_t>(value.integer());
}

/// From an object of names and values. Members are named as in "physics.collides".
void add_members(const JsonValue& members, const std::string& owner, Properties& all) {
  if (!members.json().is_object()) {
    all[owner] = {property_text(members)};
    return;
  }
  for (const auto& [name, value] : members.fields()) {
    add_members(value, member_name(owner, name), all);
  }
}

/// Before Tiled 1.2, properties were an object and not a list.
Properties properties_of(const JsonValue& value) {
  Properties all;
  if (value.has("properties") && value["properties"].json().is_object()) {
    add_members(value["properties"], "", all);
    return all;
  }
  for (const JsonValue& property : value.items_of("properties")) {
    const std::string& name = property["name"].string();
    add_members(property["value"], name, all);
    const std::string type = property.string_or("type");
    if (type == "file") all[name].is_file = true;
    if (type == "object") add_target(property_text(property["value"]), all[name]);
    if (type != "list") continue;
    for (const JsonValue& item : property.items_of("value")) {
      if (item.string_or("type") == "object") add_target(property_text(item["value"]), all[name]);
    }
  }
  return all;
}

/// Tiled 1.9 alone saved `type` as `class`.
Traits traits_of(const JsonValue& value) {
  return {value.string_or("type", value.string_or("class")), value.string_or("name"),
          properties_of(value)};
}

TiledObject object_of(const JsonValue& value) {
  const auto number = [&](std::string_view field) {
    return value.has(field) ? std::optional{value[field].number()} : std::nullopt;
  };
  TiledObject object{.id = value.has("id") ? property_text(value["id"]) : "",
                     .template_file = value.string_or("template"),
                     .traits = traits_of(value),
                     .at = point_of(value, "x", "y"),
                     .width = number("width"),
                     .height = number("height"),
                     .rotation = number("rotation")};
  if (value.has("gid")) object.tile = tile_id_of(value["gid"]);
  for (const auto& [field, form] : kObjectForms) {
    if (!value.has(field) || value[field].json() == false) continue;
    object.form = form;
    if (!value[field].json().is_array()) continue;
    for (const JsonValue& point : value[field].items()) {
      object.points.push_back(point_of(point, "x", "y"));
    }
  }
  return object;
}

TiledTile tile_of(const JsonValue& value) {
  TiledTile tile{traits_of(value), value.has("width")
                                       ? point_of(value, "width", "height")
                                       : point_of(value, "imagewidth", "imageheight")};
  if (value.has("objectgroup")) {
    for (const JsonValue& shape : value["objectgroup"].items_of("objects")) {
      tile.shapes.push_back(object_of(shape));
    }
  }
  return tile;
}

/// The items of `field`, which is a list of things with an `id` or, before Tiled 1.2, an object.
std::vector<std::pair<std::uint32_t, JsonValue>> by_tile_id(const JsonValue& tileset,
                                                            std::string_view field) {
  std::vector<std::pair<std::uint32_t, JsonValue>> items;
  if (tileset.has(field) && tileset[field].json().is_object()) {
    for (const auto& [name, item] : tileset[field].fields()) {
      const auto id = parse_integer(name);
      if (!id) item.fail("its name must be the id of a tile");
      items.emplace_back(*id, item);
    }
    return items;
  }
  for (const JsonValue& item : tileset.items_of(field))
    items.emplace_back(tile_id_of(item["id"]), item);
  return items;
}

TiledTileset tileset_of(const JsonValue& value) {
  TiledTileset tileset{.first_id = value.has("firstgid") ? tile_id_of(value["firstgid"]) : 1,
                       .source = value.string_or("source"),
                       .alignment = value.string_or("objectalignment"),
                       .tile_size = point_of(value, "tilewidth", "tileheight"),
                       .fits_grid = value.string_or("tilerendersize") == "grid"};
  if (value.has("tileoffset")) tileset.tile_offset = point_of(value["tileoffset"], "x", "y");
  for (const auto& [id, tile] : by_tile_id(value, "tiles")) tileset.tiles[id] = tile_of(tile);
  for (const auto& [id, members] : by_tile_id(value, "tileproperties")) {
    add_members(members, "", tileset.tiles[id].traits.properties);
  }
  return tileset;
}

/// `holder` is the layer's own `json`, or one of its chunks.
void add_patch_of(const JsonValue& holder, const JsonValue& json, TiledLayer& layer) {
  const Shape shape = editor_shape(holder["height"].number(), holder["width"].number());
  layer.patches.push_back({point_of(holder, "x", "y"), shape});
  layer.decoders.emplace_back([data = holder["data"], json, shape] {
    return data.json().is_string()
               ? decode_tiles(data.string(), json.string_or("encoding", "base64"),
                              json.string_or("compression"), shape.size())
               : tiles_of(data, shape.size());
  });
}

std::vector<TiledLayer> layers_of(const JsonValue& parent) {
  std::vector<TiledLayer> layers;
  for (const JsonValue& value : parent.items_of("layers")) {
    TiledLayer layer{{value.string_or("class"), value.string_or("name"), properties_of(value)},
                     point_of(value, "offsetx", "offsety")};
    try {
      for (const JsonValue& chunk : value.items_of("chunks")) {
        add_patch_of(chunk, value, layer);
      }
      if (value.string_or("type") == "tilelayer" && !value.has("chunks")) {
        add_patch_of(value, value, layer);
      }
      for (const JsonValue& object : value.items_of("objects")) {
        layer.objects.push_back(object_of(object));
      }
    } catch (const Error& error) {
      fail_in_layer(layer, error);
    }
    layer.layers = layers_of(value);
    layers.push_back(std::move(layer));
  }
  return layers;
}

}  // namespace

TiledFile parse_tmj(const JsonValue& root) {
  TiledFile file{.is_map = root.has("layers"),
                 .orientation = root.string_or("orientation", "orthogonal"),
                 .infinite = flag_of(root, "infinite"),
                 .size = point_of(root, "width", "height"),
                 .tile_size = point_of(root, "tilewidth", "tileheight"),
                 .skew = point_of(root, "skewx", "skewy"),
                 .properties = properties_of(root)};
  if (root.has("object")) {
    file.object = object_of(root["object"]);
    if (root.has("tileset")) file.tilesets.push_back(tileset_of(root["tileset"]));
  } else if (file.is_map) {
    require_square_grid(file);
    for (const JsonValue& tileset : root.items_of("tilesets")) {
      file.tilesets.push_back(tileset_of(tileset));
    }
    file.layers = layers_of(root);
    decode_layers(file.layers);
  } else if (root.has("tilewidth")) {
    file.tilesets.push_back(tileset_of(root));
  }
  return file;
}

}  // namespace leewave::io
