#include "grid/cost_plane.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <type_traits>
#include <utility>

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

bool has_fraction(double cost) {
  return cost < kExactLimit && static_cast<double>(static_cast<std::int64_t>(cost)) != cost;
}

bool fits_integers(const CostSummary& costs) {
  return !costs.has_fractions && costs.greatest <= std::numeric_limits<std::int32_t>::max();
}

/// Adds `costs` to the `summary` of their tile.
template <class Stored>
void summarise(std::span<const Stored> costs, CostSummary& summary) {
  Stored least = costs[0];
  Stored greatest = costs[0];
  for (const Stored cost : costs) {
    least = std::min(least, cost);
    greatest = std::max(greatest, cost);
  }
  summary = summary.with({static_cast<double>(least), static_cast<double>(greatest)});
  if constexpr (!std::is_integral_v<Stored>) {
    summary.has_fractions = summary.has_fractions || std::ranges::any_of(costs, has_fraction);
  }
}

/// Puts one row of a tile in block order. `places` is where its first cell belongs.
template <class Cost>
void spread_over_blocks(const Cost* row, Cost* places) {
  for (int block = 0; block < kTileSide; block += kBlockSide) {
    for (int col = block; col < block + kBlockSide; ++col) {
      places[block_order({0, block}) + slot_start(0, col - block)] = row[col];
    }
  }
}

}  // namespace

CostSummary CostSummary::of(double cost) { return {cost, std::max(cost, 1.0), has_fraction(cost)}; }

void require_valid_cost(Cell cell, double cost) {
  if (is_usable<double>(cost) || (cost > 0 && std::isinf(cost))) return;
  throw Error{"the cost of cell " + to_string(cell) + " is " + number_text(cost) +
              "; a cost must be above 0 and at most " + number_text(kGreatestCost) +
              ", or infinite for a wall"};
}

void CostPlane::set(Cell cell, double cost, bool is_open) {
  const double old_cost = at(cell);
  if (cost == old_cost) return;
  if (integers_.empty() && reals_.empty()) {
    summaries_.assign(2 * tiles_.size(), all_);
    integers_.resize(tiles_.size());
  }
  const bool fits = fits_integers(CostSummary::of(cost));
  if (!fits && reals_.empty()) {
    reals_.resize(tiles_.size());
    for (std::size_t i = 0; i < reals_.size(); ++i)
      std::ranges::copy(integers_[i].costs, reals_[i].costs.begin());
  }
  if (fits && !integers_.empty()) cost_in(integers_, cell) = static_cast<std::int32_t>(cost);
  if (!reals_.empty()) cost_in(reals_, cell) = cost;
  has_integers_ = reals_.empty();  // for now, so that `at` sees the new cost
  if (is_open) costed_cells_ += (cost != 1 ? 1 : 0) - (old_cost != 1 ? 1 : 0);
  resummarise(cell, old_cost);
}

/// Forgets what the old cost alone may have added to its tile's summary, and looks at the tile's
/// other cells until they have made up for it. Most often the very next one does.
void CostPlane::resummarise(Cell cell, double old_cost) {
  CostSummary& summary = summary_of(tile_of(cell));
  const CostSummary widest = summary.with(CostSummary::of(at(cell)));
  if (old_cost == summary.least) summary.least = CostSummary{}.least;
  if (old_cost == summary.greatest) summary.greatest = CostSummary{}.greatest;
  if (has_fraction(old_cost)) summary.has_fractions = false;
  const std::size_t first = kTileShape.index(within_tile(cell));
  for (std::size_t i = 0; i < kTileCells && summary != widest; ++i) {
    const Cell other = origin_of(tile_of(cell)) + kTileShape.cell((first + i) % kTileCells);
    if (shape_.contains(other)) summary = summary.with(CostSummary::of(at(other)));
  }
  for (std::size_t node = (&summary - summaries_.data()) / 2; node > 0; node /= 2) {
    const CostSummary both = summaries_[2 * node].with(summaries_[(2 * node) + 1]);
    if (std::exchange(summaries_[node], both) == both) break;
  }
  conclude();
}

void CostPlane::conclude() {
  all_ = summaries_[1];
  has_integers_ = !integers_.empty() && fits_integers(all_);
}

bool CostPlane::operator==(const CostPlane& other) const {
  if (shape_ != other.shape_ || all_ != other.all_ || whole() != other.whole()) return false;
  for (Cell cell; cell.row < shape_.rows && !is_all_ones(); ++cell.row) {
    for (cell.col = 0; cell.col < shape_.cols; ++cell.col) {
      if (at(cell) != other.at(cell)) return false;
    }
  }
  return true;
}

template <class Cost>
CostPlane CostPlane::from_array(Shape shape, const Cost* costs, BitPlane& open) {
  constexpr bool kAreSmall = std::is_integral_v<Cost> && sizeof(Cost) <= sizeof(std::int32_t);
  using Stored = std::conditional_t<kAreSmall, std::int32_t, double>;
  CostPlane plane{shape};
  plane.summaries_.resize(2 * plane.tiles_.size());
  std::vector<TileCosts<Stored>> stored(plane.tiles_.size());
  std::vector<Stored> usable(plane.tiles_.cols * kTileSide, 1);  // of one row
  for (std::int32_t row = 0; row < shape.rows; ++row, costs += shape.cols) {
    const std::uint32_t* words = open.band(row / kTileSide);
    std::uint32_t open_but_unusable = 0;
    std::uint32_t costed = 0;
    for (std::int32_t col = 0; col < shape.cols; ++col) {
      const bool is_fine = is_usable<Stored>(costs[col]);
      const Stored cost = usable[col] = is_fine ? costs[col] : 1;
      open_but_unusable |= words[col] & (is_fine ? 0 : ~0U);
      costed += words[col] >> (row % kTileSide) & (cost != 1 ? 1 : 0);
    }
    plane.costed_cells_ += costed;
    if ((open_but_unusable >> (row % kTileSide) & 1) != 0)
      close_infinite<Stored>(row, std::span(costs, shape.cols), open);
    for (std::int32_t first = 0; first < shape.cols; first += kTileSide) {
      summarise<Stored>(std::span{usable}.subspan(first, std::min(kTileSide, shape.cols - first)),
                        plane.summary_of(tile_of({row, first})));
      spread_over_blocks(&usable[first], &plane.cost_in(stored, {row, first}));
    }
  }
  for (std::size_t node = plane.tiles_.size() - 1; node > 0; --node) {
    plane.summaries_[node] = plane.summaries_[2 * node].with(plane.summaries_[(2 * node) + 1]);
  }
  plane.is_from_floats_ = !std::is_integral_v<Cost>;
  if constexpr (kAreSmall) {
    plane.integers_ = std::move(stored);
  } else {
    plane.reals_ = std::move(stored);
  }
  plane.conclude();
  return plane;
}

template CostPlane CostPlane::from_array(Shape, const std::uint8_t*, BitPlane&);
template CostPlane CostPlane::from_array(Shape, const std::int32_t*, BitPlane&);
template CostPlane CostPlane::from_array(Shape, const std::int64_t*, BitPlane&);
template CostPlane CostPlane::from_array(Shape, const float*, BitPlane&);
template CostPlane CostPlane::from_array(Shape, const double*, BitPlane&);

}  // namespace leewave::detail
