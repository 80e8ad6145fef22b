// Between a byte for each cell and a BitPlane.
#pragma once

#include <cstdint>
#include <span>

#include "bits/bit_plane.hpp"
#include "bits/texture.hpp"
#include "leewave/grid.hpp"

namespace leewave::detail {

/// Packs a row-major mask of at most 32 rows into a word for each column, with a bit set for each
/// open cell. Returns false if the mask holds anything but 0 and 1.
bool pack_band(Shape shape, const std::uint8_t* mask, Mask meaning, std::uint32_t* words);

/// Writes 0 or 1 for each of the first cells of `row`.
void unpack_row(const BitPlane& plane, std::int32_t row, std::span<std::uint8_t> out);

/// Writes a byte for each cell, with a bit for each straight Direction in which an open cell lies.
/// `out` has exits_size bytes, of which those past the cells are scratch.
void unpack_exits(const BitPlane& open, Shape shape, std::uint8_t* out);
constexpr std::size_t exits_size(Shape shape) { return shape.index({shape.rows + 3, 4}); }

/// The texture of `tiles` tiles, whose words follow each other.
Texture measure_texture(const std::uint32_t* words, std::size_t tiles);

}  // namespace leewave::detail
