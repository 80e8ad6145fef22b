// Labels by formula, for tiles in which walls force no detours.
//
// If every open cell but a seed has an open neighbour that is a step nearer to that seed, then by
// induction the way from the seed to each cell is as long as their Manhattan distance. The seed's
// labels are then its own plus that distance, and the wave need not run.
#if defined(LEEWAVE_KERNELS_NO_DETOUR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEEWAVE_KERNELS_NO_DETOUR_INL
#undef LEEWAVE_KERNELS_NO_DETOUR_INL
#else
#define LEEWAVE_KERNELS_NO_DETOUR_INL
#endif

#include <cstdlib>
#include <span>
#include <utility>

#include "bits/lanes-inl.hpp"
#include "kernels/wave/wave.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {

/// The lower of two seeds' labels.
class NoDetourLabels {
 public:
  using Origin = Seed<std::int32_t>;
  using Labels = Vector<std::int32_t>;

  HWY_INLINE explicit NoDetourLabels(const std::uint32_t* open) : open_{open} {}

  /// True if two seeds give the exact labels for these seeds, the lowest of which is `least`.
  HWY_INLINE bool cover(std::span<const Origin> on_edges, std::span<const Origin> inside,
                        std::int32_t least) {
    if (on_edges.size() + inside.size() > kMostSeeds) return false;
    const auto all = [&](auto holds) {
      return std::ranges::all_of(on_edges, holds) && std::ranges::all_of(inside, holds);
    };
    all([&](const Origin& seed) {
      first_ = seed;
      return seed.label != least;
    });
    if (!sees_all(first_.local())) return false;
    second_ = first_;
    bool has_second = false;
    return all([&](const Origin& seed) {
      if (outdoes(first_, seed) || outdoes(second_, seed)) return true;
      second_ = seed;
      return !std::exchange(has_second, true) && sees_all(seed.local());
    });
  }

  HWY_INLINE Labels row(int row, int col) const {
    const auto is_open =
        hn::TestBit(hn::LoadU(WordTag{}, open_ + col), hn::Set(WordTag{}, 1U << row));
    return lower(hn::RebindMask(Tag<std::int32_t>{}, is_open), &Cell::row, row, &Cell::col, col);
  }

  HWY_INLINE Labels column(int col, int row) const {
    return lower(mask_from_bits(Tag<std::int32_t>{}, open_[col] >> row), &Cell::col, col,
                 &Cell::row, row);
  }

  /// No time passes 124, since the first seed does not outdo the second.
  HWY_INLINE void copy_to(Arrivals& arrivals) const {
    const WordTag d;
    constexpr std::uint32_t kEachByte = 0x01010101;
    arrivals.base = first_.label;
    for (int col = 0; col < kTileSide; col += kWordLanes) {
      // Each byte has the same column, and a row that is 8 more than in the byte below it.
      const auto in_bytes = [&](int value) { return hn::Set(d, kEachByte * value); };
      const Words cols = hn::Mul(hn::Add(lane_numbers(d), hn::Set(d, col)), in_bytes(1));
      const auto across = [&](const Origin& origin) {
        return hn::Add(bytes_apart(cols, in_bytes(origin.col)),
                       in_bytes(origin.label - first_.label));
      };
      const Words first = across(first_);
      const Words second = across(second_);
      Words walls = hn::Not(hn::LoadU(d, open_ + col));
      Words rows = hn::Set(d, 0x18100800);
      HWY_UNROLL(1)
      for (auto& words : arrivals.words) {
        const Words times = lower_bytes(hn::Add(first, bytes_apart(rows, in_bytes(first_.row))),
                                        hn::Add(second, bytes_apart(rows, in_bytes(second_.row))));
        const Words is_wall = hn::And(walls, in_bytes(1));
        hn::Store(hn::Or(times, hn::Sub(hn::ShiftLeft<8>(is_wall), is_wall)), d, &words[col]);
        walls = hn::ShiftRight<1>(walls);
        rows = hn::Add(rows, in_bytes(1));
      }
    }
  }

 private:
  static HWY_INLINE Words lower_bytes(Words a, Words b) {
    return by_bytes(a, b, [](auto x, auto y) HWY_ATTR { return hn::Min(x, y); });
  }
  static HWY_INLINE Words bytes_apart(Words a, Words b) {
    return by_bytes(a, b,
                    [](auto x, auto y) HWY_ATTR { return hn::Sub(hn::Max(x, y), hn::Min(x, y)); });
  }
  static constexpr std::size_t kMostSeeds = 6;
  using Axis = std::int32_t Cell::*;

  /// True if `origin` reaches `seed` no later than its own label.
  static HWY_INLINE bool outdoes(const Origin& origin, const Origin& seed) {
    const Cell apart = seed.local() - origin.local();
    return origin.label + std::abs(apart.row) + std::abs(apart.col) <= seed.label;
  }

  HWY_INLINE bool sees_all(Cell origin) const {
    const WordTag d;
    const std::uint32_t bit = 1U << origin.row;
    Words hidden = hn::Zero(d);
    for (int col = 0; col < kTileSide; col += kWordLanes) {
      const Words here = hn::LoadU(d, open_ + col);
      const Words down = hn::And(hn::ShiftLeft<1>(here), hn::Set(d, ~(bit | (bit - 1))));
      const Words up = hn::And(hn::ShiftRight<1>(here), hn::Set(d, bit - 1));
      const std::uint32_t before = (1U << origin.col) - 1;
      const Words across =
          hn::IfThenElse(mask_from_bits(d, before >> col), hn::LoadU(d, open_ + col + 1),
                         hn::IfThenElse(mask_from_bits(d, (before + 1) >> col), hn::Set(d, bit),
                                        hn::LoadU(d, open_ + col - 1)));
      hidden = hn::Or(hidden, hn::AndNot(hn::Or3(down, up, across), here));
    }
    return is_zero(hidden);
  }

  /// The labels on the line where axis `fixed` is `at`, from `first` on along axis `free`.
  HWY_INLINE Labels lower(hn::Mask<Tag<std::int32_t>> is_open, Axis fixed, int at, Axis free,
                          int first) const {
    const Tag<std::int32_t> d;
    const auto labels_from = [&](const Origin& origin) {
      return hn::Add(hn::Abs(hn::Add(lane_numbers(d), hn::Set(d, first - origin.local().*free))),
                     hn::Set(d, origin.label + std::abs(at - origin.local().*fixed)));
    };
    return hn::IfThenElse(is_open, hn::Min(labels_from(first_), labels_from(second_)),
                          hn::Set(d, kWaveUnreached));
  }

  const std::uint32_t* open_;
  Origin first_{};
  Origin second_{};
};

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
