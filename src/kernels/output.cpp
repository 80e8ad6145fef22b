#include "kernels/output.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "bits/dispatch.hpp"
#include "grid/block_order.hpp"
#include "grid/cost_plane.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/output.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bits/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace {

constexpr int kRunWidth = kTilesInRun * kTileSide;

/// Interleaving four slots brings together four cells of a row, which then move as one.
template <class Label>
void to_row_major(const Label* blocks, Label* rows) {
  const Tag<Label> d;
  alignas(64) std::array<Label, kTileCells> fours;
  for (int slot = 0; slot < kTileCells; slot += 4 * kSlotLanes) {
    for (int lane = 0; lane < kSlotLanes; lane += kLanesOf<Label>) {
      const auto at = [&](int i) { return hn::LoadU(d, blocks + slot + (i * kSlotLanes) + lane); };
      hn::StoreInterleaved4(at(0), at(1), at(2), at(3), d, &fours[slot + (4 * lane)]);
    }
  }
  for (int row = 0; row < kBlockSide; ++row) {
    const Label* from = &fours[slot_start(row, 0)];
    Label* to = rows + (row * kRunWidth);
    HWY_UNROLL(32)
    for (int i = 0; i < kTileSide; ++i) {
      const Cell first{i / 8 * kBlockSide, i % 8 * 4};
      const int place = block_order(first);
      std::memcpy(to + (first.row * kRunWidth) + first.col,
                  from + place + (3 * (place % kSlotLanes)), 4 * sizeof(Label));
    }
  }
}

/// Labels are converted as integers if both types are, and as doubles otherwise.
template <class Label, class Distance>
using Between = std::conditional_t<std::is_integral_v<Label> && std::is_integral_v<Distance>,
                                   std::int32_t, double>;

template <class Label, class Distance>
HWY_INLINE void convert(const Label* labels, std::ptrdiff_t stride, const Reading<Label>& reading,
                        Distance* out, const Patch& patch, Extremes& extremes) {
  using Lane = Between<Label, Distance>;
  const Tag<Lane> d;
  const hn::Rebind<Distance, Tag<Lane>> narrow;
  const auto cutoff = hn::Set(d, reading.cutoff);
  const auto unreached = hn::Set(d, kUnreachableAs<Distance>);
  // The units in use have reciprocals that are near enough to keep whole distances whole.
  const double per_unit = 1.0 / reading.unit;
  auto least = hn::Zero(d);
  auto greatest = hn::Zero(d);
  std::array<Distance, kRunWidth> part_row;
  const Shape shape = patch.shape;
  for (int row = 0; row < shape.rows; ++row, labels += stride, out += patch.stride) {
    Distance* to = shape.cols % kLanesOf<Lane> == 0 ? out : part_row.data();
    for (int col = 0; col < shape.cols; col += kLanesOf<Lane>) {
      Vector<Lane> values;
      if constexpr (std::is_same_v<Label, Lane>) {
        values = hn::LoadU(d, labels + col);
      } else {
        values = hn::PromoteTo(d, hn::LoadU(hn::Rebind<Label, Tag<Lane>>{}, labels + col));
      }
      const auto beyond = hn::Gt(values, cutoff);
      if constexpr (!std::is_integral_v<Lane>) {
        values = hn::Mul(values, hn::Set(d, per_unit));
      }
      if constexpr (!std::is_same_v<Distance, double>) {
        least = hn::Min(least, values);
        greatest = hn::Max(greatest, hn::IfThenZeroElse(beyond, values));
      }
      values = hn::IfThenElse(beyond, unreached, values);
      if constexpr (std::is_same_v<Distance, Lane>) {
        hn::StoreU(values, d, to + col);
      } else if constexpr (std::is_same_v<Distance, float>) {
        // Some targets narrow infinity to the greatest finite value.
        const auto floats = hn::DemoteTo(narrow, values);
        const auto is_finite = hn::Lt(floats, hn::Set(narrow, std::numeric_limits<float>::max()));
        hn::StoreU(hn::IfThenElse(is_finite, floats, hn::Set(narrow, kUnreachableAs<float>)),
                   narrow, to + col);
      } else if constexpr (sizeof(Lane) == 2 * sizeof(Distance)) {
        hn::StoreU(hn::DemoteTo(narrow, values), narrow, to + col);
      } else {
        const hn::Rebind<std::int32_t, Tag<Lane>> ints;
        hn::StoreU(hn::DemoteTo(narrow, hn::DemoteTo(ints, values)), narrow, to + col);
      }
    }
    if (to != out) std::copy_n(to, shape.cols, out);
  }
  extremes.least = std::min<double>(extremes.least, hn::GetLane(hn::MinOfLanes(d, least)));
  extremes.greatest = std::max<double>(extremes.greatest, hn::GetLane(hn::MaxOfLanes(d, greatest)));
}

/// Few instruction sets convert doubles to 64-bit integers, so this is left to the compiler.
template <class Label>
HWY_INLINE void convert(const Label* labels, std::ptrdiff_t stride, const Reading<Label>& reading,
                        std::int64_t* out, const Patch& patch, Extremes& extremes) {
  for (int row = 0; row < patch.shape.rows; ++row, labels += stride, out += patch.stride) {
    for (int col = 0; col < patch.shape.cols; ++col) {
      const bool is_beyond = labels[col] > reading.cutoff;
      const double value = is_beyond ? 0 : labels[col];
      extremes = {std::min(extremes.least, value), std::max(extremes.greatest, value)};
      out[col] = is_beyond
                     ? kUnreachableAs<std::int64_t>
                     : static_cast<std::int64_t>(std::clamp(value, -kExactLimit, kExactLimit));
    }
  }
}

template <class Label>
void write_rows(const Label* labels, std::ptrdiff_t stride, const Reading<Label>& reading,
                const Patch& patch, Extremes& extremes) {
  std::visit(
      [&](auto array) HWY_ATTR {
        convert(labels, stride, reading, array.data() + patch.first, patch, extremes);
      },
      patch.array);
}

template <class Label>
HWY_INLINE void write_run(TileRun<Label> tiles, const Reading<Label>& reading, const Patch& patch,
                          Extremes& extremes) {
  alignas(64) std::array<Label, std::size_t{kTileSide} * kRunWidth> rows;
  Label* corner = rows.data();
  for (const Label* labels : tiles) to_row_major(labels, std::exchange(corner, corner + kTileSide));
  write_rows(rows.data(), kRunWidth, reading, patch, extremes);
}

template <class Distance>
HWY_INLINE void fill(Distance* out, std::size_t count) {
  const hn::ScalableTag<Distance> d;
  const std::size_t lanes = hn::Lanes(d);
  if (count < lanes) {
    std::fill_n(out, count, kUnreachableAs<Distance>);
    return;
  }
  const auto unreached = hn::Set(d, kUnreachableAs<Distance>);
  for (std::size_t i = 0; i + lanes < count; i += lanes) hn::StoreU(unreached, d, out + i);
  hn::StoreU(unreached, d, out + count - lanes);
}

}  // namespace

void write_integers(TileRun<std::int32_t> tiles, const Reading<std::int32_t>& reading,
                    const Patch& patch, Extremes& extremes) {
  write_run(tiles, reading, patch, extremes);
}

void write_reals(TileRun<double> tiles, const Reading<double>& reading, const Patch& patch,
                 Extremes& extremes) {
  write_run(tiles, reading, patch, extremes);
}

void write_array(std::span<const std::int32_t> distances, const Distances& out,
                 Extremes& extremes) {
  const Reading<std::int32_t> reading{.cutoff = kUnreachable - 1};
  const Shape whole_rows{static_cast<std::int32_t>(distances.size() / kTileSide), kTileSide};
  const std::span<const std::int32_t> rest = distances.subspan(whole_rows.size());
  std::array<std::int32_t, kTileSide> last_row{};
  std::ranges::copy(rest, last_row.begin());
  write_rows(distances.data(), kTileSide, reading, {out, 0, kTileSide, whole_rows}, extremes);
  write_rows(last_row.data(), kTileSide, reading,
             {out, whole_rows.size(), kTileSide, {1, static_cast<std::int32_t>(rest.size())}},
             extremes);
}

void fill_patch(const Patch& patch) {
  std::visit(
      [&](auto array) HWY_ATTR {
        for (int row = 0; row < patch.shape.rows; ++row) {
          fill(&array[patch.first + (row * patch.stride)], patch.shape.cols);
        }
      },
      patch.array);
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leewave::detail {

HWY_EXPORT(write_integers);
HWY_EXPORT(write_reals);
HWY_EXPORT(write_array);
HWY_EXPORT(fill_patch);

void write_labels(TileRun<std::int32_t> tiles, const Reading<std::int32_t>& reading,
                  const Patch& patch, Extremes& extremes) {
  LEEWAVE_DISPATCH(write_integers)(tiles, reading, patch, extremes);
}

void write_labels(TileRun<double> tiles, const Reading<double>& reading, const Patch& patch,
                  Extremes& extremes) {
  LEEWAVE_DISPATCH(write_reals)(tiles, reading, patch, extremes);
}

void write_distances(std::span<const std::int32_t> distances, const Distances& out,
                     Extremes& extremes) {
  LEEWAVE_DISPATCH(write_array)(distances, out, extremes);
}

void write_unreached(const Patch& patch) { LEEWAVE_DISPATCH(fill_patch)(patch); }

}  // namespace leewave::detail
#endif
