// The steepest way down from each cell in a row of a field.
#pragma once

#include <array>
#include <cstdint>

#include "leewave/movement.hpp"

namespace leewave::detail {

/// Stands for the direction of a reached cell that the kernel cannot vouch for.
inline constexpr auto kDoubtfulSlope = static_cast<Direction>(0xFF);

/// Values that the kernel may read, and directions that it may write, past the end of a row.
inline constexpr int kSlopeMargin = 16;

struct SlopeRows {
  /// The row above, the row itself and the row below. Each may be read one cell before its start.
  /// Distances are infinite outside the grid.
  std::array<const double*, 3> distances;
  std::array<const double*, 3> costs;
  std::int32_t cols;
  /// 4 or 8.
  int directions;
  double diagonal_length;
  /// A step downhill pays for the cell that it enters, and not for the one that it leaves.
  bool to_sources;
};

/// Writes the step downhill whose cost, plus the distance at its end, is least; of equal ones, the
/// first. A cell that is not reached gets `none`. It is doubtful if there is no such step, or that
/// one passes a cell which is not reached, and so may be a wall. Barred steps are the caller's.
void find_slopes(const SlopeRows& rows, Direction* out);

}  // namespace leewave::detail
