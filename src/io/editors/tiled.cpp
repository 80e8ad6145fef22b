// From a Tiled file to layers: follows tilesets and templates, opens groups, and turns pixels into
// tile widths.
#include "io/editors/tiled.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "io/base/text.hpp"
#include "io/json/document.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr int kEllipseCorners = 64;

TiledFile parse_tiled(std::string_view text) {
  text = trimmed(without_byte_order_mark(text));
  if (!text.starts_with('{')) return parse_tmx(text);
  const Json document = parse_json(text);
  return parse_tmj(JsonValue{document});
}

void inherit(Traits& traits, const Traits& base) {
  if (traits.class_name.empty()) traits.class_name = base.class_name;
  if (traits.name.empty()) traits.name = base.name;
  traits.properties.insert(base.properties.begin(), base.properties.end());
}

const TiledTileset* tileset_with(const std::vector<TiledTileset>& tilesets, std::uint32_t tile) {
  const TiledTileset* best = nullptr;
  for (const TiledTileset& tileset : tilesets) {
    if (tileset.first_id <= tile && (best == nullptr || tileset.first_id > best->first_id)) {
      best = &tileset;
    }
  }
  return best;
}

/// Where a tile object is held, as shares of its width and height.
Point anchor_of(std::string_view alignment, bool isometric) {
  if (alignment.empty() || alignment == "unspecified") return {isometric ? 0.5 : 0, 1};
  Point anchor{0.5, 0.5};
  if (alignment.ends_with("left")) anchor.x = 0;
  if (alignment.ends_with("right")) anchor.x = 1;
  if (alignment.starts_with("top")) anchor.y = 0;
  if (alignment.starts_with("bottom")) anchor.y = 1;
  return anchor;
}

/// The object's outline before it is turned, in pixels from its position.
std::vector<Point> plain_outline(const TiledObject& object, Point anchor) {
  if (!object.points.empty()) return object.points;
  const Point size{object.width.value_or(0), object.height.value_or(0)};
  std::vector<Point> outline{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  if (object.form == ObjectForm::ellipse) {
    outline.clear();
    for (int corner = 0; corner < kEllipseCorners; ++corner) {
      const double angle = 2 * std::numbers::pi * corner / kEllipseCorners;
      outline.push_back({(1 + std::cos(angle)) / 2, (1 + std::sin(angle)) / 2});
    }
  }
  for (Point& point : outline)
    point = {(point.x - anchor.x) * size.x, (point.y - anchor.y) * size.y};
  return outline;
}

class TiledReader {
 public:
  TiledReader(Source& source, TiledFile map)
      : source_{&source}, map_{std::move(map)}, isometric_{map_.orientation == "isometric"} {}

  Map read() {
    if (!map_.is_map) {
      throw Error{
          "this is not a Tiled map, though it may be a tileset or a template; open the map"};
    }
    load_tilesets(map_, source_->path.parent_path());
    for (const TiledTileset& tileset : map_.tilesets) {
      for (const auto& [id, traits] : tileset.tiles)
        (*tile_traits_)[tileset.first_id + id] = traits;
    }
    if (!map_.infinite) editor_.areas.push_back({{0, 0}, map_.size});
    for (TiledLayer& layer : map_.layers) add_layer(layer, {}, {}, "");
    return interpret(editor_, source_->options->legend, Format::tiled);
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
      tileset = own.tilesets.front();
      tileset.first_id = first_id;
      tileset.source.clear();
    }
  }

  TiledFile& companion(const std::filesystem::path& path, std::string_view role) {
    const auto [entry, is_new] = companions_.try_emplace(path.lexically_normal());
    if (is_new) entry->second = source_->with_companion(path, role, parse_tiled);
    return entry->second;
  }

  /// Fills in what the object leaves to its template. Returns the file whose tilesets it uses.
  const TiledFile& apply_template(TiledObject& object) {
    if (object.template_file.empty()) return map_;
    const std::filesystem::path path =
        source_->path.parent_path() / path_from_utf8(object.template_file);
    TiledFile& file = companion(path, "template");
    if (!file.object) {
      throw Error{fmt::format("{} is not a Tiled template", in_quotes(object.template_file))};
    }
    load_tilesets(file, path.parent_path());
    const TiledObject& base = *file.object;
    inherit(object.traits, base.traits);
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

  // An isometric map stores places along its own two axes, each tile as long as it is high, but
  // turns objects and shifts layers on the screen.

  Point screen_from_stored(Point stored) const {
    if (!isometric_) return stored;
    return {(stored.x - stored.y) * map_.tile_size.x / map_.tile_size.y / 2,
            (stored.x + stored.y) / 2};
  }
  Point tiles_from_screen(Point screen) const {
    const Point tiles{screen.x / map_.tile_size.x, screen.y / map_.tile_size.y};
    return isometric_ ? Point{tiles.y + tiles.x, tiles.y - tiles.x} : tiles;
  }

  EditorObject to_editor_object(TiledObject& object, Point offset, const std::string& layer) {
    const TiledFile& owner = apply_template(object);
    Point anchor;
    if (object.tile) {
      const TiledTileset none;
      const TiledTileset* found = tileset_with(owner.tilesets, *object.tile);
      const TiledTileset& tileset = found == nullptr ? none : *found;
      const auto tile = tileset.tiles.find(*object.tile - tileset.first_id);
      if (tile != tileset.tiles.end()) inherit(object.traits, tile->second);
      if (object.width.value_or(0) == 0) object.width = tileset.tile_size.x;
      if (object.height.value_or(0) == 0) object.height = tileset.tile_size.y;
      anchor = anchor_of(tileset.alignment, isometric_);
    }
    std::vector<Point> outline = plain_outline(object, anchor);
    if (isometric_ && object.tile) {
      // The picture stands upright, on the ground one tile high at its foot.
      outline = {{(0.5 - anchor.x) * *object.width,
                  ((1 - anchor.y) * *object.height) - (map_.tile_size.y / 2)}};
    } else {
      for (Point& point : outline) point = screen_from_stored(point);
    }

    const Traits& traits = object.traits;
    const std::string& name = traits.name.empty() ? traits.class_name : traits.name;
    const std::string label = fmt::format("{}/{}#{}", layer, name, object.id);
    const Point at = screen_from_stored(object.at);
    const double angle = object.rotation.value_or(0) * std::numbers::pi / 180;
    for (Point& point : outline) {
      point = tiles_from_screen(
          {offset.x + at.x + (point.x * std::cos(angle)) - (point.y * std::sin(angle)),
           offset.y + at.y + (point.x * std::sin(angle)) + (point.y * std::cos(angle))});
      if (!std::isfinite(point.x + point.y)) throw Error{printable(label) + " is out of range"};
    }
    const bool closed = object.form != ObjectForm::polyline || outline.size() < 2;
    return {std::move(object.traits), object.id, label, std::move(outline), closed};
  }

  void add_layer(TiledLayer& tiled, Point offset, const std::vector<std::string>& groups,
                 const std::string& prefix) {
    offset = {offset.x + tiled.offset.x, offset.y + tiled.offset.y};
    EditorLayer layer{
        .names = {tiled.name}, .label = prefix + tiled.name, .tile_traits = tile_traits_};
    if (!prefix.empty()) layer.names.push_back(layer.label);
    if (!tiled.class_name.empty()) layer.names.push_back(tiled.class_name);
    layer.names.insert(layer.names.end(), groups.begin(), groups.end());
    count_bytes(layer, bytes_);
    for (TiledLayer& inner : tiled.layers) add_layer(inner, offset, layer.names, layer.label + '/');
    if (!tiled.layers.empty()) return;

    const Point shift = tiles_from_screen(offset);
    layer.patches = std::move(tiled.patches);
    for (TilePatch& patch : layer.patches) {
      patch.corner = {patch.corner.x + shift.x, patch.corner.y + shift.y};
    }
    for (TiledObject& object : tiled.objects) {
      layer.objects.push_back(to_editor_object(object, offset, layer.label));
      count_bytes(layer.objects.back(), bytes_);
    }
    editor_.layers.push_back(std::move(layer));
  }

  Source* source_;
  TiledFile map_;
  bool isometric_;
  std::map<std::filesystem::path, TiledFile> companions_;
  std::shared_ptr<TileTraits> tile_traits_ = std::make_shared<TileTraits>();
  EditorMap editor_;
  std::size_t bytes_ = 0;
};

}  // namespace

void require_square_grid(const TiledFile& file) {
  if (file.orientation != "orthogonal" && file.orientation != "isometric") {
    throw Error{
        fmt::format("this map is {}, and only orthogonal and isometric maps have a square grid",
                    printable(file.orientation))};
  }
  if (file.tile_size.x < 1 || file.tile_size.y < 1) {
    throw Error{"the map's tilewidth and tileheight must be at least 1"};
  }
  if (!file.infinite) editor_shape(file.size.y, file.size.x);
}

Map read_tmx(Source& source) { return TiledReader{source, parse_tmx(source.bytes)}.read(); }

Map read_tmj(Source& source, const JsonValue& map) {
  return TiledReader{source, parse_tmj(map)}.read();
}

}  // namespace leewave::io
