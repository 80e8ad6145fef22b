// A bit for each cell, laid out as the kernels read it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "leewave/cell.hpp"

namespace leewave::detail {

/// Searches work a tile at a time: a square of this many cells a side.
inline constexpr int kTileSide = 32;
inline constexpr int kTileShift = 5;
inline constexpr int kTileCells = kTileSide * kTileSide;
inline constexpr Shape kTileShape{kTileSide, kTileSide};

/// The tile that holds `cell`, as a row and column of tiles.
constexpr Cell tile_of(Cell cell) { return {cell.row >> kTileShift, cell.col >> kTileShift}; }
/// Where `cell` lies within its tile.
constexpr Cell within_tile(Cell cell) {
  return {cell.row & (kTileSide - 1), cell.col & (kTileSide - 1)};
}
/// The top left cell of a tile.
constexpr Cell origin_of(Cell tile) { return {tile.row * kTileSide, tile.col * kTileSide}; }
/// The rows and columns of tiles that cover a grid.
constexpr Shape tiles_for(Shape shape) {
  return {(shape.rows + kTileSide - 1) >> kTileShift, (shape.cols + kTileSide - 1) >> kTileShift};
}

/// The grid is cut into bands of 32 rows. A band holds a word for each column, with the top row in
/// the lowest bit, so a tile is 32 words side by side. Bits beyond the grid are zero.
///
///              word 0  word 1  ...  word 31 | word 32 ...
///     bit 0      0,0     0,1          0,31  |   0,32
///     bit 1      1,0     1,1          1,31  |   1,32
class BitPlane {
 public:
  BitPlane() = default;
  explicit BitPlane(Shape shape)
      : tiles_{tiles_for(shape)}, words_((tiles_.size() * kTileSide) + (2 * kMargin)) {}

  bool empty() const { return words_.empty(); }
  Shape tiles() const { return tiles_; }
  std::size_t memory() const { return words_.size() * sizeof(std::uint32_t); }

  const std::uint32_t* tile(Cell tile) const { return &words_[start(tile)]; }
  const std::uint32_t* band(std::int32_t band) const { return tile({band, 0}); }
  std::uint32_t* band(std::int32_t band) { return &words_[start({band, 0})]; }

  bool test(Cell cell) const { return (band(tile_of(cell).row)[cell.col] & row_bit(cell)) != 0; }
  void set(Cell cell, bool value) {
    std::uint32_t& word = band(tile_of(cell).row)[cell.col];
    word = value ? word | row_bit(cell) : word & ~row_bit(cell);
  }

  friend bool operator==(const BitPlane&, const BitPlane&) = default;

 private:
  /// Spare words at both ends, so that a kernel may read one word past a tile.
  static constexpr std::size_t kMargin = 4;

  std::size_t start(Cell tile) const { return kMargin + (tiles_.index(tile) * kTileSide); }
  static std::uint32_t row_bit(Cell cell) { return 1U << within_tile(cell).row; }

  Shape tiles_;
  std::vector<std::uint32_t> words_;
};

}  // namespace leewave::detail
