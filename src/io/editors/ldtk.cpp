// An LDtk project. Each level is a floor, and those at one depth of a world lie on one plane.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/base/text.hpp"
#include "io/editors/coverage.hpp"
#include "io/editors/json_values.hpp"
#include "io/formats/readers.hpp"

namespace leewave::io {
namespace {

struct LdtkLevel {
  JsonValue json;
  std::string name;
  std::string world;
  /// Its plane: a depth of its world or, in a linear layout, itself.
  std::string part;
  Box box;
  /// What reports call it.
  std::string floor;
};

void add_world(const JsonValue& world, const std::string& name, std::vector<LdtkLevel>& levels) {
  // The linear layouts only list their levels, which have no places.
  const bool linear = world.string_or("worldLayout").starts_with("Linear");
  for (const JsonValue& json : world.items_of("levels")) {
    const Point low = linear ? Point{} : point_of(json, "worldX", "worldY");
    LdtkLevel level{json,
                    json["identifier"].string(),
                    name,
                    name,
                    {low, {low.x + json["pxWid"].number(), low.y + json["pxHei"].number()}}};
    const double depth = json.number_or("worldDepth");
    if (depth != 0) level.part = fmt::format("{}@{}", name, depth);
    if (linear) level.part = fmt::format("{}/{}", name, level.name);
    levels.push_back(std::move(level));
  }
}

std::vector<std::string> distinct(const std::vector<LdtkLevel>& levels,
                                  std::string LdtkLevel::* member) {
  std::set<std::string> seen;
  std::vector<std::string> names;
  for (const LdtkLevel& level : levels) {
    if (seen.insert(level.*member).second) names.push_back(level.*member);
  }
  return names;
}

std::string quoted_names(std::vector<std::string> names) {
  for (std::string& name : names) name = in_quotes(name);
  return listed(names);
}

std::vector<LdtkLevel> choose_levels(const JsonValue& project,
                                     const std::vector<std::string>& choices) {
  std::vector<std::string> wanted;
  for (const std::string& choice : choices) {
    for (const std::string_view name : split(choice, "+")) wanted.emplace_back(name);
  }
  std::vector<LdtkLevel> levels;
  add_world(project, "World", levels);
  for (const JsonValue& world : project.items_of("worlds")) {
    add_world(world, world["identifier"].string(), levels);
  }
  if (levels.empty()) throw Error{"the project has no levels"};

  const auto is_called = [](const LdtkLevel& level, const std::string& name) {
    return name == level.name || name == level.part || name == level.world + '/' + level.name;
  };
  for (const std::string& name : wanted) {
    if (std::ranges::any_of(levels, [&](const auto& level) { return is_called(level, name); }))
      continue;
    throw Error{fmt::format("there is no level {}; there are {}", in_quotes(name),
                            quoted_names(distinct(levels, &LdtkLevel::name)))};
  }
  std::erase_if(levels, [&](const LdtkLevel& level) {
    return !wanted.empty() &&
           std::ranges::none_of(wanted, [&](const auto& name) { return is_called(level, name); });
  });
  // Worlds may use the same names.
  std::map<std::string, int> uses;
  for (const LdtkLevel& level : levels) ++uses[level.name];
  for (LdtkLevel& level : levels) {
    level.floor = uses[level.name] == 1 ? level.name : level.world + '/' + level.name;
  }
  return levels;
}

Point pair_of(const JsonValue& value) {
  if (value.array().size() != 2) value.expected("[x, y]");
  const std::vector<JsonValue> parts = value.items();
  return {parts[0].number(), parts[1].number()};
}

/// A reference, or a list of them, has the entities that it refers to.
Property property_of(const JsonValue& value) {
  Property property{property_text(value)};
  for (const JsonValue& item : value.json().is_array() ? value.items() : std::vector{value}) {
    if (!item.json().is_object() || !item.has("entityIid")) continue;
    property.is_reference = true;
    property.targets.push_back(property_text(item["entityIid"]));
  }
  if (property.is_reference && !value.json().is_array()) property.value = property.targets.front();
  return property;
}

/// Adds the entity to the layer, and an object for each of its fields that holds a point.
void add_entity(const JsonValue& entity, Point corner, EditorLayer& layer, std::size_t& bytes) {
  EditorObject object{.traits = {entity["__identifier"].string()}, .id = entity.string_or("iid")};
  const Point at = pair_of(entity["px"]);
  const Point pivot = entity.has("__pivot") ? pair_of(entity["__pivot"]) : Point{};
  const Point size = point_of(entity, "width", "height");
  const Point low{corner.x + at.x - (pivot.x * size.x), corner.y + at.y - (pivot.y * size.y)};
  const Point high{low.x + size.x, low.y + size.y};
  if (!std::isfinite(high.x + high.y)) entity.fail("its place is out of range");
  object.outline = outline_of({low, high});
  object.label = fmt::format("{}/{}({},{})", layer.label, object.traits.class_name, at.x, at.y);
  for (const JsonValue& field : entity.items_of("fieldInstances")) {
    const std::string& name = field["__identifier"].string();
    const JsonValue value = field["__value"];
    Property& property = object.traits.properties[name] = property_of(value);
    if (lower_case(name) == "name" && value.json().is_string()) object.traits.name = value.string();
    if (!value.json().is_object() || !value.has("cx")) continue;
    const Point cell = point_of(value, "cx", "cy");
    const Point place{corner.x + ((cell.x + 0.5) * layer.tile_size),
                      corner.y + ((cell.y + 0.5) * layer.tile_size)};
    if (!std::isfinite(place.x + place.y)) value.fail("its place is out of range");
    property.targets = {object.label + '.' + name};
    layer.objects.push_back({{}, property.targets[0], property.targets[0], {{place}}, true});
    count_bytes(layer.objects.back(), bytes);
  }
  count_bytes(object, bytes);
  layer.objects.push_back(std::move(object));
}

Shape shape_of(const JsonValue& layer) {
  return editor_shape(layer["__cHei"].number(), layer["__cWid"].number());
}

/// Adds to `total` before any tile is stored: a layer of a few bytes can claim any size.
void count_tiles_of(const JsonValue& level, std::int64_t& total) {
  for (const JsonValue& layer : level.items_of("layerInstances")) {
    if (layer["__type"].string() == "Entities") continue;
    count_tiles(shape_of(layer), total);
    // An IntGrid with rules has pictures beside its values.
    if (layer["__type"].string() == "IntGrid" && layer.has("__tilesetDefUid")) {
      count_tiles(shape_of(layer), total);
    }
  }
}

void add_class(Traits& traits, const std::string& name) {
  if (name.empty()) return;
  if (traits.class_name.empty()) {
    traits.class_name = name;
  } else {
    traits.tags.push_back(name);
  }
}

class LdtkReader {
 public:
  /// The names and groups of IntGrid values, and the enum tags of tiles, serve as their classes.
  explicit LdtkReader(const JsonValue& project) {
    if (!project.has("defs")) return;
    for (const JsonValue& layer : project["defs"].items_of("layers")) add_values(layer);
    for (const JsonValue& tileset : project["defs"].items_of("tilesets")) add_tags(tileset);
  }

  void add_level(const JsonValue& json, const LdtkLevel& level) {
    const auto [low, high] = level.box;
    editor_.floors.push_back(
        {.name = level.floor,
         .part = level.part,
         .plane = planes_.try_emplace(level.part, planes_.size()).first->second,
         .corner = low,
         .size = Point{high.x - low.x, high.y - low.y}});
    std::vector<JsonValue> layers = json["layerInstances"].items();
    std::ranges::reverse(layers);  // they are listed from the top down
    for (const JsonValue& layer : layers) add_layer(layer, level);
  }

  const EditorMap& editor() const { return editor_; }

 private:
  void add_layer(const JsonValue& json, const LdtkLevel& level) {
    const std::string& name = json["__identifier"].string();
    const std::string& type = json["__type"].string();
    EditorLayer layer{.names = {name, level.name + '/' + name},
                      .label = level.name + '/' + name,
                      .floor = editor_.floors.size() - 1,
                      .tile_size = json["__gridSize"].number()};
    count_bytes(layer, bytes_);
    if (layer.tile_size < 1) json["__gridSize"].expected("a size of at least 1");
    const Point offset = point_of(json, "__pxTotalOffsetX", "__pxTotalOffsetY");
    const Point corner{level.box.low.x + offset.x, level.box.low.y + offset.y};
    for (const JsonValue& entity : json.items_of("entityInstances")) {
      add_entity(entity, corner, layer, bytes_);
    }
    if (type == "IntGrid") {
      EditorLayer values = layer;
      values.tiles = Tiles::values;
      values.tile_traits = traits_of(json, "layerDefUid");
      const Shape shape = shape_of(json);
      values.patches.push_back({corner, shape, tiles_of(json["intGridCsv"], shape.size())});
      editor_.layers.push_back(std::move(values));
      layer.tiles = Tiles::pictures_of_values;
    }
    layer.value_bias = 1;  // here 0 is a tile
    layer.tile_traits = traits_of(json, "__tilesetDefUid");
    if (type == "IntGrid" && layer.tile_traits->empty()) return;
    if (type != "Entities") place_tiles(json, corner, layer);
    editor_.layers.push_back(std::move(layer));
  }

  /// A tile on top of another is a patch by itself.
  static void place_tiles(const JsonValue& json, Point corner, EditorLayer& layer) {
    const Shape shape = shape_of(json);
    layer.patches.push_back({corner, shape, std::vector<std::uint32_t>(shape.size())});
    for (const std::string_view field : {"autoLayerTiles", "gridTiles"}) {
      for (const JsonValue& tile : json.items_of(field)) {
        const Point at = pair_of(tile["px"]);
        const double row = std::round(at.y / layer.tile_size);
        const double col = std::round(at.x / layer.tile_size);
        if (row < 0 || row >= shape.rows || col < 0 || col >= shape.cols) continue;
        const auto id = static_cast<std::uint32_t>(tile["t"].integer() + 1);
        std::uint32_t& lowest =
            layer.patches.front().tiles[static_cast<std::size_t>((row * shape.cols) + col)];
        if (lowest == 0) {
          lowest = id;
        } else {
          const Point place{corner.x + (col * layer.tile_size), corner.y + (row * layer.tile_size)};
          layer.patches.push_back({place, {1, 1}, {id}});
        }
      }
    }
  }

  std::shared_ptr<const TileTraits> traits_of(const JsonValue& layer, std::string_view uid) const {
    const auto traits = traits_by_uid_.find(layer.number_or(uid, -1));
    return traits == traits_by_uid_.end() ? std::make_shared<TileTraits>() : traits->second;
  }

  void add_values(const JsonValue& layer) {
    std::map<double, std::string> groups;
    for (const JsonValue& group : layer.items_of("intGridValuesGroups")) {
      groups[group.number_or("uid")] = group.string_or("identifier");
    }
    const auto all = traits_by_uid_[layer.number_or("uid")] = std::make_shared<TileTraits>();
    for (const JsonValue& value : layer.items_of("intGridValues")) {
      Traits& traits = (*all)[value["value"].integer()] = {};
      add_class(traits, value.string_or("identifier"));
      add_class(traits, groups[value.number_or("groupUid", -1)]);
      count_bytes(traits, bytes_);
    }
  }

  void add_tags(const JsonValue& tileset) {
    const auto all = traits_by_uid_[tileset.number_or("uid")] = std::make_shared<TileTraits>();
    for (const JsonValue& tag : tileset.items_of("enumTags")) {
      const Traits tagged{.tags = {tag["enumValueId"].string()}};
      for (const JsonValue& id : tag.items_of("tileIds")) {
        count_bytes(tagged, bytes_);
        add_class((*all)[id.integer() + 1], tagged.tags.front());
      }
    }
    for (const JsonValue& data : tileset.items_of("customData")) {
      (*all)[data["tileId"].integer() + 1].properties["data"] = {data.string_or("data")};
    }
  }

  std::map<double, std::shared_ptr<TileTraits>> traits_by_uid_;
  std::map<std::string, std::size_t> planes_;
  EditorMap editor_;
  std::size_t bytes_ = 0;
};

}  // namespace

Map read_ldtk(Source& source, const JsonValue& project) {
  LdtkReader reader{project};
  std::int64_t tiles = 0;
  if (project.has("layerInstances")) {  // the file of one level, opened by itself
    count_tiles_of(project, tiles);
    const std::string& name = project["identifier"].string();
    reader.add_level(project,
                     {project, name, "", "", {{}, point_of(project, "pxWid", "pxHei")}, name});
    return interpret(reader.editor(), source.options->legend, Format::ldtk);
  }
  const std::vector<LdtkLevel> levels = choose_levels(project, source.options->levels);
  for (const LdtkLevel& level : levels) count_tiles_of(level.json, tiles);
  for (const LdtkLevel& level : levels) {
    if (!level.json.has("externalRelPath") || level.json.has("layerInstances")) {
      reader.add_level(level.json, level);
      continue;
    }
    const auto path =
        source.path.parent_path() / path_from_utf8(level.json["externalRelPath"].string());
    const Json document = source.with_companion(path, "level file", parse_json);
    try {
      count_tiles_of(JsonValue{document}, tiles);
      reader.add_level(JsonValue{document}, level);
    } catch (const Error& error) {
      Source::fail_in_companion(path, "level file", error);
    }
  }
  return interpret(reader.editor(), source.options->legend, Format::ldtk);
}

}  // namespace leewave::io
