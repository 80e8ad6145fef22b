// What each cell costs to enter.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/bytes.hpp"
#include "grid/block_order.hpp"

namespace leewave::detail {

/// No path over costs up to this can overflow a double.
inline constexpr double kGreatestCost = 1e290;

/// Costs tile by tile, in block order. Nothing is stored while every cost is 1, integers are stored
/// while every cost fits one, and doubles from then on.
class CostPlane {
 public:
  CostPlane() = default;
  explicit CostPlane(Shape shape) : tiles_{tiles_for(shape)} {}

  bool empty() const { return integers_.empty() && reals_.empty(); }
  /// False once a cost has had a fraction, or has come from a floating-point array.
  bool whole() const { return whole_; }
  /// Bounds on every cost. Edits only ever widen them.
  double least() const { return least_; }
  double greatest() const { return greatest_; }
  std::size_t memory() const { return bytes_of(integers_, reals_); }

  /// A tile's costs; null unless they are stored as that type.
  const std::int32_t* integers(Cell tile) const {
    return integers_.empty() ? nullptr : integers_[tiles_.index(tile)].costs.data();
  }
  const double* reals(Cell tile) const {
    return reals_.empty() ? nullptr : reals_[tiles_.index(tile)].costs.data();
  }

  double at(Cell cell) const {
    if (!integers_.empty()) return cost_in(integers_, cell);
    return reals_.empty() ? 1.0 : cost_in(reals_, cell);
  }

  /// `cost` is finite and above zero.
  void set(Cell cell, double cost);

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

  Shape tiles_;
  bool whole_ = true;
  double least_ = 1;
  double greatest_ = 1;
  std::vector<TileCosts<std::int32_t>> integers_;
  std::vector<TileCosts<double>> reals_;
};

/// Throws the Error for a cost that is negative, zero, NaN or too large to add up.
void require_valid_cost(Cell cell, double cost);

}  // namespace leewave::detail
