// The vector types that the kernels share. A tile's row is 32 lanes wide on every processor, and
// takes as many vectors as that needs.
#if defined(LEEWAVE_BITS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEEWAVE_BITS_LANES_INL
#undef LEEWAVE_BITS_LANES_INL
#else
#define LEEWAVE_BITS_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "bits/bit_plane.hpp"

// With a check on every access, unrolled kernels take minutes to compile.
#if HWY_IS_ASAN
#undef HWY_UNROLL
#define HWY_UNROLL(factor)
#endif

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class Lane>
using Tag = hn::CappedTag<Lane, 16>;
template <class Lane>
using Vector = hn::Vec<Tag<Lane>>;
template <class Lane>
inline constexpr int kLanesOf = static_cast<int>(hn::MaxLanes(Tag<Lane>{}));

// An array of vectors is always initialised with braces. Its default constructor is not compiled
// for the kernel's instruction set, and fails on NEON. The braces do not make it zero there.

/// Column words of a BitPlane.
using WordTag = Tag<std::uint32_t>;
using Words = Vector<std::uint32_t>;
inline constexpr int kWordLanes = kLanesOf<std::uint32_t>;

/// 0, 1, 2 and so on.
template <class D>
HWY_INLINE hn::Vec<D> lane_numbers(D d) {
  alignas(64) static constexpr std::array<hn::TFromD<D>, 16> kNumbers{0, 1, 2,  3,  4,  5,  6,  7,
                                                                      8, 9, 10, 11, 12, 13, 14, 15};
  return hn::Load(d, kNumbers.data());
}

/// A lane for each of the low bits.
template <class D>
HWY_INLINE hn::Mask<D> mask_from_bits(D d, std::uint32_t bits) {
  const std::uint64_t wide = bits;
  return hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&wide));
}

template <class D>
HWY_INLINE std::uint32_t bits_from_mask(D d, hn::Mask<D> mask) {
  std::uint64_t wide = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&wide));
  return static_cast<std::uint32_t>(wide);
}

HWY_INLINE bool is_zero(Words words) {
  return hn::AllTrue(WordTag{}, hn::Eq(words, hn::Zero(WordTag{})));
}

HWY_INLINE Words select_bits(Words mask, Words yes, Words no) {
  return hn::Xor(no, hn::And(mask, hn::Xor(yes, no)));
}

/// Applies an operation on vectors of bytes.
template <class Operation>
HWY_INLINE Words by_bytes(Words a, Words b, Operation operation) {
#if HWY_TARGET == HWY_SCALAR  // which cannot split a lane
  std::uint32_t word = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const auto byte_of = [&](Words words) {
      return hn::Set(Tag<std::uint8_t>{}, static_cast<std::uint8_t>(hn::GetLane(words) >> shift));
    };
    word |= std::uint32_t{hn::GetLane(operation(byte_of(a), byte_of(b)))} << shift;
  }
  return hn::Set(WordTag{}, word);
#else
  const hn::Repartition<std::uint8_t, WordTag> bytes;
  return hn::BitCast(WordTag{}, operation(hn::BitCast(bytes, a), hn::BitCast(bytes, b)));
#endif
}

/// The lanes of `words`, each moved up (`kBy` 1) or down (-1) by one, and round the end.
template <int kBy>
HWY_INLINE Words rotate_lanes(Words words) {
  const WordTag d;
  const Words from = hn::Add(lane_numbers(d), hn::Set(d, kWordLanes - kBy));
  return hn::TableLookupLanes(words,
                              hn::IndicesFromVec(d, hn::And(from, hn::Set(d, kWordLanes - 1))));
}

/// The same, but with `word` in the lane that is left free.
template <int kBy>
HWY_INLINE Words slide_in(Words words, std::uint32_t word) {
  const WordTag d;
#if HWY_TARGET != HWY_SCALAR && HWY_MAX_BYTES == 16
  return kBy > 0 ? hn::CombineShiftRightLanes<kWordLanes - 1>(d, words, hn::Set(d, word))
                 : hn::CombineShiftRightLanes<1>(d, hn::Set(d, word), words);
#else
  return hn::IfThenElse(mask_from_bits(d, ~(1U << (kBy > 0 ? 0 : kWordLanes - 1))),
                        rotate_lanes<kBy>(words), hn::Set(d, word));
#endif
}

/// One row of a tile's column words, with a bit for each column.
HWY_INLINE std::uint32_t row_of(const std::uint32_t* words, int row) {
  const WordTag d;
  std::uint32_t bits = 0;
  for (int col = 0; col < kTileSide; col += kWordLanes) {
    bits |= bits_from_mask(d, hn::TestBit(hn::LoadU(d, words + col), hn::Set(d, 1U << row))) << col;
  }
  return bits;
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
