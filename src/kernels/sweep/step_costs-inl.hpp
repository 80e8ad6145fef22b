// What each step into each cell of a tile costs, laid out for sweeps. A step that is not legal gets
// a cost that is too high to take, so a sweep knows no rules.
#if defined(LEEWAVE_KERNELS_STEP_COSTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEEWAVE_KERNELS_STEP_COSTS_INL
#undef LEEWAVE_KERNELS_STEP_COSTS_INL
#else
#define LEEWAVE_KERNELS_STEP_COSTS_INL
#endif

#include "grid/block_order.hpp"
#include "kernels/sweep/step_masks-inl.hpp"
#include "kernels/sweep/sweep.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {

/// Where a vector begins that holds, in each lane, the cell that lies `apart` from that lane's cell
/// of slot (row, col). Lanes whose neighbour is outside the tile hold something else.
constexpr int neighbour_slot(int row, int col, Cell apart) {
  const Cell to = Cell{row, col} + apart;
  return slot_start(to.row & 7, to.col & 7) + (to.row >> 3) + ((to.col >> 3) * kBlocksPerSide);
}

template <class Label>
class StepCosts {
 public:
  HWY_INLINE StepCosts(const Metric<Label>& metric, const Tile<Label>& tile, const StepMasks& masks,
                       SweepScratch<Label>& scratch) {
    const Label* costs = cell_costs(metric, tile.position, scratch);
    const bool pays_on_leaving = metric.reverse && costs != nullptr;
    are_alike_ = !masks.has_barred_steps() && !pays_on_leaving;
    for (int i = 0; i < (masks.has_diagonals() ? 8 : 4); ++i) {
      const auto direction = static_cast<Direction>(i);
      const bool shared = are_alike_ && !is_diagonal(direction);
      if (shared && i > 0) {
        step_[i] = step_[0];
        continue;
      }
      const std::uint32_t* legal =
          shared || masks.is_plain() ? tile.open : masks.entering(direction);
      const Label length = is_diagonal(direction) ? metric.diagonal : metric.straight;
      if (costs == nullptr && is_full(legal)) {
        step_[i] = scratch.all_of(length, is_diagonal(direction));
      } else if (length == 1 && !pays_on_leaving && is_full(legal)) {
        step_[i] = costs;
      } else {
        step_[i] = scratch.step[i].data();
        fill(legal, costs, pays_on_leaving ? offset(opposite(direction)) : Cell{}, length,
             scratch.step[i].data());
      }
    }
  }

  const Label* operator[](Direction direction) const { return step_[static_cast<int>(direction)]; }

  bool are_alike() const { return are_alike_; }

 private:
  /// The tile's costs as labels, with margins if the search is reversed; null if all are 1.
  static HWY_INLINE const Label* cell_costs(const Metric<Label>& metric, Cell tile,
                                            SweepScratch<Label>& scratch) {
    const auto as_labels = [&]<class Cost>(const Cost* costs) -> const Label* {
      if constexpr (std::is_same_v<Cost, Label>) {
        if (!metric.reverse) return costs;
      }
      Label* HWY_RESTRICT copy = &scratch.cost[kLabelMargin];
      for (int i = 0; i < kTileCells; ++i) copy[i] = static_cast<Label>(costs[i]);
      return copy;
    };
    const CostPlane& plane = metric.terrain->costs;
    if (plane.empty()) return nullptr;
    const std::int32_t* integers = plane.integers(tile);
    return integers != nullptr ? as_labels(integers) : as_labels(plane.reals(tile));
  }

  static HWY_INLINE bool is_full(const std::uint32_t* words) {
    Words all = hn::LoadU(WordTag{}, words);
    for (int col = kWordLanes; col < kTileSide; col += kWordLanes) {
      all = hn::And(all, hn::LoadU(WordTag{}, words + col));
    }
    return hn::AllTrue(WordTag{}, hn::Eq(all, hn::Set(WordTag{}, ~0U)));
  }

  /// Writes `length` times the cost of the cell `payer` from each `legal` cell.
  static HWY_NOINLINE void fill(const std::uint32_t* legal, const Label* costs, Cell payer,
                                Label length, Label* step) {
    const Tag<Label> d;
    const hn::RebindToSigned<Tag<Label>> bits;
    const hn::Rebind<std::int32_t, Tag<Label>> ints;
    const hn::Rebind<std::uint8_t, Tag<Label>> bytes;

    // Each byte of a column word is a column of a block, so this order has a byte for each lane.
    alignas(64) TileWords by_slot;
    const hn::CappedTag<std::uint32_t, kBlockSide> block;
    for (int col = 0; col < kBlockSide; col += hn::MaxLanes(block)) {
      const auto words = [&](int i) { return hn::LoadU(block, legal + (i * kBlockSide) + col); };
      hn::StoreInterleaved4(words(0), words(1), words(2), words(3), block,
                            &by_slot[col * kBlocksPerSide]);
    }

    const auto fill_with = [&](auto cost) {
      HWY_UNROLL(1)
      for (int lane = 0; lane < kSlotLanes; lane += kLanesOf<Label>) {
        std::array<hn::Vec<decltype(bits)>, kBlockSide> columns{};
        HWY_UNROLL(8)
        for (int col = 0; col < kBlockSide; ++col) {
          const auto* first = reinterpret_cast<const std::uint8_t*>(&by_slot[col * kBlocksPerSide]);
          columns[col] = widen(bits, hn::PromoteTo(ints, hn::LoadU(bytes, first + lane)));
        }
        HWY_UNROLL(1)
        for (int row = 0; row < kBlockSide; ++row) {
          HWY_UNROLL(8)
          for (int col = 0; col < kBlockSide; ++col) {
            const auto is_legal =
                hn::RebindMask(d, hn::TestBit(columns[col], hn::Set(bits, 1 << row)));
            hn::Store(
                hn::IfThenElse(is_legal, cost(row, col, lane), hn::Set(d, kSweepUnreached<Label>)),
                d, step + slot_start(row, col) + lane);
          }
        }
      }
    };
    if (costs == nullptr) {
      fill_with([&](int, int, int) { return hn::Set(d, length); });
      return;
    }
    fill_with([&](int row, int col, int lane) {
      return hn::Mul(hn::LoadU(d, costs + neighbour_slot(row, col, payer) + lane),
                     hn::Set(d, length));
    });
  }

  template <class D, class V>
  static HWY_INLINE hn::Vec<D> widen(D d, V ints) {
    if constexpr (sizeof(Label) == sizeof(std::int32_t)) {
      return ints;
    } else {
      return hn::PromoteTo(d, ints);
    }
  }

  std::array<const Label*, 8> step_{};
  bool are_alike_;
};

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
