// Labels by formula, for tiles in which walls force no detours.
//
// If every open cell but a seed has an open neighbour that is a step nearer to that seed, then by
// induction the way from the seed to each cell is as long as their Manhattan distance. The seed's
// labels are then a cone, and the wave need not run.
#if defined(LEEWAVE_KERNELS_CONES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEEWAVE_KERNELS_CONES_INL
#undef LEEWAVE_KERNELS_CONES_INL
#else
#define LEEWAVE_KERNELS_CONES_INL
#endif

#include <cstdlib>
#include <span>
#include <utility>

#include "kernels/lanes-inl.hpp"
#include "kernels/wave.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {

/// The lower of two cones.
class Cones {
 public:
  using Apex = Seed<std::int32_t>;
  using Labels = Vector<std::int32_t>;

  HWY_INLINE explicit Cones(const std::uint32_t* open) : open_{open} {}

  /// True if two cones give the exact labels for these seeds, the lowest of which is `least`.
  HWY_INLINE bool cover(std::span<const Apex> on_edges, std::span<const Apex> inside,
                        std::int32_t least) {
    if (on_edges.size() + inside.size() > kMostSeeds) return false;
    const auto all = [&](auto holds) {
      return std::ranges::all_of(on_edges, holds) && std::ranges::all_of(inside, holds);
    };
    all([&](const Apex& seed) {
      first_ = seed;
      return seed.label != least;
    });
    if (!sees_all(first_.local())) return false;
    second_ = first_;
    bool has_second = false;
    return all([&](const Apex& seed) {
      if (is_under(first_, seed) || is_under(second_, seed)) return true;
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

 private:
  static constexpr std::size_t kMostSeeds = 6;
  using Axis = std::int32_t Cell::*;

  /// True if `apex`'s cone reaches `seed` no later than its own label.
  static HWY_INLINE bool is_under(const Apex& apex, const Apex& seed) {
    const Cell apart = seed.local() - apex.local();
    return apex.label + std::abs(apart.row) + std::abs(apart.col) <= seed.label;
  }

  HWY_INLINE bool sees_all(Cell apex) const {
    const WordTag d;
    const std::uint32_t bit = 1U << apex.row;
    Words hidden = hn::Zero(d);
    for (int col = 0; col < kTileSide; col += kWordLanes) {
      const Words here = hn::LoadU(d, open_ + col);
      const Words down = hn::And(hn::ShiftLeft<1>(here), hn::Set(d, ~(bit | (bit - 1))));
      const Words up = hn::And(hn::ShiftRight<1>(here), hn::Set(d, bit - 1));
      const std::uint32_t before = (1U << apex.col) - 1;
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
    const auto cone = [&](const Apex& apex) {
      return hn::Add(hn::Abs(hn::Add(lane_numbers(d), hn::Set(d, first - apex.local().*free))),
                     hn::Set(d, apex.label + std::abs(at - apex.local().*fixed)));
    };
    return hn::IfThenElse(is_open, hn::Min(cone(first_), cone(second_)),
                          hn::Set(d, kWaveUnreached));
  }

  const std::uint32_t* open_;
  Apex first_{};
  Apex second_{};
};

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
