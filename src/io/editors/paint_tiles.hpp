// Copying a layer's tiles onto the cells of a grid.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "io/editors/floor_plan.hpp"

namespace leewave::io {

/// The paint that nothing goes over, and the one that leaves a cell as it is.
inline constexpr std::uint8_t kFixedWall = 0;
inline constexpr std::uint8_t kNoPaint = 255;

constexpr std::uint8_t painted(std::uint8_t cell, std::uint8_t paint) {
  return cell == kFixedWall || paint == kNoPaint ? cell : paint;
}

/// Paints the patches of one layer.
class TilePainter {
 public:
  /// `paint_of` is asked once about each tile that occurs.
  TilePainter(Shape shape, std::span<std::uint8_t> cells,
              std::function<std::uint8_t(std::uint32_t)> paint_of)
      : shape_{shape}, cells_{cells}, paint_of_{std::move(paint_of)} {}

  /// Each cell takes the paint of the tile under its centre. The patch's `corner`, and the
  /// `tile_size`, are in cell widths. Returns how many cells of the window it covers.
  std::int64_t paint(const TilePatch& patch, Point corner, double tile_size, Window window);

 private:
  static constexpr std::uint16_t kUnseen = 256;

  std::uint8_t look_up(std::uint32_t tile);
  void paint_row(std::span<const std::uint32_t> tiles, std::uint8_t* cells);

  Shape shape_;
  std::span<std::uint8_t> cells_;
  std::function<std::uint8_t(std::uint32_t)> paint_of_;
  std::map<std::uint32_t, std::uint8_t> paints_;
  /// The same by tile, for the low numbers that maps use. The last is always kUnseen.
  std::vector<std::uint16_t> low_paints_{kNoPaint, kUnseen};
};

}  // namespace leewave::io
