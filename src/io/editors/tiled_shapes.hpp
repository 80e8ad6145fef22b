// The outlines of Tiled's objects, and of the shapes from its collision editor.
#pragma once

#include <vector>

#include "io/editors/tiled.hpp"

namespace leewave::io {

/// Of an object that shows no tile, before it is turned, in pixels from its position.
Outline plain_outline(const TiledObject& object);

/// A point in pixels from the object's position, turned as the object is.
Point turned(Point point, const TiledObject& object);

/// Before the object is turned, in pixels from its position.
struct TileObjectShapes {
  Outline picture;
  std::vector<Outline> solid_parts;
};
TileObjectShapes shapes_of_tile_object(const TiledObject& object, const TiledTileset& tileset,
                                       const TiledTile& tile, bool isometric);

/// In cell widths from the top left of the tile's cell. `id` says how the tile is flipped.
std::vector<Outline> solid_parts_in_layer(const TiledTileset& tileset, const TiledTile& tile,
                                          std::uint32_t id, Point cell_size);

}  // namespace leewave::io
