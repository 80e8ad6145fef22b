// Short queries, within a Window. They touch so few cells that a visit to a whole tile, or to the
// four that meet nearby, would cost more than the answer.
#pragma once

#include <optional>
#include <vector>

#include "leewave/field.hpp"
#include "search/methods/window_search.hpp"

namespace leewave::detail {

/// Each query gives nothing if it is not short, or turns out not to be, or if a link is near.
class NearSearch {
 public:
  /// The cost between two open cells, or infinity. If `path` is given, it gets the cells.
  std::optional<double> find(const Terrain& terrain, Cell start, Cell goal,
                             std::vector<Cell>* path);

  /// The cells within `limit` of an open cell, in reading order.
  std::optional<std::vector<Reached>> range(const Terrain& terrain, Cell source, double limit,
                                            bool reverse);

 private:
  std::optional<double> find_by_cells(const Terrain& terrain, const Window& window, Cell start,
                                      Cell goal, std::vector<Cell>* path);
  template <class Distance>
  std::vector<Reached> list(const RowBits& cells, Cell origin, Distance distance);

  WindowSearch by_cells_;
  std::vector<Reached> listed_;
};

}  // namespace leewave::detail
