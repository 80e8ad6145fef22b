#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "leewave/cell.hpp"

namespace leewave::detail {

/// The smallest rectangle around some cells, both corners included.
struct Box {
  Cell first{std::numeric_limits<std::int32_t>::max(), std::numeric_limits<std::int32_t>::max()};
  Cell last{-1, -1};

  constexpr bool empty() const { return last.row < 0; }

  constexpr void include(Cell cell) {
    first = {std::min(first.row, cell.row), std::min(first.col, cell.col)};
    last = {std::max(last.row, cell.row), std::max(last.col, cell.col)};
  }

  /// The rows and the columns that lie between two boxes, neither of them empty.
  constexpr Cell gap(const Box& other) const {
    return {std::max({first.row - other.last.row, other.first.row - last.row, 0}),
            std::max({first.col - other.last.col, other.first.col - last.col, 0})};
  }
};

}  // namespace leewave::detail
