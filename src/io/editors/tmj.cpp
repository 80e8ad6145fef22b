// Tiled's JSON files: maps (.tmj), tilesets (.tsj) and templates (.tj).
#include "io/editors/json_values.hpp"
#include "io/editors/tiled.hpp"

namespace leewave::io {
namespace {

std::uint32_t tile_id_of(const JsonValue& value) {
  return static_cast<std::uint32_t>(value.integer()) & kTileIdMask;
}

/// Tiled 1.9 alone saved `type` as `class`.
Traits traits_of(const JsonValue& value) {
  Traits traits{value.string_or("type", value.string_or("class")), value.string_or("name")};
  for (const JsonValue& property : value.items_of("properties")) {
    traits.properties[property["name"].string()] = {property_text(property["value"]),
                                                    property.string_or("type") == "object"};
  }
  return traits;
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
  if (flag_of(value, "ellipse")) object.form = ObjectForm::ellipse;
  for (const auto& [field, form] :
       {std::pair{"polygon", ObjectForm::polygon}, {"polyline", ObjectForm::polyline}}) {
    for (const JsonValue& point : value.items_of(field)) {
      object.form = form;
      object.points.push_back(point_of(point, "x", "y"));
    }
  }
  return object;
}

TiledTileset tileset_of(const JsonValue& value) {
  TiledTileset tileset{.first_id = value.has("firstgid") ? tile_id_of(value["firstgid"]) : 1,
                       .source = value.string_or("source"),
                       .alignment = value.string_or("objectalignment"),
                       .tile_size = point_of(value, "tilewidth", "tileheight")};
  for (const JsonValue& tile : value.items_of("tiles")) {
    tileset.tiles[tile_id_of(tile["id"])] = traits_of(tile);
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
               : tiles_of(data, shape.size(), kTileIdMask);
  });
}

std::vector<TiledLayer> layers_of(const JsonValue& parent) {
  std::vector<TiledLayer> layers;
  for (const JsonValue& value : parent.items_of("layers")) {
    TiledLayer layer{value.string_or("name"), value.string_or("class"),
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
                 .tile_size = point_of(root, "tilewidth", "tileheight")};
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
