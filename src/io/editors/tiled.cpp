// From a Tiled file to layers: follows tilesets and templates, opens groups, and turns pixels into
// tile widths.
#include "io/editors/tiled.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/base/text.hpp"
#include "io/editors/coverage.hpp"
#include "io/editors/tiled_shapes.hpp"
#include "io/json/document.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

/// Makes the field `map` of a template or a tile, from the file `source`, a path from the map.
void rebase_map_field(Traits& traits, const std::string& source) {
  for (auto& [name, property] : traits.properties) {
    if (!property.is_file || property.value.empty() || lower_case(name) != "map") continue;
    property.value = utf8_of(path_from_utf8(source).parent_path() / path_from_utf8(property.value));
  }
}

void inherit(Traits& traits, const Traits& base) {
  if (traits.class_name.empty()) traits.class_name = base.class_name;
  if (traits.name.empty()) traits.name = base.name;
  traits.properties.insert(base.properties.begin(), base.properties.end());
}

/// Never null: a tile of which nothing is said is a plain one.
std::pair<const TiledTileset*, const TiledTile*> find_tile(
    const std::vector<TiledTileset>& tilesets, std::uint32_t id) {
  static const TiledTileset kNoTileset{.first_id = 0};
  static const TiledTile kPlainTile;
  const TiledTileset* best = &kNoTileset;
  for (const TiledTileset& tileset : tilesets) {
    if (tileset.first_id <= id && tileset.first_id > best->first_id) best = &tileset;
  }
  const auto tile = best->tiles.find(id - best->first_id);
  return {best, tile == best->tiles.end() ? &kPlainTile : &tile->second};
}

class TiledReader {
 public:
  TiledReader(TiledFile map, std::filesystem::path folder, TiledLibrary& library)
      : library_{&library},
        folder_{std::move(folder)},
        map_{std::move(map)},
        isometric_{map_.orientation == "isometric"} {
    if (map_.orientation != "oblique") map_.skew = {};
  }

  EditorMap read(Point place) && {
    if (!map_.is_map) {
      throw Error{
          "this is not a Tiled map, though it may be a tileset or a template; open the map"};
    }
    load_tilesets(map_, folder_);
    for (const TiledTileset& tileset : map_.tilesets) {
      for (const auto& [id, tile] : tileset.tiles) {
        add_tile(tileset, tile, tileset.first_id + id);
        has_solid_parts_ |= !tile.shapes.empty();
      }
    }
    editor_.properties = map_.properties;
    EditorFloor& floor = editor_.floors.emplace_back();
    floor.corner = tiles_from_screen(place);
    require_in_range({{floor.corner}}, "its place");
    if (!map_.infinite) floor.size = map_.size;
    for (TiledLayer& layer : map_.layers) add_layer(layer, place, {});
    return std::move(editor_);
  }

 private:
  void load_tilesets(TiledFile& file, const std::filesystem::path& folder) {
    for (TiledTileset& tileset : file.tilesets) {
      // A path that begins with a colon is built into Tiled.
      if (tileset.source.empty() || tileset.source.starts_with(':')) continue;
      const TiledFile& own = companion(folder / path_from_utf8(tileset.source), "tileset");
      if (own.is_map || own.object || own.tilesets.empty()) {
        throw Error{fmt::format("{} is not a Tiled tileset", in_quotes(tileset.source))};
      }
      const std::uint32_t first_id = tileset.first_id;
      const std::string source = tileset.source;
      tileset = own.tilesets.front();
      tileset.first_id = first_id;
      for (auto& [id, tile] : tileset.tiles) rebase_map_field(tile.traits, source);
      tileset.source.clear();
    }
  }

  TiledFile& companion(const std::filesystem::path& path, std::string_view role) {
    const auto [entry, is_new] = library_->files.try_emplace(path.lexically_normal());
    if (is_new) entry->second = library_->source->with_companion(path, role, parse_tiled);
    return entry->second;
  }

  /// Fills in what the object leaves to its template. Returns the file whose tilesets it uses.
  const TiledFile& apply_template(TiledObject& object) {
    if (object.template_file.empty()) return map_;
    const std::filesystem::path path = folder_ / path_from_utf8(object.template_file);
    TiledFile& file = companion(path, "template");
    if (!file.object) {
      throw Error{fmt::format("{} is not a Tiled template", in_quotes(object.template_file))};
    }
    load_tilesets(file, path.parent_path());
    const TiledObject& base = *file.object;
    Traits inherited = base.traits;
    rebase_map_field(inherited, object.template_file);
    inherit(object.traits, inherited);
    if (!object.width) object.width = base.width;
    if (!object.height) object.height = base.height;
    if (!object.rotation) object.rotation = base.rotation;
    if (!object.form) {
      object.form = base.form;
      object.points = base.points;
    }
    if (object.tile) return map_;
    object.tile = base.tile;
    return file;
  }

  // An isometric map stores places along its own two axes, each tile as long as it is high, and an
  // oblique one stores them unskewed. Both turn objects and shift layers on the screen.

  Point screen_from_stored(Point stored) const {
    const Point tile = map_.tile_size;
    if (isometric_) return {(stored.x - stored.y) * tile.x / tile.y / 2, (stored.x + stored.y) / 2};
    return {stored.x + (stored.y * map_.skew.x / tile.y),
            stored.y + (stored.x * map_.skew.y / tile.x)};
  }
  Point tiles_from_screen(Point screen) const {
    const Point tiles{screen.x / map_.tile_size.x, screen.y / map_.tile_size.y};
    if (isometric_) return {tiles.y + tiles.x, tiles.y - tiles.x};
    const Point skew{map_.skew.x / map_.tile_size.x, map_.skew.y / map_.tile_size.y};
    const double area = 1 - (skew.x * skew.y);
    return {(tiles.x - (skew.x * tiles.y)) / area, (tiles.y - (skew.y * tiles.x)) / area};
  }

  /// `id` may have the bits of a flip.
  void add_tile(const TiledTileset& tileset, const TiledTile& tile, std::uint32_t id) {
    Traits& traits = (*tile_traits_)[id] = tile.traits;
    traits.solid_parts = solid_parts_in_layer(tileset, tile, id, map_.tile_size);
    // The shapes of an isometric tile are drawn on its picture, and not on the ground.
    if (isometric_ && !traits.solid_parts.empty()) {
      traits.solid_parts = {outline_of({{0, 0}, {1, 1}})};
    }
    for (const Outline& part : traits.solid_parts) require_in_range(part, "a tile's shape");
    count_bytes(traits, library_->bytes);
  }

  static void require_in_range(const Outline& outline, const std::string& label) {
    for (const Point point : outline.points) {
      if (!std::isfinite(point.x + point.y)) throw Error{printable(label) + " is out of range"};
    }
  }

  /// A flipped tile is the same tile, unless it has solid parts.
  std::uint32_t without_needless_flips(std::uint32_t flipped) {
    const std::uint32_t id = flipped & kTileIdMask;
    if (id == flipped || !has_solid_parts_) return id;
    if (tile_traits_->contains(flipped)) return flipped;
    const auto [tileset, tile] = find_tile(map_.tilesets, id);
    if (tile->shapes.empty()) return id;
    add_tile(*tileset, *tile, flipped);
    return flipped;
  }

  /// Gives a tile object the traits and the solid parts of its tile. Returns its outline.
  Outline show_tile(TiledObject& object, const TiledFile& owner) const {
    const auto [tileset, tile] = find_tile(owner.tilesets, *object.tile & kTileIdMask);
    inherit(object.traits, tile->traits);
    TileObjectShapes shapes = shapes_of_tile_object(object, *tileset, *tile, isometric_);
    if (isometric_) {
      // The picture stands upright, on the ground one tile high at its foot.
      const auto [low, high] = box_around(shapes.picture.points);
      shapes.picture = {{{(low.x + high.x) / 2, high.y - (map_.tile_size.y / 2)}}};
      if (!shapes.solid_parts.empty()) shapes.solid_parts = {shapes.picture};
    }
    object.traits.solid_parts = std::move(shapes.solid_parts);
    return std::move(shapes.picture);
  }

  void add_object(TiledObject& object, Point offset, EditorLayer& layer) {
    const TiledFile& owner = apply_template(object);
    Traits& traits = object.traits;
    // A text is a note for people, whatever it is called, unless it has a class.
    if (object.form == ObjectForm::text && traits.class_name.empty()) return;
    Outline outline = object.tile ? show_tile(object, owner) : plain_outline(object);

    const std::string& name = traits.name.empty() ? traits.class_name : traits.name;
    const std::string label = fmt::format("{}/{}#{}", layer.label, name, object.id);
    const Point at = screen_from_stored(object.at);
    const bool is_on_screen = isometric_ && object.tile;
    const auto place = [&](Outline& shape) {
      for (Point& point : shape.points) {
        point = turned(is_on_screen ? point : screen_from_stored(point), object);
        point = tiles_from_screen({offset.x + at.x + point.x, offset.y + at.y + point.y});
      }
      require_in_range(shape, label);
    };
    place(outline);
    std::ranges::for_each(traits.solid_parts, place);
    layer.objects.push_back({std::move(traits), object.id, label, std::move(outline)});
    count_bytes(layer.objects.back(), library_->bytes);
  }

  void add_layer(TiledLayer& tiled, Point offset, const EditorLayer& group) {
    offset = {offset.x + tiled.offset.x, offset.y + tiled.offset.y};
    const Traits& traits = tiled.traits;
    EditorLayer layer{.names = {traits.name},
                      .label = group.names.empty() ? traits.name : group.label + '/' + traits.name,
                      .group = group.label,
                      .properties = traits.properties,
                      .tile_traits = tile_traits_};
    if (!group.names.empty()) layer.names.push_back(layer.label);
    if (!traits.class_name.empty()) layer.names.push_back(traits.class_name);
    layer.names.insert(layer.names.end(), group.names.begin(), group.names.end());
    layer.properties.insert(group.properties.begin(), group.properties.end());
    count_bytes(layer, library_->bytes);
    for (TiledLayer& inner : tiled.layers) add_layer(inner, offset, layer);
    if (!tiled.layers.empty()) return;

    const Point shift = tiles_from_screen(offset);
    require_in_range({{shift}}, layer.label);
    layer.patches = std::move(tiled.patches);
    for (TilePatch& patch : layer.patches) {
      count_tiles(patch.shape, library_->tiles);
      patch.corner = {patch.corner.x + shift.x, patch.corner.y + shift.y};
      for (std::uint32_t& tile : patch.tiles) {
        if (tile > kTileIdMask) tile = without_needless_flips(tile);
      }
    }
    for (TiledObject& object : tiled.objects) add_object(object, offset, layer);
    editor_.layers.push_back(std::move(layer));
  }

  TiledLibrary* library_;
  std::filesystem::path folder_;
  TiledFile map_;
  bool isometric_;
  bool has_solid_parts_ = false;
  std::shared_ptr<TileTraits> tile_traits_ = std::make_shared<TileTraits>();
  EditorMap editor_;
};

}  // namespace

void require_square_grid(const TiledFile& file) {
  if (file.orientation != "orthogonal" && file.orientation != "isometric" &&
      file.orientation != "oblique") {
    throw Error{fmt::format(
        "this map is {}, and only orthogonal, isometric and oblique maps have a square grid",
        printable(file.orientation))};
  }
  if (file.tile_size.x < 1 || file.tile_size.y < 1) {
    throw Error{"the map's tilewidth and tileheight must be at least 1"};
  }
  if (file.orientation == "oblique" &&
      file.skew.x * file.skew.y == file.tile_size.x * file.tile_size.y) {
    throw Error{"the map's skew leaves its tiles no area"};
  }
  if (!file.infinite) editor_shape(file.size.y, file.size.x);
}

std::string member_name(const std::string& owner, std::string_view member) {
  // Each member repeats the name of its owner, so a long one could take any amount of memory.
  constexpr std::size_t kLongestOwner = 255;
  if (owner.size() > kLongestOwner) {
    throw Error{fmt::format("the name of the property {} is longer than the limit of {} bytes",
                            in_quotes(owner), kLongestOwner)};
  }
  return owner.empty() ? std::string{member} : fmt::format("{}.{}", owner, member);
}

void add_target(const std::string& id, Property& property) {
  property.is_reference = true;
  if (!id.empty() && id != "0") property.targets.push_back(id);
}

TiledFile parse_tiled(std::string_view text) {
  text = trimmed(without_byte_order_mark(text));
  if (!text.starts_with('{')) return parse_tmx(text);
  const Json document = parse_json(text);
  return parse_tmj(JsonValue{document});
}

EditorMap layers_of_map(TiledFile map, const std::filesystem::path& folder, Point place,
                        TiledLibrary& library) {
  return TiledReader{std::move(map), folder, library}.read(place);
}

}  // namespace leewave::io
