// Where an agent that is larger than a cell fits.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bits/bit_plane.hpp"
#include "leewave/grid.hpp"

namespace leewave::detail {

/// Works down the grid, in time that does not depend on the agent's size. For each column it knows
/// the nearest wall above and below the row; each such wall rules out a stretch of the row.
class Clearance {
 public:
  /// To a disc, each closed cell is a square whose side is `wall_width`: 1, or 0 for a point.
  Clearance(const BitPlane& open, Shape shape, Agent agent, double wall_width);

  /// Writes 1 for each cell of `row` at which the agent fits. Rows must be asked for in order.
  void fill(std::int32_t row, std::span<std::uint8_t> fits);

 private:
  /// A wall rules out the positions from `left` columns before it to `right` columns after it.
  struct Reach {
    std::int32_t left = -1;
    std::int32_t right = -1;
  };

  Reach reach(std::int32_t row, std::int32_t col);

  const BitPlane* open_;
  Shape shape_;
  bool is_disc_;
  /// By the number of rows between the wall and the position; further walls rule out nothing.
  std::vector<Reach> reach_;
  std::vector<std::int32_t> wall_above_;
  std::vector<std::int32_t> wall_below_;
  std::vector<Reach> row_reach_;
};

}  // namespace leewave::detail
