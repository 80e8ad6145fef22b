// A Tiled file as it is written, whether in XML or in JSON.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/editors/editor_map.hpp"
#include "io/formats/readers.hpp"

namespace leewave::io {

enum class ObjectForm : std::uint8_t { rectangle, ellipse, capsule, polygon, polyline, text };

/// What both kinds of file call the forms.
inline constexpr std::array<std::pair<const char*, ObjectForm>, 5> kObjectForms{{
    {"ellipse", ObjectForm::ellipse},
    {"capsule", ObjectForm::capsule},
    {"polygon", ObjectForm::polygon},
    {"polyline", ObjectForm::polyline},
    {"text", ObjectForm::text},
}};

/// What is left out comes from the template, if there is one. Lengths are in pixels.
struct TiledObject {
  std::string id;
  std::string template_file;
  Traits traits;
  Point at;
  std::optional<double> width;
  std::optional<double> height;
  std::optional<double> rotation;
  /// Here and in layers, tiles have the bits that say how they are flipped.
  std::optional<std::uint32_t> tile;
  std::optional<ObjectForm> form;
  std::vector<Point> points;
};

struct TiledLayer {
  Traits traits;
  Point offset;
  /// Their corners are in tiles.
  std::vector<TilePatch> patches;
  /// Until decode_layers has run, what gives the tiles of each patch.
  std::vector<std::function<std::vector<std::uint32_t>()>> decoders;
  std::vector<TiledObject> objects;
  /// Of a group.
  std::vector<TiledLayer> layers;
};

struct TiledTile {
  Traits traits;
  /// Of a tile with an image of its own.
  Point size;
  /// From the collision editor, in pixels from the top left of the image.
  std::vector<TiledObject> shapes;
};

struct TiledTileset {
  std::uint32_t first_id = 1;
  /// If it has a file of its own, the rest is there.
  std::string source;
  std::string alignment;
  Point tile_size;
  /// How far from its place a tile is drawn.
  Point tile_offset;
  /// In layers, its tiles are drawn at the size of the map's cells.
  bool fits_grid = false;
  std::map<std::uint32_t, TiledTile> tiles;
};

/// A map; or a tileset alone; or a template, with its object and that object's tileset.
struct TiledFile {
  bool is_map = false;
  std::string orientation;
  bool infinite = false;
  /// In tiles, and a tile's in pixels.
  Point size;
  Point tile_size;
  /// Of an oblique map: how many pixels each row lies to the right, and each column lower.
  Point skew;
  Properties properties;
  std::vector<TiledTileset> tilesets;
  std::vector<TiledLayer> layers;
  std::optional<TiledObject> object;
};

/// The name of a member of the property `owner`, which may be empty. Throws Error if it is too
/// long.
std::string member_name(const std::string& owner, std::string_view member);

/// Makes it a reference, to the object with that id too. An id of 0 stands for none.
void add_target(const std::string& id, Property& property);

/// XML or JSON.
TiledFile parse_tiled(std::string_view text);
TiledFile parse_tmx(std::string_view text);
TiledFile parse_tmj(const JsonValue& root);

/// What the maps of one level share.
struct TiledLibrary {
  Source* source;
  /// The tilesets and templates that have been read.
  std::map<std::filesystem::path, TiledFile> files;
  /// Towards kMaxEditorBytes and kMaxEditorTiles.
  std::size_t bytes = 0;
  std::int64_t tiles = 0;
};

/// The map as one floor, with no name. `place` is where a world puts it, in pixels.
EditorMap layers_of_map(TiledFile map, const std::filesystem::path& folder, Point place,
                        TiledLibrary& library);

/// Throws Error unless the file is a map on a square grid, within the limits.
void require_square_grid(const TiledFile& file);

/// Gives every patch its tiles, but first throws Error if they would be too many.
void decode_layers(std::vector<TiledLayer>& layers);
/// Throws `error` again, as one in that layer.
[[noreturn]] void fail_in_layer(const TiledLayer& layer, const Error& error);

/// Decodes the text of a layer or a chunk, which must hold exactly `count` tiles.
std::vector<std::uint32_t> decode_tiles(std::string_view text, std::string_view encoding,
                                        std::string_view compression, std::size_t count);
/// Throws Error unless they agree.
void require_tile_count(std::size_t found, std::size_t count);

}  // namespace leewave::io
