#pragma once

#include <cstdint>

namespace leewave::detail {

/// How the open cells are spread over the tiles, which tells what kind of search suits them.
struct Texture {
  std::int64_t open_cells = 0;
  /// Summed over the tiles that have open cells: the separate pieces that those form, less the
  /// islands of wall inside them, and at least one. A wave visits a tile once for each piece.
  std::int64_t pieces = 0;
  /// The places where a wall's corner juts into open space.
  std::int64_t corners = 0;

  void add(const Texture& other, int sign = 1) {
    open_cells += sign * other.open_cells;
    pieces += sign * other.pieces;
    corners += sign * other.corners;
  }
};

}  // namespace leewave::detail
