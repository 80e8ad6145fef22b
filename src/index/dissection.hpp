// Nested dissection: a grid is cut into parts, and each of those again, until they are small.
//
// A path between two cells that do not share a leaf has a highest cut that it touches. It stays
// within that cut's part, so its length is the sum of two distances within that part: to a cell of
// the cut, a *hub*, and from there. Compare George, "Nested dissection of a regular finite element
// mesh" (1973).
#pragma once

#include <cstdint>
#include <vector>

#include "index/steps.hpp"
#include "leewave/parallel.hpp"

namespace leewave::detail {

/// Connected cells, as a range of Dissection::cells. Its cut comes first, then the parts within.
struct Part {
  bool is_leaf() const { return cut_end == begin; }

  std::uint32_t begin = 0;
  std::uint32_t cut_end = 0;
  std::uint32_t end = 0;
  /// -1 for a whole region.
  std::int32_t parent = -1;
};

struct Dissection {
  /// Every open cell.
  std::vector<Cell> cells;
  /// Each comes after its parent.
  std::vector<Part> parts;
};

Dissection dissect(const Metric<double>& metric, const BatchOptions& batch);

}  // namespace leewave::detail
