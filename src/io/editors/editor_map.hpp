// Layers of tiles and objects: what Tiled and LDtk have in common.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "leewave/io/load.hpp"

namespace leewave::io {

/// The most tiles in all the layers of a map together.
inline constexpr std::int64_t kMaxEditorTiles = 4 * kMaxEditorCells;

/// The most bytes that its layers and objects take, apart from their tiles. Each has a copy of the
/// names, properties and outline that it inherits, so a small file can need many.
inline constexpr std::size_t kMaxEditorBytes = std::size_t{1} << 29;

/// A map has few kinds of tile, so most are found in a table of the last ones with their low bits.
inline constexpr std::size_t kRecentTiles = 512;

/// The most maps that a world and its links may join into one level.
inline constexpr std::size_t kMaxMapFiles = 1000;

struct Property {
  std::string value;
  /// True if it is for referring to other objects, even if it refers to none.
  bool is_reference = false;
  /// The ids of the objects that it refers to.
  std::vector<std::string> targets;
  /// True for a path, from the folder of the file that has it.
  bool is_file = false;
};
using Properties = std::map<std::string, Property>;

// Places and sizes are in a unit that the reader chooses, with y growing downwards.

struct Box {
  Point low;
  Point high;
};

/// The corners of a polygon, or of a line if it is not closed. Never empty.
struct Outline {
  std::vector<Point> points;
  bool closed = true;
};

/// What a legend can tell a tile or an object by.
struct Traits {
  std::string class_name;
  std::string name;
  Properties properties;
  /// Its further classes: an LDtk tile's other tags, or the group of an IntGrid value.
  std::vector<std::string> tags;
  /// Its shapes from a collision editor. Those of a tile are measured from the tile's top left.
  std::vector<Outline> solid_parts;
};
using TileTraits = std::map<std::uint32_t, Traits>;

/// The top four bits of a tile say how it is flipped or turned, where that moves its solid parts.
inline constexpr std::uint32_t kTileIdMask = 0x0FFFFFFF;

/// A rectangle of tiles, in which 0 is none.
struct TilePatch {
  Point corner;
  Shape shape;
  std::vector<std::uint32_t> tiles;
};

struct EditorObject {
  Traits traits;
  std::string id;
  /// What messages call it: "Cave/Entities/Door#12".
  std::string label;
  Outline outline;
  /// It only stands for a field of another object that holds a place.
  bool is_field = false;
};

/// What the tiles of a layer are.
enum class Tiles : std::uint8_t {
  pictures,
  /// Numbers that each stand for a kind of terrain, as in an IntGrid.
  values,
  /// Pictures that show the values of another layer. Only their classes count.
  pictures_of_values,
};

struct EditorLayer {
  /// Its own name first, then any others that a legend may use, such as its group's.
  std::vector<std::string> names;
  /// "Cave/Entities".
  std::string label;
  /// The label of the group that it is in.
  std::string group;
  /// An index into EditorMap::floors.
  std::size_t floor = 0;
  /// Its own, and those of its groups.
  Properties properties;
  Tiles tiles = Tiles::pictures;
  double tile_size = 1;
  /// A tile's value in a legend is the stored one less this.
  std::uint32_t value_bias = 0;
  std::shared_ptr<const TileTraits> tile_traits = std::make_shared<TileTraits>();
  std::vector<TilePatch> patches;
  std::vector<EditorObject> objects;

  std::uint32_t value_of(std::uint32_t tile) const { return (tile & kTileIdMask) - value_bias; }
};

/// A Tiled map, or an LDtk level.
struct EditorFloor {
  std::string name;
  /// Where each floor has a file and ids of its own, what messages call that file.
  std::string file;
  /// Play begins in one part: a Tiled map, or the LDtk levels on one plane.
  std::string part;
  /// The floors on one plane keep their places, and join where they touch. Planes are numbered in
  /// the order of their first floors.
  std::size_t plane = 0;
  /// Where the editor counts from.
  Point corner;
  /// Of what is floor unless a layer says otherwise. With none, that is the box around everything.
  std::optional<Point> size;
  /// The floors whose files its links name, by the text of their field `map`.
  std::map<std::string, std::size_t> linked;
};

struct EditorMap {
  std::vector<EditorFloor> floors;
  /// Those of each floor are together, from the bottom up.
  std::vector<EditorLayer> layers;
  Properties properties;
};

/// The tiles that occur in a layer, sorted.
std::vector<std::uint32_t> kinds_of_tile(const EditorLayer& layer);

/// Throws Error if the map would be past kMaxEditorCells.
Shape editor_shape(double rows, double cols);

/// Adds a patch to the `total` of a map's tiles. Throws Error past kMaxEditorTiles.
void count_tiles(Shape patch, std::int64_t& total);

/// Each adds to the `total` of a map's bytes. Throws Error past kMaxEditorBytes.
void count_bytes(const Traits& traits, std::size_t& total);
void count_bytes(const EditorObject& object, std::size_t& total);
/// Leaves out its objects.
void count_bytes(const EditorLayer& layer, std::size_t& total);

/// Gives the layers and objects their meanings. Throws NeedsLegend if they make no level.
Map interpret(const EditorMap& editor, const LegendFile& file, Format format);

}  // namespace leewave::io
