// Offers across the side of a tile, for both kernels.
#if defined(LEEWAVE_KERNELS_EDGES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEEWAVE_KERNELS_EDGES_INL
#undef LEEWAVE_KERNELS_EDGES_INL
#else
#define LEEWAVE_KERNELS_EDGES_INL
#endif

#include "bits/lanes-inl.hpp"
#include "kernels/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {

/// A bit for each cell on a side of a tile's column words.
HWY_INLINE std::uint32_t side_of(const std::uint32_t* words, int side) {
  const int across = (side & 1) * (kTileSide - 1);
  return side < kLeft ? row_of(words, across) : words[across];
}

/// The estimate over the gap to `box`, for the cells that lie `places` along a side from `first`.
template <class Label>
HWY_INLINE Vector<Label> estimates_to(const Box& box, const Estimate<Label>& estimate, Cell first,
                                      bool is_row, Vector<Label> places) {
  const Tag<Label> d;
  const auto along = [&](Cell cell) {
    return static_cast<Label>(is_row ? cell.col - first.col : cell.row - first.row);
  };
  const Cell gap = box.gap({first, first});
  const auto a = hn::Set(d, static_cast<Label>(is_row ? gap.row : gap.col));
  const auto b = hn::Max(hn::Max(hn::Sub(hn::Set(d, along(box.first)), places), hn::Zero(d)),
                         hn::Sub(places, hn::Set(d, along(box.last))));
  return hn::Add(hn::Mul(hn::Max(a, b), hn::Set(d, estimate.straight)),
                 hn::Mul(hn::Min(a, b), hn::Set(d, estimate.extra)));
}

/// The least label plus estimate among the `cells` of a side, of which there is at least one.
template <class Label>
HWY_INLINE Label least_key(const Estimate<Label>& estimate, const Tile<Label>& tile, int side,
                           std::uint32_t cells) {
  const Tag<Label> d;
  const bool is_row = side < kLeft;
  const Cell first = origin_of(tile.position) + cell_on_side(side, 0);
  auto least = hn::Set(d, std::numeric_limits<Label>::max());
  for (int i = 0; i < kTileSide; i += kLanesOf<Label>) {
    auto key = hn::Load(d, tile.edge(side) + i);
    if (!estimate.goals.empty()) {
      const auto places = hn::Add(lane_numbers(d), hn::Set(d, static_cast<Label>(i)));
      auto rest = estimates_to(estimate.goals, estimate, first, is_row, places);
      for (const Shortcut<Label>& shortcut : estimate.shortcuts) {
        const auto way = estimates_to(shortcut.entrance, estimate, first, is_row, places);
        rest = hn::Min(rest, hn::Add(way, hn::Set(d, shortcut.rest)));
      }
      key = hn::Add(key, rest);
    }
    least = hn::Min(least, hn::IfThenElse(mask_from_bits(d, cells >> i), key, least));
  }
  return hn::GetLane(hn::MinOfLanes(d, least));
}

/// Offers `labels(i)`, for the cells from `i` on, to those `cells` on a side of `tile`. Returns the
/// cells that it improves.
template <class Label, class Labels>
HWY_INLINE std::uint32_t offer(Tile<Label>& tile, int side, std::uint32_t cells, Labels labels) {
  const Tag<Label> d;
  std::uint32_t improved = 0;
  for (int i = 0; i < kTileSide; i += kLanesOf<Label>) {
    const auto known = hn::Load(d, tile.edge(side) + i);
    const auto offered = labels(i);
    const auto better = hn::And(mask_from_bits(d, cells >> i), hn::Lt(offered, known));
    hn::Store(hn::IfThenElse(better, offered, known), d, tile.edge(side) + i);
    improved |= bits_from_mask(d, better) << i;
  }
  tile.fresh[side] |= improved;
  return improved;
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
