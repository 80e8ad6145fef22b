// A Tiled file as it is written, whether in XML or in JSON.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/editors/editor_map.hpp"
#include "io/formats/readers.hpp"

namespace leewave::io {

/// The top four bits of a tile's id say how it is flipped or turned.
inline constexpr std::uint32_t kTileIdMask = 0x0FFFFFFF;

enum class ObjectForm : std::uint8_t { rectangle, ellipse, polygon, polyline };

/// What is left out comes from the template, if there is one. Lengths are in pixels.
struct TiledObject {
  std::string id;
  std::string template_file;
  Traits traits;
  Point at;
  std::optional<double> width;
  std::optional<double> height;
  std::optional<double> rotation;
  std::optional<std::uint32_t> tile;
  std::optional<ObjectForm> form;
  std::vector<Point> points;
};

struct TiledLayer {
  std::string name;
  std::string class_name;
  Point offset;
  /// Their corners are in tiles.
  std::vector<TilePatch> patches;
  /// Until decode_layers has run, what gives the tiles of each patch.
  std::vector<std::function<std::vector<std::uint32_t>()>> decoders;
  std::vector<TiledObject> objects;
  /// Of a group.
  std::vector<TiledLayer> layers;
};

struct TiledTileset {
  std::uint32_t first_id = 1;
  /// If it has a file of its own, the rest is there.
  std::string source;
  std::string alignment;
  Point tile_size;
  TileTraits tiles;
};

/// A map; or a tileset alone; or a template, with its object and that object's tileset.
struct TiledFile {
  bool is_map = false;
  std::string orientation;
  bool infinite = false;
  /// In tiles, and a tile's in pixels.
  Point size;
  Point tile_size;
  std::vector<TiledTileset> tilesets;
  std::vector<TiledLayer> layers;
  std::optional<TiledObject> object;
};

TiledFile parse_tmx(std::string_view text);
TiledFile parse_tmj(const JsonValue& root);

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
