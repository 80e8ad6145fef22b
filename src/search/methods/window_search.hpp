// Dijkstra's algorithm and A*, a cell at a time, within a Window.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "grid/window.hpp"
#include "kernels/tile.hpp"
#include "kernels/wave/lone_tile.hpp"
#include "search/methods/rank_queue.hpp"

namespace leewave::detail {

/// All its cells are local to the window. It takes no links.
class WindowSearch {
 public:
  /// It gives up rather than expand more cells, which takes about as long as a few tiles would.
  static constexpr int kMostCells = 128;

  /// Labels cells up to `cutoff`, until it is sure of the goal's label or has labelled all that it
  /// can. Returns false if it gave up, or would have had to leave the window. Only a search with no
  /// goal may be reversed.
  bool run(const Metric<double>& metric, const Window& window, Cell start, std::optional<Cell> goal,
           double cutoff);

  const RowBits& labelled() const { return labelled_; }
  double label(Cell cell) const { return labels_[kTileShape.index(cell)]; }
  Direction came_by(Cell cell) const { return came_by_[kTileShape.index(cell)]; }

 private:
  using Ranked = RankQueue<std::uint32_t>::Ranked;

  struct Query {
    Metric<double> metric;
    Estimate<double> estimate;
    Cell origin;
    /// Outside the window if there is none.
    Cell goal;
    double cutoff;
  };

  void give(Cell cell, double label, Direction by);
  Ranked expand(const Query& query, Cell cell, unsigned exits);
  std::optional<Cell> take_next(Ranked best);

  RowBits labelled_{};
  RowBits expanded_{};
  std::array<double, kTileCells> labels_;
  std::array<Direction, kTileCells> came_by_;
  RankQueue<std::uint32_t> queue_;
};

}  // namespace leewave::detail
