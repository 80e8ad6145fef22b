// Between a byte for each cell and a BitPlane.
#pragma once

#include <cstdint>
#include <span>

#include "grid/terrain.hpp"
#include "leewave/grid.hpp"

namespace leewave::detail {

/// Packs a row-major mask of at most 32 rows into a word for each column, with a bit set for each
/// open cell. Returns false if the mask holds anything but 0 and 1.
bool pack_band(Shape shape, const std::uint8_t* mask, Mask meaning, std::uint32_t* words);

/// Writes 0 or 1 for each of the first cells of `row`.
void unpack_row(const BitPlane& plane, std::int32_t row, std::span<std::uint8_t> out);

/// The texture of `tiles` tiles, whose words follow each other.
Texture measure_texture(const std::uint32_t* words, std::size_t tiles);

}  // namespace leewave::detail
