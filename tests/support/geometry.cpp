#include "support/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace leewave::support {
namespace {

/// A rectangle, by its centre and half its sides.
struct Block {
  double row;
  double col;
  double half_height;
  double half_width;
};

/// The walls and thin walls within `reach` of the box around two cells.
std::vector<Block> blocks_near(const GridModel& model, Cell a, Cell b, int reach) {
  std::vector<Block> blocks;
  for (int row = std::min(a.row, b.row) - reach; row <= std::max(a.row, b.row) + reach; ++row) {
    for (int col = std::min(a.col, b.col) - reach; col <= std::max(a.col, b.col) + reach; ++col) {
      const double y = row;
      const double x = col;
      if (!model.is_open({row, col})) blocks.push_back({y, x, 0.5, 0.5});
      if (model.thin_walls.contains({(2 * row) + 1, 2 * col}))
        blocks.push_back({y + 0.5, x, 0, 0.5});
      if (model.thin_walls.contains({2 * row, (2 * col) + 1}))
        blocks.push_back({y, x + 0.5, 0.5, 0});
    }
  }
  return blocks;
}

/// The distance to a block is convex along a line, so a ternary search finds its least. It comes
/// out as `most` or more wherever it is that.
double gap_to(const Block& block, Cell from, Cell to, double most) {
  const Cell run = to - from;
  // A line along a row or a column is a block itself.
  if (run.row == 0 || run.col == 0) {
    const auto gap = [](int a, int b, double centre, double half) {
      return std::max(std::abs(((a + b) / 2.0) - centre) - half - (std::abs(a - b) / 2.0), 0.0);
    };
    return std::hypot(gap(from.row, to.row, block.row, block.half_height),
                      gap(from.col, to.col, block.col, block.half_width));
  }
  const double off_line =
      std::abs((run.row * (block.col - from.col)) - (run.col * (block.row - from.row)));
  if (off_line > (most + block.half_height + block.half_width) * std::hypot(run.row, run.col))
    return most;
  const auto gap_at = [&](double part) {
    const double down = std::abs(from.row + (part * run.row) - block.row) - block.half_height;
    const double across = std::abs(from.col + (part * run.col) - block.col) - block.half_width;
    return std::hypot(std::max(down, 0.0), std::max(across, 0.0));
  };
  double low = 0;
  double high = 1;
  while (high - low > 1e-13) {
    const double third = (high - low) / 3;
    if (gap_at(low + third) < gap_at(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return gap_at(low);
}

}  // namespace

double gap_to_walls(const GridModel& model, Cell from, Cell to, double most) {
  for (const Block& block : blocks_near(model, from, to, static_cast<int>(most) + 2)) {
    most = std::min(most, gap_to(block, from, to, most));
  }
  return most;
}

bool can_slide(const GridModel& model, Agent agent, Cell from, Cell to) {
  constexpr double kTouch = 1e-6;
  if (agent.radius > 0) return gap_to_walls(model, from, to, agent.radius) > agent.radius - kTouch;
  // A square overlaps a block if its centre lies in that block, grown by half the square.
  const double shift = (agent.size - 1) / 2.0;
  const double growth = (agent.size / 2.0) - kTouch;
  return std::ranges::all_of(blocks_near(model, from, to, agent.size + 1), [&](const Block& block) {
    const Block grown{block.row - shift, block.col - shift, block.half_height + growth,
                      block.half_width + growth};
    return gap_to(grown, from, to, 1) > 1e-9;
  });
}

}  // namespace leewave::support
