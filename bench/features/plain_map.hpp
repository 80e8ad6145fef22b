// The searches that a user would otherwise write: a queue for equal steps and a heap for the rest,
// on flat arrays that are kept between queries. bench/python/plain.py and web/bench/plain.js are
// the same searches in their languages.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "leewave/cell.hpp"

namespace leewave::bench {

class PlainMap {
 public:
  /// `costs` has a 0 for each wall.
  PlainMap(Shape shape, std::vector<std::uint8_t> costs, int moves);

  /// Breadth first, up to `goal` or to `limit` steps. These two return every cell's distance, which
  /// is valid until the next search.
  std::span<const double> queue_search(Cell start, std::optional<Cell> goal = {},
                                       double limit = kNotReached);
  /// Dijkstra's algorithm, or A* if there is a goal.
  std::span<const double> heap_search(Cell start, std::optional<Cell> goal = {});

  /// Starts from a blank array, as the function that a user writes for a field does.
  std::span<const double> field(Cell source, bool equal_steps = true);

  // Of the last search.
  std::vector<Cell> path_to(Cell goal) const;
  std::size_t cells_reached() const { return reached_.size(); }

  int count_regions();
  /// A flood from each stop, and then Held and Karp's table of subsets.
  double tour_cost(Cell start, std::span<const Cell> waypoints);
  void set_cost(Cell cell, std::uint8_t cost) { costs_[shape_.index(cell)] = cost; }

  static constexpr double kNotReached = std::numeric_limits<double>::infinity();

 private:
  void begin(Cell start);
  bool is_open(Cell cell) const { return shape_.contains(cell) && costs_[shape_.index(cell)] != 0; }

  Shape shape_;
  std::vector<std::uint8_t> costs_;
  int moves_;
  std::vector<double> distances_;
  std::vector<Cell> parents_;
  std::vector<Cell> reached_;
};

}  // namespace leewave::bench
