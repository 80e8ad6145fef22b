#include "io/editors/paint_tiles.hpp"

#include <algorithm>
#include <array>

#include "io/editors/coverage.hpp"

namespace leewave::io {
namespace {

/// Along one axis: the first cell that a patch covers, and the tile under it and each after it.
struct Sampling {
  std::int32_t first_cell;
  std::vector<std::int32_t> tiles;
};

Sampling sample_axis(double edge, double tile_size, std::int32_t tiles, std::int32_t first_cell,
                     std::int32_t cell_count) {
  const std::int32_t cells = first_cell + cell_count;
  Sampling axis{std::max(first_cell, first_centre_from(edge, cells))};
  const std::int32_t end = first_centre_from(edge + (tiles * tile_size), cells);
  for (std::int32_t cell = axis.first_cell; cell < end; ++cell) {
    axis.tiles.push_back(
        std::min(static_cast<std::int32_t>((cell + 0.5 - edge) / tile_size), tiles - 1));
  }
  return axis;
}

}  // namespace

std::int64_t TilePainter::paint(const TilePatch& patch, Point corner, double tile_size,
                                Window window) {
  const Sampling rows =
      sample_axis(corner.y, tile_size, patch.shape.rows, window.at.row, window.size.rows);
  const Sampling cols =
      sample_axis(corner.x, tile_size, patch.shape.cols, window.at.col, window.size.cols);
  if (cols.tiles.empty()) return 0;
  const bool one_to_one =
      tile_size == 1 && cols.tiles.back() - cols.tiles.front() + 1 == std::ssize(cols.tiles);
  std::vector<std::uint32_t> stretched(cols.tiles.size());
  for (std::int32_t row = 0; row < std::ssize(rows.tiles); ++row) {
    const std::uint32_t* tiles = &patch.tiles[patch.shape.index({rows.tiles[row], 0})];
    if (!one_to_one)
      std::ranges::transform(cols.tiles, stretched.begin(), [&](auto col) { return tiles[col]; });
    paint_row({one_to_one ? tiles + cols.tiles.front() : stretched.data(), stretched.size()},
              &cells_[shape_.index({rows.first_cell + row, cols.first_cell})]);
  }
  return std::ssize(rows.tiles) * std::ssize(cols.tiles);
}

std::uint8_t TilePainter::look_up(std::uint32_t tile) {
  const auto [entry, is_new] = paints_.try_emplace(tile);
  if (is_new) entry->second = paint_of_(tile);
  if (tile < 1U << 20U) {
    low_paints_.resize(std::max<std::size_t>(low_paints_.size(), tile + 2), kUnseen);
    low_paints_[tile] = entry->second;
  }
  return entry->second;
}

void TilePainter::paint_row(std::span<const std::uint32_t> tiles, std::uint8_t* cells) {
  // A stretch is looked up first and then laid on, which needs no branch for each cell.
  std::array<std::uint8_t, 256> paints{};
  while (!tiles.empty()) {
    const std::size_t count = std::min(tiles.size(), paints.size());
    std::span<const std::uint16_t> low = low_paints_;
    for (std::size_t i = 0; i < count; ++i) {
      std::uint16_t paint = low[std::min<std::size_t>(tiles[i], low.size() - 1)];
      if (paint == kUnseen) [[unlikely]] {
        paint = look_up(tiles[i]);
        low = low_paints_;
      }
      paints[i] = static_cast<std::uint8_t>(paint);
    }
    for (std::size_t i = 0; i < count; ++i) cells[i] = painted(cells[i], paints[i]);
    tiles = tiles.subspan(count);
    cells += count;
  }
}

}  // namespace leewave::io
