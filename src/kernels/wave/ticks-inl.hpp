// Lee's wave within one tile, on all of its cells at once (C. Y. Lee, "An Algorithm for Path
// Connections and Its Applications", 1961).
//
// The reached cells are a bit each, in column words. Shifting a word moves its cells up or down.
// Even and odd columns are kept apart, so that one neighbour of each column is the same lane of the
// other half, and the second is one lane further:
//
//     even:  0   2   4  ...  30
//            | / | / | /    / |
//     odd:   1   3   5  ...  31
//
// Arrival times are recorded as a Gray code, in which each tick flips one bit: before tick t the
// reached cells are XORed into bit plane ctz(t). That is one operation a tick, decoded at the end.
#if defined(LEEWAVE_KERNELS_TICKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEEWAVE_KERNELS_TICKS_INL
#undef LEEWAVE_KERNELS_TICKS_INL
#else
#define LEEWAVE_KERNELS_TICKS_INL
#endif

#include <algorithm>
#include <bit>

#include "kernels/wave/arrivals-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {

inline constexpr int kHalfVectors = kTileSide / 2 / kWordLanes;

inline constexpr int kTileVectors = 2 * kHalfVectors;

/// A bit for each cell of some tiles. Each has its even columns first, then its odd ones. Waves in
/// several tiles at once keep the processor busy while each waits for its last tick.
template <int kTiles>
using Bits = std::array<Words, std::size_t{kTiles} * kTileVectors>;

/// What joins a wave in up to two tiles, when nothing does.
alignas(64) inline constexpr std::array<std::uint32_t, std::size_t{2} * kTileSide> kNobody{};

/// Which of the words of Bits holds a column.
constexpr int split_order(int col) { return ((col & 1) * (kTileSide / 2)) + (col >> 1); }

/// Where the vector of even columns number `pair` is, counting on from tile to tile.
constexpr int even_vector(int pair) { return pair + (pair / kHalfVectors * kHalfVectors); }

template <int kTiles>
HWY_INLINE Bits<kTiles> split_columns(const std::uint32_t* words) {
  Bits<kTiles> bits{};
  for (int i = 0; i < kTiles * kHalfVectors; ++i) {
    hn::LoadInterleaved2(WordTag{}, words + (2 * i * kWordLanes), bits[even_vector(i)],
                         bits[even_vector(i) + kHalfVectors]);
  }
  return bits;
}

/// The lanes of `words`, each moved up (`kBy` 1) or down (-1) by one. The gap is filled from
/// `next`, the vector on that side, or with zero if there is none.
template <int kBy, int kSide>
HWY_INLINE Words slide(Words words, const Words* next) {
  const WordTag d;
#if HWY_TARGET != HWY_SCALAR && HWY_MAX_BYTES == 16
  const Words fill = next == nullptr ? hn::Zero(d) : *next;
  return kBy > 0 ? hn::CombineShiftRightLanes<kWordLanes - 1>(d, words, fill)
                 : hn::CombineShiftRightLanes<1>(d, fill, words);
#else
  constexpr int kSpan = std::min(kWordLanes, kSide / 2);  // of lanes that belong to one map
  const auto kept = mask_from_bits(d, ~((1U | 1U << kSpan) << (kBy > 0 ? 0 : kSpan - 1)));
  const Words moved = rotate_lanes<kBy>(words);
  return next == nullptr ? hn::IfThenElseZero(kept, moved)
                         : hn::IfThenElse(kept, moved, rotate_lanes<kBy>(*next));
#endif
}

/// The cells of `words`, each moved down (`kBy` 1) or up (-1) by one within its map.
template <int kBy, int kSide>
HWY_INLINE Words shift(Words words) {
  const Words moved = kBy > 0 ? hn::ShiftLeft<1>(words) : hn::ShiftRight<1>(words);
  if constexpr (kSide == kTileSide) return moved;
  return hn::AndNot(hn::Set(WordTag{}, 1U << (kBy > 0 ? kSide % kTileSide : kSide - 1)), moved);
}

/// One tick: the `reached` cells, their open neighbours, and the cells that join from outside.
/// With a `kSide` of 16, the tile's quarters are separate maps.
template <int kSide, class Bits>
HWY_INLINE Bits spread(const Bits& reached, const Bits& open, const std::uint32_t* joining) {
  constexpr int kVectorsPerMap = std::max(1, kSide / 2 / kWordLanes);
  const auto grow = [&](int i, Words beside, Words slid) {
    const Words own = hn::Or3(reached[i], beside, hn::Load(WordTag{}, joining + (i * kWordLanes)));
    const Words column = hn::Or3(own, shift<1, kSide>(reached[i]), shift<-1, kSide>(reached[i]));
    return hn::And(hn::Or(column, slid), open[i]);
  };
  Bits next{};
  HWY_UNROLL(4)
  for (std::size_t pair = 0; pair < next.size() / 2; ++pair) {
    const int even = even_vector(pair);
    const int odd = kHalfVectors + even;
    const Words* before = even % kVectorsPerMap > 0 ? &reached[odd - 1] : nullptr;
    const Words* after = (even + 1) % kVectorsPerMap > 0 ? &reached[even + 1] : nullptr;
    next[even] = grow(even, reached[odd], slide<1, kSide>(reached[odd], before));
    next[odd] = grow(odd, reached[even], slide<-1, kSide>(reached[even], after));
  }
  return next;
}

/// Counts the ticks of a wave, and remembers when it reached each cell.
template <int kTiles>
class Clock {
 public:
  using Bits = HWY_NAMESPACE::Bits<kTiles>;

  HWY_INLINE Clock() {
    HWY_UNROLL(64)
    for (int at = 0; at < 8 * kPlaneWords; at += kWordLanes)
      hn::Store(hn::Zero(WordTag{}), WordTag{}, &planes_[at]);
  }

  /// Runs the wave for four ticks a round, with `joining(tick)` giving the cells that join, until
  /// it has all `wanted` cells, or stands still and `waits(tick)` is false. Returns false if it got
  /// to `last_tick` first.
  template <int kSide, class Joining, class Waits>
  HWY_INLINE bool run(Bits& wave, const Bits& open, const Bits& wanted, int last_tick,
                      Joining joining, Waits waits) {
    Bits reached = wave;
    Bits lowest = plane(0);
    Bits second = plane(1);
    int tick = 0;
    bool done = false;
    while (!done && tick < last_tick) {
      flip(lowest, reached);
      reached = spread<kSide>(reached, open, joining(tick + 1));
      flip(second, reached);
      reached = spread<kSide>(reached, open, joining(tick + 2));
      flip(lowest, reached);
      Bits before = spread<kSide>(reached, open, joining(tick + 3));
      tick += 4;
      const int high = std::countr_zero(static_cast<unsigned>(tick));
      Bits flipped = plane(high);
      flip(flipped, before);
      set_plane(high, flipped);
      reached = spread<kSide>(before, open, joining(tick));
      flip(before, reached);
      Bits left{};
      HWY_UNROLL(8)
      for (std::size_t i = 0; i < left.size(); ++i) left[i] = hn::AndNot(reached[i], wanted[i]);
      done = is_empty(left) || (is_empty(before) && !waits(tick));
    }
    set_plane(0, lowest);
    set_plane(1, second);
    ticks_ = tick;
    wave = reached;
    return done;
  }

  int ticks() const { return ticks_; }

  HWY_INLINE void decode(const Bits& reached, int tile, Arrivals& arrivals) const {
    for (int i = 0; i < kHalfVectors; ++i) {
      const int first = (tile * kTileVectors) + i;
      store_arrivals(times(first, reached[first]),
                     times(first + kHalfVectors, reached[first + kHalfVectors]), i * kWordLanes,
                     arrivals);
    }
  }

 private:
  static constexpr int kPlaneWords = kTiles * kTileSide;

  HWY_INLINE Bits plane(int bit) const {
    Bits bits{};
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < bits.size(); ++i)
      bits[i] = hn::Load(WordTag{}, &planes_[(bit * kPlaneWords) + (i * kWordLanes)]);
    return bits;
  }

  HWY_INLINE void set_plane(int bit, const Bits& bits) {
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < bits.size(); ++i)
      hn::Store(bits[i], WordTag{}, &planes_[(bit * kPlaneWords) + (i * kWordLanes)]);
  }

  static HWY_INLINE void flip(Bits& plane, const Bits& cells) {
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < plane.size(); ++i)
      plane[i] = hn::Xor3(plane[i], cells[i], hn::Zero(WordTag{}));
  }

  static HWY_INLINE bool is_empty(const Bits& cells) {
    Words any = cells[0];
    HWY_UNROLL(8)
    for (std::size_t i = 1; i < cells.size(); ++i) any = hn::Or(any, cells[i]);
    return is_zero(any);
  }

  /// A cell that arrived at tick n was XORed in at each later tick, which leaves the Gray code of
  /// n XOR that of the last tick. XORing from the top plane down undoes the code, and a transpose
  /// turns eight planes of bits into bytes.
  HWY_INLINE Octet times(int vector, Words reached) const {
    const WordTag d;
    Octet bytes{};
    Words binary = hn::Zero(d);
    HWY_UNROLL(8)
    for (int bit = 7; bit >= 0; --bit) {
      binary = hn::Xor(binary, hn::Load(d, &planes_[(bit * kPlaneWords) + (vector * kWordLanes)]));
      const Words last = hn::Set(d, 0U - ((ticks_ >> bit) & 1U));
      bytes[bit] = hn::Or(hn::Xor(binary, last), hn::Not(reached));
    }
    planes_to_bytes(bytes);
    return bytes;
  }

  alignas(64) std::array<std::uint32_t, std::size_t{8} * kPlaneWords> planes_;
  int ticks_ = 0;
};

/// Runs a wave whose tick 0 has the label `base`, as Clock::run does, and hands its labels to
/// `take(labels, tile, is_first)`. Returns the label of its last tick.
///
/// A wave that outlasts its clock goes on with a new one, and `take` is called again. The cells
/// that were reached before then get a label that is too high, and must keep their lower one.
template <int kSide, int kTiles, class Joining, class Waits, class Take>
HWY_INLINE std::int32_t run_wave(const Bits<kTiles>& open, std::int32_t base, Joining joining,
                                 Waits waits, Take take) {
  Bits<kTiles> reached{};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    reached[i] = hn::Load(WordTag{}, joining(0) + (i * kWordLanes));
  }
  Arrivals found;
  found.base = base;
  for (bool done = false; !done;) {
    Clock<kTiles> clock;
    done = clock.template run<kSide>(reached, open, open, Arrivals::kLatest, joining, waits);
    for (int tile = 0; tile < kTiles; ++tile) {
      clock.decode(reached, tile, found);
      take(WaveLabels{found}, tile, found.base == base);
    }
    found.base += clock.ticks();
  }
  return found.base;
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
