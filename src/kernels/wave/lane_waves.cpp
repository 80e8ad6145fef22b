#include "kernels/wave/lane_waves.hpp"

#include <algorithm>
#include <bit>

#include "bits/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/wave/lane_waves.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bits/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace {

using RowWords = std::array<std::uint32_t, LaneWaves::kRows + 2>;

/// Sets a bit in `open` for each cell but walls, and in `floor` for each but walls and endings.
void pack_rows(const ByteMap& map, RowWords& open, RowWords& floor) {
  const hn::CappedTag<std::uint8_t, LaneWaves::kCols> d;
  const std::uint32_t inside = ~0U >> (LaneWaves::kCols - map.shape.cols);
  std::array<std::uint8_t, LaneWaves::kCols> last{};
  open.fill(0);
  floor.fill(0);
  for (int row = 0; row < map.shape.rows; ++row) {
    const std::uint8_t* cells = map.cells + map.shape.index({row, 0});
    if (map.shape.index({row, LaneWaves::kCols}) > map.shape.size()) {
      std::copy_n(cells, map.shape.cols, last.begin());
      cells = last.data();
    }
    std::uint32_t walls = 0;
    std::uint32_t endings = 0;
    for (std::size_t col = 0; col < LaneWaves::kCols; col += hn::Lanes(d)) {
      const auto bytes = hn::LoadU(d, cells + col);
      const auto those = [&](std::uint8_t kind) {
        return bits_from_mask(d, hn::Eq(bytes, hn::Set(d, kind))) << col;
      };
      walls |= those(map.wall);
      endings |= those(map.ending);
    }
    open[row + 1] = inside & ~walls;
    floor[row + 1] = inside & ~(walls | endings);
  }
}

/// Takes the first step of every wave, which is the only one that may leave an ending.
void start_waves(int rows, const RowWords& open, std::span<const Cell> sources, LaneWaves& waves) {
  std::fill_n(waves.reached.begin(), rows + 2, LaneWaves::Lanes{});
  for (std::size_t lane = 0; lane < sources.size(); ++lane) {
    const int row = sources[lane].row + 1;
    const std::uint32_t bit = 1U << sources[lane].col;
    waves.reached[row - 1][lane] = bit & open[row - 1];
    waves.reached[row][lane] = (bit | (bit << 1) | (bit >> 1)) & open[row];
    waves.reached[row + 1][lane] = bit & open[row + 1];
  }
}

/// Takes two steps of one vector of waves, the second a row behind the first. The cells that were
/// not reached before them get their bit in `plane` flipped. Returns false once no wave moves.
HWY_INLINE bool step_twice(int rows, const RowWords& open, int lane, LaneWaves& waves,
                           LaneWaves::Lanes* plane) {
  const WordTag d;
  const auto floor = [&](int row) { return hn::Set(d, waves.floor[row]); };
  const auto step = [&](Words cells, int row, Words north, Words level, Words south) {
    const Words beside = hn::Or3(hn::Add(level, level), hn::ShiftRight<1>(level), north);
    return hn::OrAnd(cells, hn::Or(beside, south), hn::Set(d, open[row]));
  };
  // `old` rows are from before the steps, and `mid` rows from between them; `going` is their floor.
  Words old = hn::Load(d, &waves.reached[1][lane]);
  Words old_going = hn::And(old, floor(1));
  Words old_going_above = hn::Zero(d);
  Words mid_above = hn::Zero(d);
  Words mid_going_above = hn::Zero(d);
  Words mid_going_two_above = hn::Zero(d);
  Words moved = hn::Zero(d);
  for (int row = 1; row <= rows; ++row) {
    const Words old_below = hn::Load(d, &waves.reached[row + 1][lane]);
    const Words old_going_below = hn::And(old_below, floor(row + 1));
    const Words mid = step(old, row, old_going_above, old_going, old_going_below);
    const Words mid_going = hn::And(mid, floor(row));
    hn::Store(step(mid_above, row - 1, mid_going_two_above, mid_going_above, mid_going), d,
              &waves.reached[row - 1][lane]);
    std::uint32_t* const bits = &plane[row - 1][lane];
    hn::Store(hn::Xor(hn::Load(d, bits), hn::Not(old)), d, bits);
    moved = hn::Or(moved, hn::Xor(mid, old));

    old_going_above = old_going;
    old_going = old_going_below;
    old = old_below;
    mid_going_two_above = mid_going_above;
    mid_going_above = mid_going;
    mid_above = mid;
  }
  hn::Store(step(mid_above, rows, mid_going_two_above, mid_going_above, hn::Zero(d)), d,
            &waves.reached[rows][lane]);
  return !hn::AllTrue(d, hn::Eq(moved, hn::Zero(d)));
}

/// Drops the sources that all waves of one vector have reached from the front of `awaited`.
HWY_INLINE void pass_reached(std::span<const Cell>& awaited, std::size_t count, int lane,
                             const LaneWaves& waves) {
  const WordTag d;
  for (; !awaited.empty(); awaited = awaited.subspan(1)) {
    const auto [row, col] = awaited.front();
    const Words cells = hn::Load(d, &waves.reached[row + 1][lane]);
    if (hn::CountTrue(d, hn::TestBit(cells, hn::Set(d, 1U << col))) < count) return;
  }
}

void decode_planes(int rows, int lane, LaneWaves& waves) {
  const WordTag d;
  for (int row = 0; row < rows; ++row) {
    Words binary = hn::Zero(d);
    for (int plane = waves.planes_used - 1; plane >= 0; --plane) {
      binary = hn::Xor(binary, hn::Load(d, &waves.planes[plane][row][lane]));
      hn::Store(binary, d, &waves.planes[plane][row][lane]);
    }
  }
}

void read_distances(std::span<const Cell> sources, int lane, LaneWaves& waves) {
  const WordTag d;
  LaneWaves::Lanes colours{};
  for (std::size_t from = 0; from < sources.size(); ++from) {
    colours[from] = (sources[from].row + sources[from].col) & 1;
  }
  for (std::size_t to = 0; to < sources.size(); ++to) {
    const auto [row, col] = sources[to];
    const Words bit = hn::Set(d, 1U << col);
    Words distance = hn::Xor(hn::LoadU(d, &colours[lane]), hn::Set(d, colours[to]));
    for (int plane = 0; plane < waves.planes_used; ++plane) {
      const auto is_set = hn::TestBit(hn::Load(d, &waves.planes[plane][row][lane]), bit);
      distance = hn::Or(distance, hn::IfThenElseZero(is_set, hn::Set(d, 2U << plane)));
    }
    const auto is_reached = hn::TestBit(hn::Load(d, &waves.reached[row + 1][lane]), bit);
    hn::Store(hn::IfThenElseZero(is_reached, distance), d, &waves.distances[to][lane]);
  }
}

}  // namespace

void spread_lanes(const ByteMap& map, std::span<const Cell> sources, LaneWaves& waves) {
  RowWords open;
  pack_rows(map, open, waves.floor);
  start_waves(map.shape.rows, open, sources, waves);
  waves.planes_used = 0;
  for (int lane = 0; lane < std::ssize(sources); lane += kWordLanes) {
    const std::size_t count = std::min<std::size_t>(kWordLanes, sources.size() - lane);
    std::span<const Cell> awaited = sources;
    for (unsigned half = 1; half < (1U << LaneWaves::kPlanes) && !awaited.empty(); ++half) {
      const int plane = std::countr_zero(half);
      if (plane == waves.planes_used) {
        std::fill_n(waves.planes[waves.planes_used++].begin(), map.shape.rows, LaneWaves::Lanes{});
      }
      if (!step_twice(map.shape.rows, open, lane, waves, waves.planes[plane].data())) break;
      pass_reached(awaited, count, lane, waves);
    }
    decode_planes(map.shape.rows, lane, waves);
    read_distances(sources, lane, waves);
  }
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leewave::detail {

HWY_EXPORT(spread_lanes);

void spread_lane_waves(const ByteMap& map, std::span<const Cell> sources, LaneWaves& out) {
  LEEWAVE_DISPATCH(spread_lanes)(map, sources, out);
}

}  // namespace leewave::detail
#endif
