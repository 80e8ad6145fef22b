#include "grid/cost_plane.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <type_traits>

#include "base/text.hpp"
#include "leewave/error.hpp"

namespace leewave::detail {
namespace {

template <class Stored, class Cost>
bool is_usable(Cost cost) {
  if constexpr (std::is_integral_v<Stored>) return cost > 0;
  return cost > 0 && cost <= kGreatestCost;
}

/// Closes the cells of a row whose cost is infinite. Throws for any other bad cost on an open cell.
template <class Stored, class Cost>
void close_infinite(std::int32_t row, std::span<const Cost> costs, BitPlane& open) {
  for (Cell cell{row, 0}; cell.col < std::ssize(costs); ++cell.col) {
    if (is_usable<Stored>(costs[cell.col]) || !open.test(cell)) continue;
    require_valid_cost(cell, costs[cell.col]);
    open.set(cell, false);
  }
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
  if (empty()) integers_.resize(tiles_.size());
  if (!fits_integer && reals_.empty()) {
    reals_.resize(tiles_.size());
    for (std::size_t i = 0; i < reals_.size(); ++i)
      std::ranges::copy(integers_[i].costs, reals_[i].costs.begin());
    integers_ = decltype(integers_){};
  }
  if (reals_.empty()) {
    cost_in(integers_, cell) = static_cast<std::int32_t>(cost);
  } else {
    cost_in(reals_, cell) = cost;
  }
  whole_ = whole_ && is_whole;
  least_ = std::min(least_, cost);
  greatest_ = std::max(greatest_, cost);
}

template <class Cost>
CostPlane CostPlane::from_array(Shape shape, const Cost* costs, BitPlane& open) {
  using Stored = std::conditional_t<std::is_integral_v<Cost>, std::int32_t, double>;
  CostPlane plane{shape};
  std::vector<TileCosts<Stored>> stored(plane.tiles_.size());
  Stored least = std::numeric_limits<Stored>::max();
  Stored greatest = 1;
  std::vector<Stored> usable(plane.tiles_.cols * kTileSide, 1);  // of one row
  for (std::int32_t row = 0; row < shape.rows; ++row, costs += shape.cols) {
    const std::uint32_t* words = open.band(row / kTileSide);
    std::uint32_t open_but_unusable = 0;
    for (std::int32_t col = 0; col < shape.cols; ++col) {
      const bool is_fine = is_usable<Stored>(costs[col]);
      const Stored cost = usable[col] = is_fine ? costs[col] : 1;
      open_but_unusable |= words[col] & (is_fine ? 0 : ~0U);
      least = std::min(least, cost);
      greatest = std::max(greatest, cost);
    }
    if ((open_but_unusable >> (row % kTileSide) & 1) != 0)
      close_infinite<Stored>(row, std::span(costs, shape.cols), open);
    for (std::int32_t first = 0; first < shape.cols; first += kTileSide) {
      Stored* places = &plane.cost_in(stored, {row, first});
      for (int block = 0; block < kTileSide; block += kBlockSide) {
        for (int col = block; col < block + kBlockSide; ++col) {
          places[block_order({0, block}) + slot_start(0, col - block)] = usable[first + col];
        }
      }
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
