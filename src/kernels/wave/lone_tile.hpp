// The wave in one tile that has no neighbours: a very small grid, or a Window.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "kernels/wave/arrivals.hpp"

namespace leewave::detail {

/// For each row of a tile, a bit for each column.
using RowBits = std::array<std::uint32_t, kTileSide>;

constexpr bool has_cell(const RowBits& cells, Cell cell) {
  return (cells[cell.row] >> cell.col & 1) != 0;
}

/// Floods the column words `open` from `sources`, until it has reached `goal`, or all that it can.
/// Returns false if it gave up after `steps`, which are at most Arrivals::kLatest, or a few more.
bool flood_lone_tile(const std::uint32_t* open, std::span<const Cell> sources,
                     std::optional<Cell> goal, int steps, Arrivals& arrivals);

/// The cells that a wave from `source` has reached within `steps`.
RowBits cells_within(const Arrivals& arrivals, Cell source, int steps);

}  // namespace leewave::detail
