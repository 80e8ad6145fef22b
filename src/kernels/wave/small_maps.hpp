// Fields on stacks of maps that fit in a tile, with no grid and no scheduler.
#pragma once

#include <cstdint>
#include <span>

#include "bits/bit_plane.hpp"
#include "leewave/grid.hpp"

namespace leewave::detail {

constexpr bool is_small_map(Shape shape) {
  return shape.rows <= kTileSide && shape.cols <= kTileSide;
}

/// The values that flood_small_maps may write past its last field.
constexpr int small_map_spill(Shape shape) { return shape.cols % 16 == 0 ? 0 : 16; }

/// Writes the four-move field of each source on its own map. Returns false, with the output
/// incomplete, if a mask or a source is bad.
bool flood_small_maps(Shape shape, const std::uint8_t* masks, Mask meaning,
                      std::span<const Cell> sources, std::int32_t* out);

}  // namespace leewave::detail
