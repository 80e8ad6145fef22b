#include "grid/cost_plane.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include "base/text.hpp"
#include "leewave/error.hpp"

namespace leewave::detail {
namespace {

/// No path over costs up to this can overflow a double.
constexpr double kGreatestCost = 1e290;

template <class Stored, class Cost>
bool is_usable(Cost cost) {
  if constexpr (std::is_integral_v<Stored>) return cost > 0;
  return cost > 0 && cost <= kGreatestCost;
}

}  // namespace

void require_valid_cost(Cell cell, double cost) {
  if (is_usable<double>(cost) || (cost > 0 && std::isinf(cost))) return;
  throw Error{"the cost of cell " + to_string(cell) + " is " + number_text(cost) +
              "; a cost must be above 0 and at most " + number_text(kGreatestCost) +
              ", or infinite for a wall"};
}

void CostPlane::set(Cell cell, double cost) {
  const bool is_whole = cost == std::floor(cost);
  const bool fits_integer = is_whole && cost <= std::numeric_limits<std::int32_t>::max();
  if (empty()) integers_.assign(tiles_.size() * kTileCells, 1);
  if (!fits_integer && reals_.empty()) {
    reals_.assign(integers_.begin(), integers_.end());
    integers_ = std::vector<std::int32_t>{};
  }
  if (reals_.empty()) {
    integers_[place(cell)] = static_cast<std::int32_t>(cost);
  } else {
    reals_[place(cell)] = cost;
  }
  whole_ = whole_ && is_whole;
  least_ = std::min(least_, cost);
  greatest_ = std::max(greatest_, cost);
}

template <class Cost>
CostPlane CostPlane::from_array(Shape shape, const Cost* costs, BitPlane& open) {
  using Stored = std::conditional_t<std::is_integral_v<Cost>, std::int32_t, double>;
  CostPlane plane{shape};
  std::vector<Stored> stored(plane.tiles_.size() * kTileCells, 1);
  Stored least = std::numeric_limits<Stored>::max();
  Stored greatest = 1;
  for (Cell cell; cell.row < shape.rows; ++cell.row) {
    for (cell.col = 0; cell.col < shape.cols; ++cell.col) {
      Stored cost = *costs++;
      if (!is_usable<Stored>(cost)) {
        if (open.test(cell)) require_valid_cost(cell, cost);
        open.set(cell, false);
        cost = 1;
      }
      stored[plane.place(cell)] = cost;
      least = std::min(least, cost);
      greatest = std::max(greatest, cost);
    }
  }
  plane.least_ = least;
  plane.greatest_ = greatest;
  plane.whole_ = std::is_integral_v<Cost>;
  if constexpr (std::is_integral_v<Cost>) {
    plane.integers_ = std::move(stored);
  } else {
    plane.reals_ = std::move(stored);
  }
  return plane;
}

template CostPlane CostPlane::from_array(Shape, const std::uint8_t*, BitPlane&);
template CostPlane CostPlane::from_array(Shape, const std::int32_t*, BitPlane&);
template CostPlane CostPlane::from_array(Shape, const float*, BitPlane&);
template CostPlane CostPlane::from_array(Shape, const double*, BitPlane&);

}  // namespace leewave::detail
