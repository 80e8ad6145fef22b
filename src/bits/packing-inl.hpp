// Packs bytes into column words, for grids and for stacks of small maps.
#if defined(LEEWAVE_BITS_PACKING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEEWAVE_BITS_PACKING_INL
#undef LEEWAVE_BITS_PACKING_INL
#else
#define LEEWAVE_BITS_PACKING_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "bits/bit_plane.hpp"
#include "leewave/grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// As pack_band. Eight rows are shifted into each byte lane, and four such bytes make a word. A
/// mask that is narrower than a vector takes a narrower vector.
template <int kMostLanes = 64>
HWY_INLINE bool pack_columns(Shape shape, const std::uint8_t* mask, Mask meaning,
                             std::uint32_t* words) {
  const hn::CappedTag<std::uint8_t, kMostLanes> d;
  constexpr int kLanes = hn::MaxLanes(d);
  if constexpr (kLanes > 1) {
    if (shape.cols < kLanes) return pack_columns<kLanes / 2>(shape, mask, meaning, words);
  }
  const auto flip = hn::Set(d, meaning == Mask::walls ? 1 : 0);
  auto seen = hn::Zero(d);
  for (int next = 0; next < shape.cols; next += kLanes) {
    const int col = std::min(next, shape.cols - kLanes);  // The last vector overlaps.
    const auto eight_rows = [&](int first) {
      auto bits = hn::Zero(d);
      for (int row = std::min(first + 8, shape.rows) - 1; row >= first; --row) {
        const auto values = hn::LoadU(d, mask + shape.index({row, col}));
        seen = hn::Or(seen, values);
        bits = hn::Add(hn::Add(bits, bits), hn::Xor(values, flip));
      }
      return bits;
    };
    hn::StoreInterleaved4(eight_rows(0), eight_rows(8), eight_rows(16), eight_rows(24), d,
                          reinterpret_cast<std::uint8_t*>(words + col));
  }
  return hn::AllTrue(d, hn::Eq(hn::And(seen, hn::Set(d, 0xFE)), hn::Zero(d)));
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
