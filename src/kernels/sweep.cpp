// Fast sweeping (H. Zhao, "A fast sweeping method for Eikonal equations", 2005) on all 16 blocks of
// a tile at once.
//
// A sweep runs through the blocks from one corner to the opposite one, and lowers each label from
// the neighbours that it has just passed. That follows every way which keeps to that heading, one
// block further. Sweeps in the four headings repeat until none changes anything.
#include "kernels/sweep.hpp"

#include <bit>
#include <utility>

#include "kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/edges-inl.hpp"
#include "kernels/step_costs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace {

/// One sweep, down (1) or up (-1) and right (1) or left (-1). True if it lowered a label.
template <bool kDiagonals, int kRight, class Label>
HWY_NOINLINE bool sweep(Label* labels, const StepCosts<Label>& costs, int down) {
  const Tag<Label> d;
  const hn::RebindToUnsigned<Tag<Label>> bits;
  const Label* vertical = costs[direction_of({down, 0})];
  const Label* horizontal = costs[direction_of({0, kRight})];
  const Label* diagonal = costs[direction_of({down, kRight})];
  const int first_row = down > 0 ? 0 : kBlockSide - 1;
  constexpr int kFirstCol = kRight > 0 ? 0 : kBlockSide - 1;
  // The lanes whose block has another before it, in each axis.
  const std::uint32_t inner_rows = down > 0 ? 0xEEEE : 0x7777;
  constexpr std::uint32_t kInnerCols = kRight > 0 ? 0xFFF0 : 0x0FFF;

  auto changed = hn::Zero(bits);
  for (int lane = 0; lane < kSlotLanes; lane += kLanesOf<Label>) {
    const auto from_other_block = [&](int row, int col, Cell apart, std::uint32_t inner) {
      return hn::IfThenElse(mask_from_bits(d, inner >> lane),
                            hn::LoadU(d, labels + neighbour_slot(row, col, apart) + lane),
                            hn::Set(d, kSweepUnreached<Label>));
    };
    std::array<Vector<Label>, kBlockSide> passed;  // the row before
    HWY_UNROLL(8)
    for (int col = 0; col < kBlockSide; ++col) {
      passed[col] = from_other_block(first_row, col, {-down, 0}, inner_rows);
    }
    auto row_start =
        from_other_block(first_row, kFirstCol, {-down, -kRight}, inner_rows & kInnerCols);
    for (int i = 0, row = first_row; i < kBlockSide; ++i, row += down) {
      auto corner = row_start;
      auto last = row_start = from_other_block(row, kFirstCol, {0, -kRight}, kInnerCols);
      HWY_UNROLL(8)
      for (int j = 0; j < kBlockSide; ++j) {
        const int col = kFirstCol + (j * kRight);
        const std::ptrdiff_t at = std::ptrdiff_t{slot_start(row, 0) + lane} + slot_start(0, col);
        const auto old = hn::Load(d, labels + at);
        auto least = old;
        if constexpr (kDiagonals)
          least = hn::Min(least, hn::Add(corner, hn::Load(d, diagonal + at)));
        least = hn::Min(least, hn::Add(passed[col], hn::Load(d, vertical + at)));
        last = hn::Min(least, hn::Add(last, hn::Load(d, horizontal + at)));
        corner = std::exchange(passed[col], last);
        hn::Store(last, d, labels + at);
        changed = hn::Or(changed, hn::Xor(hn::BitCast(bits, last), hn::BitCast(bits, old)));
      }
    }
  }
  return !hn::AllTrue(bits, hn::Eq(changed, hn::Zero(bits)));
}

/// Headings go round the compass, so that any three in a row take in all four straight steps.
template <bool kDiagonals, class Label>
HWY_INLINE void settle(Label* labels, const StepCosts<Label>& costs) {
  constexpr std::array<Cell, 4> kHeadings{{{1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
  for (std::size_t i = 0, idle = 0; idle < (kDiagonals ? 4 : 2 + (i & 1)); ++i) {
    const Cell heading = kHeadings[i % 4];
    const bool changed = heading.col > 0 ? sweep<kDiagonals, 1>(labels, costs, heading.row)
                                         : sweep<kDiagonals, -1>(labels, costs, heading.row);
    idle = changed ? 0 : idle + 1;
  }
}

template <class Label>
HWY_INLINE void take_offers(Tile<Label>& tile) {
  if (!tile.written) {
    std::fill_n(tile.labels - kLabelMargin, kTileCells + (2 * kLabelMargin),
                kSweepUnreached<Label>);
    tile.written = true;
  }
  const auto take = [&](Cell local, Label label) {
    Label& known = tile.labels[block_order(local)];
    known = std::min(known, label);
  };
  for (int side = 0; side < kSides; ++side) {
    for (std::uint32_t left = tile.fresh[side]; left != 0; left &= left - 1) {
      const int index = std::countr_zero(left);
      take(cell_on_side(side, index), tile.edge(side)[index]);
    }
  }
  for (const Seed<Label>& seed : tile.seeds) take(seed.local, seed.label);
  tile.seeds.clear();
}

/// A value for each cell of a side, between two spares.
template <class Label>
struct SideValues {
  template <int kSide, class Value>
  HWY_INLINE void pick(const Value* tile) {
    HWY_UNROLL(32)
    for (int i = 0; i < kTileSide; ++i) {
      values[i + 1] = static_cast<Label>(tile[block_order(cell_on_side(kSide, i))]);
    }
    values.front() = values.back() = 0;
  }

  template <int kSide>
  HWY_INLINE void pick_costs(const CostPlane& costs, Cell tile) {
    if (costs.empty()) return values.fill(1);
    const std::int32_t* integers = costs.integers(tile);
    return integers != nullptr ? pick<kSide>(integers) : pick<kSide>(costs.reals(tile));
  }

  HWY_INLINE Vector<Label> from(int index) const {
    return hn::LoadU(Tag<Label>{}, &values[index + 1]);
  }

  std::array<Label, kTileSide + 2> values;
};

/// Updates a side's edge from the labels, and offers each step across it. Returns the wake.
template <int kSide, class Label>
HWY_INLINE Label finish_side(const Metric<Label>& metric, const Estimate<Label>& estimate,
                             Tile<Label>& tile, const StepMasks& masks) {
  constexpr int kFacing = kSide ^ 1;
  SideValues<Label> labels;
  labels.template pick<kSide>(tile.labels);
  offer(tile, kSide, ~0U, [&](int i) { return labels.from(i); });
  const std::uint32_t lowered = std::exchange(tile.fresh[kSide], 0);
  Tile<Label>* neighbour = tile.beside[kSide];
  if (lowered == 0 || neighbour == nullptr) return metric.unreached;

  SideValues<Label> costs;
  if (metric.reverse) {
    costs.template pick_costs<kSide>(metric.terrain->costs, tile.position);
  } else {
    costs.template pick_costs<kFacing>(metric.terrain->costs, neighbour->position);
  }
  std::uint32_t improved = 0;
  const int most_shift = metric.terrain->movement.moves == Moves::eight ? 1 : 0;
  for (int shift = -most_shift; shift <= most_shift; ++shift) {
    const Cell step = offset(static_cast<Direction>(kSide)) + cell_on_side(kSide & ~1, shift);
    const std::uint32_t from = lowered & side_of(masks.leaving(direction_of(step)).data(), kSide);
    const auto length = hn::Set(Tag<Label>{}, shift == 0 ? metric.straight : metric.diagonal);
    improved |= offer(*neighbour, kFacing, shift < 0 ? from >> 1 : from << shift, [&](int i) {
      return hn::Add(labels.from(i - shift),
                     hn::Mul(costs.from(metric.reverse ? i - shift : i), length));
    });
  }
  return improved == 0 ? metric.unreached : least_key(estimate, *neighbour, kFacing, improved);
}

template <class Label>
HWY_INLINE Wakes<Label> visit(const Metric<Label>& metric, const Estimate<Label>& estimate,
                              Tile<Label>& tile, SweepScratch<Label>& scratch) {
  take_offers(tile);
  const StepMasks masks{*metric.terrain, tile.position, metric.reverse};
  const StepCosts<Label> costs{metric, tile, masks, scratch};
  if (metric.terrain->movement.moves == Moves::eight) {
    settle<true>(tile.labels, costs);
  } else {
    settle<false>(tile.labels, costs);
  }
  return {{finish_side<kTop>(metric, estimate, tile, masks),
           finish_side<kBottom>(metric, estimate, tile, masks),
           finish_side<kLeft>(metric, estimate, tile, masks),
           finish_side<kRight>(metric, estimate, tile, masks)},
          metric.unreached};
}

}  // namespace

Wakes<std::int32_t> sweep_integers(const Metric<std::int32_t>& metric,
                                   const Estimate<std::int32_t>& estimate, Tile<std::int32_t>& tile,
                                   SweepScratch<std::int32_t>& scratch) {
  return visit(metric, estimate, tile, scratch);
}

Wakes<double> sweep_reals(const Metric<double>& metric, const Estimate<double>& estimate,
                          Tile<double>& tile, SweepScratch<double>& scratch) {
  return visit(metric, estimate, tile, scratch);
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leewave::detail {

HWY_EXPORT(sweep_integers);
HWY_EXPORT(sweep_reals);

template <>
SweepKernel<std::int32_t> sweep_kernel() {
  return LEEWAVE_DISPATCH(sweep_integers);
}

template <>
SweepKernel<double> sweep_kernel() {
  return LEEWAVE_DISPATCH(sweep_reals);
}

}  // namespace leewave::detail
#endif
