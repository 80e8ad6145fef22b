#include "kernels/slopes.hpp"

#include <limits>

#include "bits/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/slopes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bits/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace {

using Reals = Vector<double>;

HWY_INLINE Reals number_of(Direction direction) {
  return hn::Set(Tag<double>{}, static_cast<int>(direction));
}

/// For the reached cells from `col` on, whose distances are `here`.
HWY_INLINE Reals steepest(const SlopeRows& rows, std::int32_t col, Reals here) {
  const Tag<double> d;
  const Reals beyond = hn::Set(d, std::numeric_limits<double>::infinity());
  const auto at = [&](const std::array<const double*, 3>& values, Cell apart)
                      HWY_ATTR { return hn::LoadU(d, values[1 + apart.row] + col + apart.col); };
  Reals least = beyond;
  Reals best = number_of(kDoubtfulSlope);
  HWY_UNROLL(8)
  for (int i = 0; i < 8; ++i) {
    if (i == 4 && rows.directions == 4) break;
    const auto direction = static_cast<Direction>(i);
    const Cell step = offset(direction);
    const Reals there = at(rows.distances, step);
    Reals cost = rows.to_sources ? at(rows.costs, step) : at(rows.costs, {});
    Reals number = number_of(direction);
    if (is_diagonal(direction)) {
      cost = hn::Mul(cost, hn::Set(d, rows.diagonal_length));
      const Reals beside =
          hn::Max(at(rows.distances, {step.row, 0}), at(rows.distances, {0, step.col}));
      number = hn::IfThenElse(hn::Eq(beside, beyond), number_of(kDoubtfulSlope), number);
    }
    const Reals sum = hn::IfThenElse(hn::Gt(here, there), hn::Add(there, cost), beyond);
    best = hn::IfThenElse(hn::Gt(least, sum), number, best);
    least = hn::Min(least, sum);
  }
  return best;
}

}  // namespace

void write_slopes(const SlopeRows& shared, Direction* out) {
  const SlopeRows rows = shared;  // which no store can change
  const Tag<double> d;
  const hn::Rebind<std::int32_t, Tag<double>> ints;
  const hn::Rebind<std::uint8_t, Tag<double>> bytes;
  for (std::int32_t col = 0; col < rows.cols; col += kLanesOf<double>) {
    const Reals here = hn::LoadU(d, rows.distances[1] + col);
    const auto is_unreached = hn::Eq(here, hn::Set(d, std::numeric_limits<double>::infinity()));
    Reals numbers = number_of(Direction::none);
    if (!hn::AllTrue(d, is_unreached)) {
      numbers = hn::IfThenElse(is_unreached, numbers, steepest(rows, col, here));
    }
    hn::StoreU(hn::DemoteTo(bytes, hn::DemoteTo(ints, numbers)), bytes,
               reinterpret_cast<std::uint8_t*>(out + col));
  }
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leewave::detail {

HWY_EXPORT(write_slopes);

void find_slopes(const SlopeRows& rows, Direction* out) {
  LEEWAVE_DISPATCH(write_slopes)(rows, out);
}

}  // namespace leewave::detail
#endif
