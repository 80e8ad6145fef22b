#include "grid/clearance.hpp"

#include <algorithm>

namespace leewave::detail {
namespace {

/// True if a disc overlaps the wall that lies `rows` and `cols` from the cell at its centre.
bool disc_overlaps(double radius, double wall_width, std::int32_t rows, std::int32_t cols) {
  // A radius such as 0.15 m / 0.1 m, which should only touch, may be a rounding error too large.
  constexpr double kSlack = 1e-9;
  const double down = std::max(rows - (wall_width / 2), 0.0);
  const double across = std::max(cols - (wall_width / 2), 0.0);
  return (down * down) + (across * across) < radius * radius * (1 - kSlack);
}

}  // namespace

Clearance::Clearance(const BitPlane& open, Shape shape, Agent agent, double wall_width)
    : open_{&open},
      shape_{shape},
      is_disc_{agent.radius > 0},
      wall_above_(shape.cols, -1),
      wall_below_(shape.cols, -1),
      row_reach_(shape.cols) {
  if (!is_disc_) {
    reach_.assign(std::min(agent.size, shape.rows + 1), {std::min(agent.size - 1, shape.cols), 0});
    return;
  }
  reach_.push_back({0, 0});
  for (std::int32_t rows = 0, cols = shape.cols; rows <= shape.rows; ++rows) {
    while (cols >= 0 && !disc_overlaps(agent.radius, wall_width, rows, cols)) --cols;
    if (cols < 0) break;
    reach_.resize(rows + 1);
    reach_[rows] = {cols, cols};
  }
}

Clearance::Reach Clearance::reach(std::int32_t row, std::int32_t col) {
  std::int32_t& below = wall_below_[col];
  if (below < row) {
    wall_above_[col] = below;
    below = row;
    while (below < shape_.rows && open_->test({below, col})) ++below;
  }
  const std::int32_t rows = is_disc_ ? std::min(below - row, row - wall_above_[col]) : below - row;
  return rows < std::ssize(reach_) ? reach_[rows] : Reach{};
}

void Clearance::fill(std::int32_t row, std::span<std::uint8_t> fits) {
  std::int32_t last_ruled_out = reach_[0].right - 1;  // by the grid's left edge
  for (std::int32_t col = 0; col < shape_.cols; ++col) {
    row_reach_[col] = reach(row, col);
    last_ruled_out = std::max(last_ruled_out, col + row_reach_[col].right);
    fits[col] = col > last_ruled_out ? 1 : 0;
  }
  std::int32_t first_ruled_out = shape_.cols - reach_[0].left;
  for (std::int32_t col = shape_.cols - 1; col >= 0; --col) {
    first_ruled_out = std::min(first_ruled_out, col - row_reach_[col].left);
    if (col >= first_ruled_out) fits[col] = 0;
  }
}

}  // namespace leewave::detail
