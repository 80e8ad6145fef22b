// Labels the runs of open cells in each row, and joins those that touch with a union-find.
#include "leewave/regions.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "bits/packing.hpp"
#include "grid/terrain.hpp"

namespace leewave {

/// Which steps between open cells join them.
class Regions::Joins {
 public:
  Joins(const detail::Terrain& terrain, bool both_ways)
      : terrain_{&terrain}, both_ways_{both_ways} {}

  /// How many columns apart two cells in neighbouring rows can be joined. Unless it squeezes, or
  /// passes an arrow, a diagonal joins nothing that two straight steps do not.
  std::int32_t reach() const {
    return detail::may_pass_between(terrain_->movement.corners, 0, 0, 1);
  }

  bool step(Cell from, Direction direction) const {
    if (!both_ways_) return !terrain_->is_walled(from, direction);
    return terrain_->can_step(from, direction) &&
           terrain_->can_step(from + offset(direction), opposite(direction));
  }

  /// For a run of `row`, and one within reach in the next row.
  bool runs(std::int32_t row, const Run& above, const Run& below) const {
    if (terrain_->barred.empty()) return true;
    for (std::int32_t shift = -reach(); shift <= reach(); ++shift) {
      const std::int32_t end = std::min(above.end, below.end - shift);
      for (std::int32_t col = std::max(above.begin, below.begin - shift); col < end; ++col) {
        if (step({row, col}, direction_of({1, shift}))) return true;
      }
    }
    return false;
  }

  /// Calls `join` with enough pairs of open cells to join all that links do.
  template <class Join>
  void for_each_link(Join join) const {
    const auto is_open = [&](Cell cell) { return terrain_->open.test(cell); };
    for (const detail::Links::Bundle& bundle : terrain_->links.bundles()) {
      const auto entrance = std::ranges::find_if(bundle.entrances, is_open);
      if (entrance == bundle.entrances.end() || (both_ways_ && !bundle.is_portal)) continue;
      for (const Cell exit : bundle.on(detail::Links::Side::exit)) {
        if (is_open(exit)) join(*entrance, exit);
      }
    }
  }

 private:
  const detail::Terrain* terrain_;
  bool both_ways_;
};

Regions::Regions(const Grid& grid) : Regions{grid.terrain(), false} {}

// Until the end, a run's label is the index of an earlier run of its region, or its own.
Regions::Regions(const detail::Terrain& terrain, bool both_ways) : shape_{terrain.shape} {
  const Joins joins{terrain, both_ways};
  find_runs(terrain, joins);
  const auto root = [&](std::int32_t run) {
    while (runs_[run].label != run) run = runs_[run].label = runs_[runs_[run].label].label;
    return run;
  };
  const auto join = [&](std::int32_t a, std::int32_t b) {
    a = root(a);
    b = root(b);
    runs_[std::max(a, b)].label = std::min(a, b);
  };

  const std::int32_t reach = joins.reach();
  for (std::int32_t row = 1; row < shape_.rows; ++row) {
    const std::int32_t end = first_run_[row + 1];
    for (std::int32_t above = first_run_[row - 1], first = first_run_[row]; above < first_run_[row];
         ++above) {
      const Run& run = runs_[above];
      while (first < end && runs_[first].end + reach <= run.begin) ++first;
      for (std::int32_t here = first; here < end && runs_[here].begin < run.end + reach; ++here) {
        if (joins.runs(row - 1, run, runs_[here])) join(above, here);
      }
    }
  }
  joins.for_each_link([&](Cell from, Cell to) { join(run_at(from), run_at(to)); });
  for (std::int32_t i = 0; i < std::ssize(runs_); ++i) {
    runs_[i].label = runs_[i].label == i ? ++count_ : runs_[runs_[i].label].label;
  }
}

void Regions::find_runs(const detail::Terrain& terrain, const Joins& joins) {
  std::vector<std::uint8_t> open(shape_.cols + 1);  // and a wall
  std::vector<std::int32_t> changes(shape_.cols + 2);
  const auto add = [&](std::int32_t begin, std::int32_t end) {
    runs_.push_back({begin, end, static_cast<std::int32_t>(runs_.size())});
  };
  const auto is_parted = [&](Cell cell) {
    return (terrain.barred.test(static_cast<int>(Direction::left), cell) ||
            terrain.barred.test(static_cast<int>(Direction::right), cell - Cell{0, 1})) &&
           !joins.step(cell, Direction::left);
  };
  first_run_.push_back(0);
  for (std::int32_t row = 0; row < shape_.rows; ++row) {
    detail::unpack_row(terrain.open, row, std::span{open}.first(shape_.cols));
    std::size_t count = 0;
    for (std::int32_t col = 0, before = 0; col <= shape_.cols; before = open[col++]) {
      changes[count] = col;
      count += before ^ open[col];
    }
    for (std::size_t i = 0; i < count; i += 2) {
      std::int32_t begin = changes[i];
      for (std::int32_t col = begin + 1; !terrain.barred.empty() && col < changes[i + 1]; ++col) {
        if (is_parted({row, col})) add(std::exchange(begin, col), col);
      }
      add(begin, changes[i + 1]);
    }
    first_run_.push_back(static_cast<std::int32_t>(runs_.size()));
  }
}

std::int32_t Regions::run_at(Cell cell) const {
  const auto end = runs_.begin() + first_run_[cell.row + 1];
  const auto run =
      std::ranges::upper_bound(runs_.begin() + first_run_[cell.row], end, cell.col, {}, &Run::end);
  return run != end && run->begin <= cell.col ? static_cast<std::int32_t>(run - runs_.begin()) : -1;
}

std::int32_t Regions::label(Cell cell) const {
  shape_.require(cell, "cell");
  const std::int32_t run = run_at(cell);
  return run < 0 ? 0 : runs_[run].label;
}

void Regions::copy_labels(std::span<std::int32_t> out) const {
  detail::require_size("the output", out.size(), shape_.size(), "cells");
  for (std::int32_t row = 0; row < shape_.rows; ++row) {
    std::int32_t* labels = &out[shape_.index({row, 0})];
    std::fill_n(labels, shape_.cols, 0);
    for (std::int32_t i = first_run_[row]; i < first_run_[row + 1]; ++i) {
      std::fill(labels + runs_[i].begin, labels + runs_[i].end, runs_[i].label);
    }
  }
}

}  // namespace leewave
