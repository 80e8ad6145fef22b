#include "search/window_search.hpp"

#include <bit>
#include <cstdlib>
#include <utility>

#include "search/units.hpp"

namespace leewave::detail {
namespace {

/// By corner rule and Window::around: a bit for each direction in which walls allow a step.
constexpr auto kExits = [] {
  std::array<std::array<std::uint8_t, 512>, 3> exits{};
  for (int i = 0; i < 8; ++i) {
    const Cell step = offset(static_cast<Direction>(i));
    const int to = Window::around_bit(step);
    const int one_side = Window::around_bit({step.row, 0});
    const int other_side = Window::around_bit({0, step.col});
    for (int around = 0; around < 512; ++around) {
      if ((around >> to & 1) == 0) continue;
      const int walls = 2 - (around >> one_side & 1) - (around >> other_side & 1);
      for (int rule = 0; rule < 3; ++rule) {
        if (may_pass_corner(static_cast<Corners>(rule), walls)) exits[rule][around] |= 1U << i;
      }
    }
  }
  return exits;
}();

using RankedCell = RankQueue<std::uint32_t>::Ranked;
constexpr RankedCell kNoCell{~std::uint64_t{0}, 0};

constexpr std::uint32_t window_index(Cell cell) { return (cell.row * kTileSide) + cell.col; }
constexpr Cell window_cell(std::uint32_t index) {
  return {static_cast<std::int32_t>(index / kTileSide),
          static_cast<std::int32_t>(index % kTileSide)};
}

}  // namespace

bool WindowSearch::run(const Metric<double>& shared, const Window& window, Cell start,
                       std::optional<Cell> goal, double cutoff) {
  const Metric<double> metric = shared;  // which no store to a label can change
  const Terrain& terrain = *metric.terrain;
  const Cell origin = window.origin();
  const Cell target = goal.value_or(Cell{-1, -1});
  const Estimate<double> estimate =
      goal ? estimate_for(metric, {*goal, *goal}) : Estimate<double>{};
  const auto& exits_by_walls = kExits[static_cast<std::size_t>(terrain.movement.corners)];
  const unsigned directions = (1U << terrain.directions()) - 1;
  const bool has_diagonals = terrain.has_diagonals();
  const bool has_arrows = terrain.has_arrows();

  RowBits expanded{};
  labelled_ = {};
  queue_.clear();
  const auto give = [&](Cell cell, double label, Direction by) {
    labelled_[cell.row] |= 1U << cell.col;
    labels_[window_index(cell)] = label;
    came_by_[window_index(cell)] = by;
  };
  give(start, 0, Direction::none);
  int budget = kMostCells;
  for (Cell cell = start; cell != target;) {
    if (--budget < 0 || window.is_on_rim(cell)) return false;
    expanded[cell.row] |= 1U << cell.col;
    const double label = labels_[window_index(cell)];
    const unsigned way_back = 1U << static_cast<unsigned>(opposite(came_by_[window_index(cell)]));
    RankedCell best = kNoCell;
    for (unsigned exits = exits_by_walls[window.around(cell)] & directions & ~way_back; exits != 0;
         exits &= exits - 1) {
      const auto direction = static_cast<Direction>(std::countr_zero(exits));
      const Cell next = cell + offset(direction);
      if (has_cell(expanded, next)) continue;
      if (has_arrows && !metric.allows(origin + cell, direction)) continue;
      const double offered = label + metric.cost(origin + cell, origin + next, direction);
      const bool is_new = !has_cell(labelled_, next);
      if (is_new ? offered > cutoff : offered >= labels_[window_index(next)]) continue;
      give(next, offered, direction);
      // With straight steps alone, the goal's neighbours have one estimate and pay one price.
      if (next == target && !has_diagonals) return true;
      const Cell gap{std::abs(target.row - next.row), std::abs(target.col - next.col)};
      RankedCell found{rank_of(offered + estimate.over(gap), 8 * (gap.row + gap.col)),
                       window_index(next)};
      if (found.rank < best.rank) std::swap(found, best);
      if (found.rank != kNoCell.rank) queue_.push(found);
    }
    // Most often the best of the new cells is next, and so need not pass through the queue.
    if (best.rank != kNoCell.rank) {
      if (queue_.empty() || best.rank <= queue_.front().rank) {
        cell = window_cell(best.item);
        continue;
      }
      queue_.push(best);
    }
    // The estimate is consistent, so a cell's label is exact when it first leaves the queue.
    while (has_cell(expanded, cell)) {
      if (queue_.empty()) return true;
      cell = window_cell(queue_.pop().item);
    }
  }
  return true;
}

}  // namespace leewave::detail
