#include "grid/jump_points.hpp"

#include <algorithm>

namespace leewave::detail {
namespace {

using Square = std::array<std::uint32_t, kTileSide>;

constexpr bool runs_by_columns(std::size_t plane) {
  return plane < 2 || plane == JumpPoints::kOpen;
}

template <int kSize>
void swap_quarters(Square& words, std::uint32_t low_bits) {
  for (int first = 0; first < kTileSide; first += 2 * kSize) {
    for (int i = first; i < first + kSize; ++i) {
      const std::uint32_t differ = ((words[i] >> kSize) ^ words[i + kSize]) & low_bits;
      words[i] ^= differ << kSize;
      words[i + kSize] ^= differ;
    }
  }
}

/// From a word for each column to a word for each row.
Square transposed(Square words) {
  swap_quarters<16>(words, 0x0000FFFF);
  swap_quarters<8>(words, 0x00FF00FF);
  swap_quarters<4>(words, 0x0F0F0F0F);
  swap_quarters<2>(words, 0x33333333);
  swap_quarters<1>(words, 0x55555555);
  return words;
}

Square entrances_in(Cell tile, const Links& links) {
  Square columns{};
  for (const Link& link : links.each()) {
    const Cell local = within_tile(link.from);
    if (tile_of(link.from) == tile) columns[local.col] |= 1U << local.row;
  }
  return columns;
}

}  // namespace

JumpPoints::JumpPoints(const BitPlane& open, const Links& links, Shape shape) {
  const Shape tiles = tiles_for(shape);
  const Cell size = origin_of({tiles.rows, tiles.cols});
  tile_has_diagonals_.resize(tiles.size());
  pitch_ = {size.row + kTileSide, size.col + kTileSide};
  std::int64_t bits = 64;
  for (std::size_t i = 0; i < first_.size(); ++i) {
    const std::int64_t pitch = pitch_[runs_by_columns(i) ? 0 : 1];
    first_[i] = bits + pitch + kTileSide;
    bits = first_[i] + (pitch * ((runs_by_columns(i) ? size.col : size.row) + 1));
  }
  bytes_.assign((bits / 8) + 8, 0xFF);
  std::fill(bytes_.begin() + ((first_[kOpen] - pitch_[0] - kTileSide) / 8), bytes_.end(), 0);
  for (std::size_t i = 0; i < tiles.size(); ++i) update_tile(open, links, tiles.cell(i));
}

void JumpPoints::update_around(const BitPlane& open, const Links& links, Cell cell) {
  const Cell first = tile_of(cell - Cell{1, 1});
  const Cell last = tile_of(cell + Cell{1, 1});
  for (Cell tile = first; tile.row <= last.row; ++tile.row) {
    for (tile.col = first.col; tile.col <= last.col; ++tile.col) {
      if (open.tiles().contains(tile)) update_tile(open, links, tile);
    }
  }
}

void JumpPoints::store(std::int64_t bit, std::uint32_t word) {
  std::memcpy(&bytes_[bit >> 3], &word, sizeof word);
}

void JumpPoints::update_tile(const BitPlane& open, const Links& links, Cell tile) {
  // For each column and one more on both sides: the cells above its own, its own, and those below.
  std::array<std::array<std::uint32_t, kTileSide + 2>, 3> near{};
  const Cell origin = origin_of(tile);
  const int end = std::min(kTileSide + 1, (open.tiles().cols * kTileSide) - origin.col);
  const std::uint32_t* here = open.tile(tile);
  const std::uint32_t* above = tile.row > 0 ? open.tile(tile - Cell{1, 0}) : nullptr;
  const std::uint32_t* below =
      tile.row + 1 < open.tiles().rows ? open.tile(tile + Cell{1, 0}) : nullptr;
  for (int col = tile.col > 0 ? -1 : 0; col < end; ++col) {
    near[0][col + 1] = (here[col] << 1) | (above != nullptr ? above[col] >> 31 : 0);
    near[1][col + 1] = here[col];
    near[2][col + 1] = (here[col] >> 1) | (below != nullptr ? below[col] << 31 : 0);
  }
  const auto write = [&](std::size_t plane, const Square& columns) {
    const bool by_columns = runs_by_columns(plane);
    const Square lines = by_columns ? columns : transposed(columns);
    const std::int64_t pitch = pitch_[by_columns ? 0 : 1];
    const Cell at = by_columns ? Cell{origin.col, origin.row} : origin;
    const std::int64_t first = first_[plane] + (at.row * pitch) + at.col;
    for (int i = 0; i < kTileSide; ++i) store(first + (i * pitch), lines[i]);
  };

  const Square entrances = entrances_in(tile, links);
  Square words;
  for (std::size_t plane = 0; plane < 4; ++plane) {
    const Cell step = offset(static_cast<Direction>(plane));
    for (int col = 0; col < kTileSide; ++col) {
      const auto at = [&](Cell apart) { return near[apart.row + 1][col + apart.col + 1]; };
      const auto opens = [&](Cell side) { return at(side) & ~at(side - step); };
      words[col] =
          ~at({}) | opens({step.col, step.row}) | opens({-step.col, -step.row}) | entrances[col];
    }
    write(plane, words);
  }
  std::copy_n(here, kTileSide, words.begin());
  write(kOpen, words);
  write(kOpen + 1, words);

  std::uint32_t squares = 0;
  for (int col = 1; col <= kTileSide; ++col) {
    squares |= near[1][col] & near[2][col] & near[1][col + 1] & near[2][col + 1];
  }
  auto had_diagonals = tile_has_diagonals_[open.tiles().index(tile)];
  tiles_with_diagonals_ += (squares != 0 ? 1 : 0) - (had_diagonals ? 1 : 0);
  had_diagonals = squares != 0;
}

}  // namespace leewave::detail
