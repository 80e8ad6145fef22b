// From planes of bits to Arrivals, and from Arrivals to labels.
#if defined(LEEWAVE_KERNELS_ARRIVALS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEEWAVE_KERNELS_ARRIVALS_INL
#undef LEEWAVE_KERNELS_ARRIVALS_INL
#else
#define LEEWAVE_KERNELS_ARRIVALS_INL
#endif

#include <algorithm>

#include "bits/lanes-inl.hpp"
#include "kernels/wave/arrivals.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {

/// Either a plane for each bit of a byte, or the words of Arrivals for each `row % 8`.
using Octet = std::array<Words, 8>;

/// Swaps the squares of `kSize` bits that lie off the diagonal, in each 8 by 8 matrix of bits.
template <int kSize>
HWY_INLINE void swap_squares(Octet& octet, std::uint32_t low_bits) {
  const Words low = hn::Set(WordTag{}, low_bits);
  HWY_UNROLL(8)
  for (int i = 0; i < 8; ++i) {
    if ((i & kSize) != 0) continue;
    const Words differ = hn::And(hn::Xor(hn::ShiftRight<kSize>(octet[i]), octet[i + kSize]), low);
    octet[i] = hn::Xor(octet[i], hn::ShiftLeft<kSize>(differ));
    octet[i + kSize] = hn::Xor(octet[i + kSize], differ);
  }
}

HWY_INLINE void planes_to_bytes(Octet& octet) {
  swap_squares<4>(octet, 0x0F0F0F0F);
  swap_squares<2>(octet, 0x33333333);
  swap_squares<1>(octet, 0x55555555);
}

/// Stores the bytes of the even and the odd columns, from the pair of columns `pair` on.
HWY_INLINE void store_arrivals(const Octet& even, const Octet& odd, int pair, Arrivals& arrivals) {
  HWY_UNROLL(8)
  for (int row = 0; row < 8; ++row) {
    hn::StoreInterleaved2(even[row], odd[row], WordTag{}, &arrivals.words[row][2 * pair]);
  }
}

/// Reads Arrivals as labels.
class WaveLabels {
 public:
  using Labels = Vector<std::int32_t>;

  WaveLabels() = default;
  HWY_INLINE explicit WaveLabels(const Arrivals& arrivals)
      : arrivals_{&arrivals}, base_{arrivals.base}, latest_{Arrivals::kNever - 1} {}
  /// Labels above `cutoff` are read as unreached.
  HWY_INLINE WaveLabels(const Arrivals& arrivals, std::int64_t cutoff) : WaveLabels{arrivals} {
    latest_ = static_cast<std::int32_t>(std::clamp<std::int64_t>(cutoff - base_, -1, latest_));
  }

  HWY_INLINE void copy_to(Arrivals& arrivals) const {
    for (int row = 0; row < 8; ++row) {
      HWY_UNROLL(8)
      for (int col = 0; col < kTileSide; col += kWordLanes) {
        hn::Store(hn::Load(WordTag{}, &arrivals_->words[row][col]), WordTag{},
                  &arrivals.words[row][col]);
      }
    }
    arrivals.base = base_;
  }

  /// For the columns from `col` on.
  HWY_INLINE Labels row(int row, int col) const {
    return from_low_bytes(
        hn::ShiftRightSame(hn::Load(WordTag{}, &arrivals_->words[row & 7][col]), row & ~7));
  }

  /// For the rows from `row` on.
  HWY_INLINE Labels column(int col, int row) const {
    const WordTag d;
    alignas(64) std::array<std::uint32_t, 16> picked;
    for (int i = 0; i < kWordLanes; ++i) picked[i] = arrivals_->words[(row + i) & 7][col];
    const Words words = hn::Load(d, picked.data());
    if constexpr (kWordLanes <= 8) return from_low_bytes(hn::ShiftRightSame(words, row & ~7));
    const Words rows = hn::Add(lane_numbers(d), hn::Set(d, row));
    return from_low_bytes(hn::Shr(words, hn::AndNot(hn::Set(d, 7), rows)));
  }

 private:
  HWY_INLINE Labels from_low_bytes(Words words) const {
    const Tag<std::int32_t> d;
    const Labels times = hn::And(hn::BitCast(d, words), hn::Set(d, 0xFF));
    return hn::IfThenElse(hn::Gt(times, hn::Set(d, latest_)), hn::Set(d, kWaveUnreached),
                          hn::Add(times, hn::Set(d, base_)));
  }

  const Arrivals* arrivals_;
  std::int32_t base_;
  std::int32_t latest_;
};

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
