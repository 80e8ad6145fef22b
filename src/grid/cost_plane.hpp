// What each cell costs to enter.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/bytes.hpp"
#include "grid/block_order.hpp"

namespace leewave::detail {

/// No path over costs up to this can overflow a double.
inline constexpr double kGreatestCost = 1e290;

/// From here on a double has no fraction, and may have lost its last whole digit.
inline constexpr double kExactLimit = 0x1p53;

/// What the choice of a search needs to know about some costs.
struct CostSummary {
  double least = std::numeric_limits<double>::infinity();
  double greatest = 1;
  bool has_fractions = false;

  static CostSummary of(double cost);

  CostSummary with(const CostSummary& other) const {
    return {std::min(least, other.least), std::max(greatest, other.greatest),
            has_fractions || other.has_fractions};
  }

  friend bool operator==(const CostSummary&, const CostSummary&) = default;
};

/// Costs tile by tile, in block order. Nothing is stored until a cost is not 1. Then integers are,
/// and doubles as well from the first cost that is no such integer.
class CostPlane {
 public:
  CostPlane() = default;
  explicit CostPlane(Shape shape) : shape_{shape}, tiles_{tiles_for(shape)} {}

  /// True if every open cell costs 1.
  bool empty() const { return costed_cells_ == 0; }
  /// True if every closed cell does too.
  bool is_all_ones() const { return all_ == CostSummary{1}; }
  /// False if the costs came from a floating-point array, or one of them has a fraction.
  bool whole() const { return !is_from_floats_ && !all_.has_fractions; }
  bool has_fractions() const { return !empty() && all_.has_fractions; }
  /// Bounds on the cost of every open cell.
  double least() const { return empty() ? 1 : all_.least; }
  double greatest() const { return empty() ? 1 : all_.greatest; }
  std::size_t memory() const { return bytes_of(integers_, reals_, summaries_); }

  /// A tile's costs; null unless they are stored as that type.
  const std::int32_t* integers(Cell tile) const {
    return has_integers_ ? integers_[tiles_.index(tile)].costs.data() : nullptr;
  }
  const double* reals(Cell tile) const {
    return reals_.empty() ? nullptr : reals_[tiles_.index(tile)].costs.data();
  }

  double at(Cell cell) const {
    if (has_integers_) return cost_in(integers_, cell);
    return reals_.empty() ? 1.0 : cost_in(reals_, cell);
  }

  /// `cost` is finite and above zero.
  void set(Cell cell, double cost, bool is_open);
  /// After a cell has been opened or closed.
  void note_open(Cell cell, bool is_open) {
    if (at(cell) != 1) costed_cells_ += is_open ? 1 : -1;
  }

  bool operator==(const CostPlane& other) const;

  /// Takes the costs of a row-major array, and closes the cells of `open` whose cost is infinite.
  /// Throws Error for a bad cost on an open cell.
  template <class Cost>
  static CostPlane from_array(Shape shape, const Cost* costs, BitPlane& open);

 private:
  /// Aligned, so that a sweep can use a tile's costs as they are.
  template <class Cost>
  struct alignas(64) TileCosts {
    TileCosts() { costs.fill(1); }

    std::array<Cost, kTileCells> costs;
  };

  template <class Tiles>
  auto cost_in(Tiles& tiles, Cell cell) const -> decltype(tiles[0].costs[0]) {
    return tiles[tiles_.index(tile_of(cell))].costs[block_order(within_tile(cell))];
  }

  CostSummary& summary_of(Cell tile) { return summaries_[tiles_.size() + tiles_.index(tile)]; }
  void resummarise(Cell cell, double old_cost);
  void conclude();

  Shape shape_;
  Shape tiles_;
  bool is_from_floats_ = false;
  /// True while `integers_` holds every cost.
  bool has_integers_ = false;
  /// The open cells that do not cost 1.
  std::int64_t costed_cells_ = 0;
  CostSummary all_{1};
  /// A binary tree, in which node i sums up nodes 2i and 2i + 1. The second half are the tiles.
  std::vector<CostSummary> summaries_;
  std::vector<TileCosts<std::int32_t>> integers_;
  std::vector<TileCosts<double>> reals_;
};

/// Throws the Error for a cost that is negative, zero, NaN or too large to add up.
void require_valid_cost(Cell cell, double cost);

}  // namespace leewave::detail
