// The tile kernel for costs, diagonals and barred steps.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "kernels/tile.hpp"

namespace leewave::detail {

/// Also the cost of a step that is not allowed. Two of them can be added, so integer labels, which
/// must not be negative, stop at this value and never wrap.
template <class Label>
inline constexpr Label kSweepUnreached =
    std::is_integral_v<Label> ? Label{(1 << 30) - 1} : std::numeric_limits<Label>::infinity();

template <class Label>
struct SweepScratch {
  /// The step costs of a tile that has no walls and no costs, which many tiles can share.
  const Label* all_of(Label length, bool is_diagonal) {
    auto& costs = uniform[is_diagonal ? 1 : 0];
    if (costs[0] != length) costs.fill(length);
    return costs.data();
  }

  alignas(64) std::array<std::array<Label, kTileCells>, 2> uniform{};
  /// For each direction, what a step in it into each cell costs, in block order.
  alignas(64) std::array<std::array<Label, kTileCells>, 8> step;
  alignas(64) std::array<Label, kTileCells + (2 * kLabelMargin)> cost{};
};

/// Takes all the offers that `tile` has. It leaves out diagonal steps through the tile's corners.
template <class Label>
using SweepKernel = Wakes<Label> (*)(const Metric<Label>& metric, const Estimate<Label>& estimate,
                                     Tile<Label>& tile, SweepScratch<Label>& scratch);

/// For std::int32_t and double.
template <class Label>
SweepKernel<Label> sweep_kernel();

}  // namespace leewave::detail
