// A cut that winds from wall to wall, where a straight one would cross open ground.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "leewave/cell.hpp"

namespace leewave::detail {

/// Runs from the top of some cells to their bottom.
struct Seam {
  /// For a cell in one of the rows that the seam runs through.
  bool has_on_its_left(Cell cell) const { return cell.col <= last_cols[cell.row - first_row]; }

  std::int32_t first_row = 0;
  /// For each row, the last column on its left.
  std::vector<std::int32_t> last_cols;
  /// The pairs of neighbours that it parts.
  std::uint32_t length = 0;
};

/// The shortest seam near the middle of `cells`, by dynamic programming over their rows. Nothing if
/// they are too narrow or too scattered.
std::optional<Seam> find_seam(std::span<const Cell> cells);

}  // namespace leewave::detail
