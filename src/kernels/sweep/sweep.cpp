// Fast sweeping (H. Zhao, "A fast sweeping method for Eikonal equations", 2005) on all 16 blocks of
// a tile at once.
//
// A sweep runs through the blocks from one corner to the opposite one, and lowers each label from
// the neighbours that it has just passed. That follows every way which keeps to that heading, one
// block further. Sweeps in the four headings repeat until none changes anything.
#include "kernels/sweep/sweep.hpp"

#include <bit>
#include <utility>

#include "bits/dispatch.hpp"
#include "kernels/sweep/narrow_front.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sweep/sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/edges-inl.hpp"
#include "kernels/sweep/step_costs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace {

/// Where the cells of each side are, in block order.
constexpr auto kSidePlaces = [] {
  std::array<std::array<std::int16_t, kTileSide>, kSides> places{};
  for (int side = 0; side < kSides; ++side) {
    for (int i = 0; i < kTileSide; ++i) {
      places[side][i] = static_cast<std::int16_t>(block_order(cell_on_side(side, i)));
    }
  }
  return places;
}();

/// What a sweep has to try.
struct Steps {
  bool has_diagonals;
  /// A straight step into a cell costs the same from every side.
  bool are_alike;

  /// Then it is cheap to try the two steps against the heading too. That follows small windings at
  /// once, and one sweep that changes nothing proves the labels settled.
  constexpr bool look_ahead() const { return are_alike && !has_diagonals; }
};

/// The lanes whose block has another before it, going down (1) or up (-1), and right or left.
constexpr std::uint32_t inner_rows(int down) { return down > 0 ? 0xEEEE : 0x7777; }
constexpr std::uint32_t inner_cols(int across) { return across > 0 ? 0xFFF0 : 0x0FFF; }

/// A sweep takes this many rows of slots at a time, by diagonals, whose slots do not depend on each
/// other and so overlap in the processor. More rows need more registers.
constexpr int kSweepRows = HWY_MAX_BYTES >= 64 ? 8 : (HWY_MAX_BYTES >= 16 ? 2 : 1);

constexpr auto kSweepOrder = [] {
  std::array<Cell, std::size_t{kSweepRows} * kBlockSide> order;
  std::size_t count = 0;
  for (int sum = 0; count < order.size(); ++sum) {
    for (int row = std::max(0, sum - kBlockSide + 1); row <= sum && row < kSweepRows; ++row) {
      order[count++] = {row, sum - row};
    }
  }
  return order;
}();

/// One sweep, down (1) or up (-1) and right (1) or left (-1). True if it lowered a label.
template <Steps kSteps, int kDown, int kAcross, class Label>
HWY_NOINLINE bool sweep(Label* labels, const StepCosts<Label>& costs) {
  const Tag<Label> d;
  const hn::RebindToUnsigned<Tag<Label>> bits;
  const Label* vertical = costs[direction_of({kDown, 0})];
  const Label* horizontal = costs[direction_of({0, kAcross})];
  const Label* diagonal = costs[direction_of({kDown, kAcross})];
  constexpr int kFirstRow = kDown > 0 ? 0 : kBlockSide - 1;
  constexpr int kFirstCol = kAcross > 0 ? 0 : kBlockSide - 1;
  constexpr std::uint32_t kInnerRows = inner_rows(kDown);
  constexpr std::uint32_t kInnerCols = inner_cols(kAcross);

  auto changed = hn::Zero(bits);
  HWY_UNROLL(1)
  for (int lane = 0; lane < kSlotLanes; lane += kLanesOf<Label>) {
    const auto from_other_blocks = [&](int at, std::uint32_t inner) HWY_ATTR {
      return hn::IfThenElse(mask_from_bits(d, inner >> lane), hn::LoadU(d, labels + at + lane),
                            hn::Set(d, kSweepUnreached<Label>));
    };
    // The last label passed in each column and in each row, and the one above the latter.
    std::array<Vector<Label>, kBlockSide> above{};
    std::array<Vector<Label>, kSweepRows> beside{};
    std::array<Vector<Label>, kSweepRows> corner{};
    HWY_UNROLL(8)
    for (int j = 0; j < kBlockSide; ++j) {
      above[j] = from_other_blocks(neighbour_slot(kFirstRow, kFirstCol, {-kDown, j * kAcross}),
                                   kInnerRows);
    }
    auto row_start = from_other_blocks(neighbour_slot(kFirstRow, kFirstCol, {-kDown, -kAcross}),
                                       kInnerRows & kInnerCols);
    HWY_UNROLL(1)
    for (int rows = 0; rows < kBlockSide; rows += kSweepRows) {
      HWY_UNROLL(64)
      for (const auto [i, j] : kSweepOrder) {
        const std::ptrdiff_t row = slot_start(kFirstRow + ((rows + i) * kDown), 0);
        if (j == 0) {
          corner[i] = row_start;
          beside[i] = row_start =
              from_other_blocks(row + neighbour_slot(0, kFirstCol, {0, -kAcross}), kInnerCols);
        }
        const std::ptrdiff_t at = lane + row + slot_start(0, kFirstCol + (j * kAcross));
        const auto old = hn::Load(d, labels + at);
        auto least = old;
        if constexpr (kSteps.has_diagonals) {
          least = hn::Min(least, hn::Add(corner[i], hn::Load(d, diagonal + at)));
          corner[i] = above[j];
        }
        if constexpr (kSteps.look_ahead()) {
          const auto below =
              rows + i + 1 < kBlockSide
                  ? hn::Load(d, labels + at + slot_start(kDown, 0))
                  : from_other_blocks(
                        neighbour_slot(kBlockSide - 1 - kFirstRow, kFirstCol, {kDown, j * kAcross}),
                        inner_rows(-kDown));
          const auto ahead =
              j + 1 < kBlockSide
                  ? hn::Load(d, labels + at + slot_start(0, kAcross))
                  : from_other_blocks(
                        row + neighbour_slot(0, kBlockSide - 1 - kFirstCol, {0, kAcross}),
                        inner_cols(-kAcross));
          least = hn::Min(least, hn::Add(hn::Min(below, ahead), hn::Load(d, vertical + at)));
        }
        if constexpr (kSteps.are_alike) {
          least = hn::Min(least, hn::Add(hn::Min(above[j], beside[i]), hn::Load(d, vertical + at)));
        } else {
          least = hn::Min(least, hn::Add(above[j], hn::Load(d, vertical + at)));
          least = hn::Min(least, hn::Add(beside[i], hn::Load(d, horizontal + at)));
        }
        above[j] = beside[i] = least;
        hn::Store(least, d, labels + at);
        changed = hn::Or(changed, hn::Xor(hn::BitCast(bits, least), hn::BitCast(bits, old)));
      }
    }
  }
  return !hn::AllTrue(bits, hn::Eq(changed, hn::Zero(bits)));
}

/// Where the ways through a tile are likely to go.
struct Drift {
  /// A bit for "left", and one for "up".
  unsigned heading = 0;
  /// A broad front keeps to its heading, while a few offers may wind anywhere.
  bool is_broad = false;
  /// The tile has no labels yet, so a broad front must cross all its blocks.
  bool is_first = false;
};

template <class Label>
HWY_INLINE Drift drift_of(const Tile<Label>& tile) {
  std::array<int, kSides> pull{};  // of each side, on the ways that come from it
  int offers = 0;
  for (int side = 0; side < kSides; ++side) {
    const std::uint32_t fresh = tile.fresh[side];
    const int count = std::popcount(fresh);
    const Label first = tile.edge(side)[std::countr_zero(fresh | 1U << 31)];
    const Label last = tile.edge(side)[std::bit_width(fresh | 1U) - 1];
    pull[side] += 2 * count;
    pull[(side < kLeft ? kLeft : kTop) + (last < first ? 1 : 0)] += count;
    offers += count;
  }
  return {(pull[kRight] > pull[kLeft] ? 1U : 0U) + (pull[kBottom] > pull[kTop] ? 2U : 0U),
          offers > kTileSide / 4, !tile.written};
}

template <Steps kSteps, class Label>
void settle(Label* labels, const StepCosts<Label>& costs, Drift drift, NarrowFront& front) {
  constexpr bool kDiagonals = kSteps.has_diagonals;
  if (!drift.is_broad && front.template run<kDiagonals ? 8 : 4>(labels, costs)) return;
  constexpr std::array kSweeps{sweep<kSteps, 1, 1, Label>, sweep<kSteps, 1, -1, Label>,
                               sweep<kSteps, -1, 1, Label>, sweep<kSteps, -1, -1, Label>};
  const auto turn = [&](unsigned by) { return kSweeps[drift.heading ^ by](labels, costs); };
  int idle = 0;  // sweeps in a row that changed nothing
  if (drift.is_broad && kDiagonals) {
    while (turn(0)) continue;
    idle = 1;
  } else if (drift.is_broad && drift.is_first) {
    for (int block = 0; block < kBlocksPerSide; ++block) turn(0);
  }
  if (kSteps.look_ahead() && drift.is_broad) {
    for (const unsigned by : {0, 1, 0, 2, 0, 1, 0, 2}) {
      if (!turn(by)) return;
    }
  }
  // Opposite headings follow each other, since two of them try all four straight steps.
  constexpr std::array<unsigned, 4> kTurns{0, 3, 1, 2};
  const auto idle_needed = [](int made) {
    if (kSteps.look_ahead()) return 1;
    return kDiagonals ? 4 : 2 + (made & 1);
  };
  for (int i = idle; idle < idle_needed(i); ++i) idle = turn(kTurns[i % 4]) ? 0 : idle + 1;
}

template <class Label>
HWY_INLINE void take_offers(Tile<Label>& tile, Drift drift, NarrowFront& front) {
  Label* const labels = tile.labels;
  if (!tile.written) {
    const Tag<Label> d;
    for (int i = -kLabelMargin; i < kTileCells + kLabelMargin; i += kLanesOf<Label>) {
      hn::Store(hn::Set(d, kSweepUnreached<Label>), d, labels + i);
    }
    tile.written = true;
  }
  const auto take = [&](int place, Label label) {
    labels[place] = std::min(labels[place], label);
    if (!drift.is_broad) front.push(place);
  };
  for (int side = 0; side < kSides; ++side) {
    for (std::uint32_t left = tile.fresh[side]; left != 0; left &= left - 1) {
      const int index = std::countr_zero(left);
      take(kSidePlaces[side][index], tile.edge(side)[index]);
    }
  }
  for (const Seed<Label>& seed : tile.seeds) {
    take(block_order(seed.local()), seed.label);
  }
  tile.seeds.clear();
}

/// A value for each cell of a side, between two spares.
template <class Label>
struct SideValues {
  template <int kSide, class Value>
  HWY_INLINE void pick(const Value* tile) {
    HWY_UNROLL(32)
    for (int i = 0; i < kTileSide; ++i) {
      values[i + 1] = static_cast<Label>(tile[kSidePlaces[kSide][i]]);
    }
    values.front() = values.back() = 0;
  }

  template <int kSide>
  HWY_INLINE void pick_costs(const CostPlane& costs, Cell tile) {
    if (const std::int32_t* integers = costs.integers(tile)) {
      pick<kSide>(integers);
    } else {
      pick<kSide>(costs.reals(tile));
    }
  }

  HWY_INLINE Vector<Label> from(int index) const {
    return hn::LoadU(Tag<Label>{}, &values[index + 1]);
  }

  std::array<Label, kTileSide + 2> values;
};

/// Updates a side's edge from the labels, and offers each step across it. Returns the wake.
template <int kSide, class Label>
HWY_INLINE Label finish_side(const Metric<Label>& metric, const Estimate<Label>& estimate,
                             Tile<Label>& tile, const StepMasks& masks,
                             const SideValues<Label>& labels) {
  constexpr int kFacing = kSide ^ 1;
  offer(tile, kSide, ~0U, [&](int i) { return labels.from(i); });
  const std::uint32_t lowered = std::exchange(tile.fresh[kSide], 0);
  Tile<Label>* neighbour = tile.beside[kSide];
  if (lowered == 0 || neighbour == nullptr) return metric.unreached;

  SideValues<Label> costs;
  const bool has_costs = !metric.terrain->costs.empty();
  if (has_costs && metric.reverse) {
    costs.template pick_costs<kSide>(metric.terrain->costs, tile.position);
  } else if (has_costs) {
    costs.template pick_costs<kFacing>(metric.terrain->costs, neighbour->position);
  }
  std::uint32_t improved = 0;
  const int most_shift = masks.has_diagonals() ? 1 : 0;
  for (int shift = -most_shift; shift <= most_shift; ++shift) {
    const Cell step = offset(static_cast<Direction>(kSide)) + cell_on_side(kSide & ~1, shift);
    const std::uint32_t from =
        lowered & (masks.is_plain() ? side_of(neighbour->open, kFacing)
                                    : side_of(masks.leaving(direction_of(step)), kSide));
    const auto length = hn::Set(Tag<Label>{}, shift == 0 ? metric.straight : metric.diagonal);
    improved |= offer(*neighbour, kFacing, shift < 0 ? from >> 1 : from << shift, [&](int i) {
      const auto cost =
          has_costs ? hn::Mul(costs.from(metric.reverse ? i - shift : i), length) : length;
      return hn::Add(labels.from(i - shift), cost);
    });
  }
  return improved == 0 ? metric.unreached : least_key(estimate, *neighbour, kFacing, improved);
}

template <class Label>
HWY_INLINE Wakes<Label> visit(const Metric<Label>& metric, const Estimate<Label>& estimate,
                              Tile<Label>& tile, SweepScratch<Label>& scratch) {
  const Drift drift = drift_of(tile);
  const StepMasks masks{*metric.terrain, tile.position, metric.reverse};
  NarrowFront front;
  take_offers(tile, drift, front);
  const StepCosts<Label> costs{metric, tile, masks, scratch};
  // Narrow vectors gain too little from steps that are alike to be worth twice the code.
  constexpr bool kAlike = HWY_MAX_BYTES >= 32;
  constexpr std::array kSettles{
      settle<Steps{false, false}, Label>, settle<Steps{false, kAlike}, Label>,
      settle<Steps{true, false}, Label>, settle<Steps{true, kAlike}, Label>};
  const bool are_alike = costs.are_alike();
  kSettles[(masks.has_diagonals() ? 2 : 0) + (are_alike ? 1 : 0)](tile.labels, costs, drift, front);
  // All four are picked first, so that the single stores have landed when vectors load them.
  std::array<SideValues<Label>, kSides> sides;
  sides[kTop].template pick<kTop>(tile.labels);
  sides[kBottom].template pick<kBottom>(tile.labels);
  sides[kLeft].template pick<kLeft>(tile.labels);
  sides[kRight].template pick<kRight>(tile.labels);
  return {{finish_side<kTop>(metric, estimate, tile, masks, sides[kTop]),
           finish_side<kBottom>(metric, estimate, tile, masks, sides[kBottom]),
           finish_side<kLeft>(metric, estimate, tile, masks, sides[kLeft]),
           finish_side<kRight>(metric, estimate, tile, masks, sides[kRight])},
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
