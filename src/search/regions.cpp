// Labels the runs of open cells in each row, and joins those that touch with a union-find.
#include "leewave/regions.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grid/terrain.hpp"
#include "kernels/packing.hpp"

namespace leewave {

Regions::Regions(const Grid& grid) : Regions{grid.terrain()} {}

// Until the end, a run's label is the index of an earlier run of its region, or its own.
Regions::Regions(const detail::Terrain& terrain) : shape_{terrain.shape} {
  find_runs(terrain);
  const auto root = [&](std::int32_t run) {
    while (runs_[run].label != run) run = runs_[run].label = runs_[runs_[run].label].label;
    return run;
  };
  const auto join = [&](std::int32_t a, std::int32_t b) {
    a = root(a);
    b = root(b);
    runs_[std::max(a, b)].label = std::min(a, b);
  };

  // A diagonal that passes an open cell joins nothing that two straight steps do not.
  const std::int32_t reach = detail::may_pass_corner(terrain.movement.corners, 2) ? 1 : 0;
  for (std::int32_t row = 1; row < shape_.rows; ++row) {
    std::int32_t above = first_run_[row - 1];
    std::int32_t here = first_run_[row];
    while (above < first_run_[row] && here < first_run_[row + 1]) {
      const Run& a = runs_[above];
      const Run& b = runs_[here];
      if (a.begin < b.end + reach && b.begin < a.end + reach) join(above, here);
      ++(a.end < b.end ? above : here);
    }
  }
  for (const std::vector<Cell>& portal : terrain.portals.cells()) {
    std::int32_t last = -1;
    for (const Cell cell : portal) {
      const std::int32_t run = run_at(cell);
      if (run >= 0 && last >= 0) join(run, last);
      last = std::max(last, run);
    }
  }
  for (std::int32_t i = 0; i < std::ssize(runs_); ++i) {
    runs_[i].label = runs_[i].label == i ? ++count_ : runs_[runs_[i].label].label;
  }
}

void Regions::find_runs(const detail::Terrain& terrain) {
  std::vector<std::uint8_t> open(shape_.cols + 1);  // and a wall
  std::vector<std::int32_t> changes(shape_.cols + 2);
  first_run_.push_back(0);
  for (std::int32_t row = 0; row < shape_.rows; ++row) {
    detail::unpack_row(terrain.open, row, std::span{open}.first(shape_.cols));
    std::size_t count = 0;
    for (std::int32_t col = 0, before = 0; col <= shape_.cols; before = open[col++]) {
      changes[count] = col;
      count += before ^ open[col];
    }
    for (std::size_t i = 0; i < count; i += 2) {
      runs_.push_back({changes[i], changes[i + 1], static_cast<std::int32_t>(runs_.size())});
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
