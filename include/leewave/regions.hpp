// Which cells hang together.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "leewave/grid.hpp"

namespace leewave {

/// The connected regions of a grid, as it was when they were found.
///
/// Two open cells share a region if steps, portals and links join them, whichever way they lead. So
/// without one-way cells, there is a path between two cells exactly if they share a region.
class Regions {
 public:
  explicit Regions(const Grid& grid);
  /// For the library's own use. With `both_ways`, a step joins two cells only if it can be undone.
  Regions(const detail::Terrain& terrain, bool both_ways);

  std::int32_t count() const { return count_; }
  /// 0 for a wall. Regions count from 1, in the reading order of their first cells.
  std::int32_t label(Cell cell) const;
  /// Writes every cell's label.
  void copy_labels(std::span<std::int32_t> out) const;

 private:
  /// Open cells that are joined in a row, from column `begin` up to `end`.
  struct Run {
    std::int32_t begin;
    std::int32_t end;
    std::int32_t label;
  };

  class Joins;

  void find_runs(const detail::Terrain& terrain, const Joins& joins);
  /// The index of the run that holds `cell`, or -1.
  std::int32_t run_at(Cell cell) const;

  Shape shape_;
  std::int32_t count_ = 0;
  std::vector<Run> runs_;
  std::vector<std::int32_t> first_run_;  // of each row, and one more
};

}  // namespace leewave
