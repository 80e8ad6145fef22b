// Placing an editor's starts, exits, keys, doors and portals, none of which may erase anything.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/editors/sightlines.hpp"
#include "io/editors/terrain.hpp"

namespace leewave::io {

struct PlacedItems {
  std::vector<Object> objects;
  /// For each item that has one cell, and lies off its centre.
  std::vector<Sightline> sightlines;
  /// One of the starts.
  std::optional<Cell> start;
  /// How many objects and tiles are doors for each name.
  std::map<std::string, std::int64_t> doors;
  /// For Map::ignored: the tiles that were left out, because they lie on walls.
  std::vector<std::string> left_out;
};

/// Walls stand, so a large item keeps only its open cells. Throws Error, naming both, for an item
/// on an arrow, and for a door, an exit or a portal with no open cell. `consumable` is sorted.
PlacedItems place_items(MapLayout& layout, const PaintedTerrain& terrain,
                        std::span<const std::string> consumable);

/// A cell has one meaning, so an item under another would be lost without a word.
void refuse_overlaps(const Level& level);

}  // namespace leewave::io
