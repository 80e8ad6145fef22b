#include "search/methods/direct_path.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace leewave::detail {
namespace {

/// How many columns a staircase may stray from the straight line.
constexpr std::int32_t kStray = 20;

constexpr std::int32_t sign_of(std::int32_t value) { return std::clamp(value, -1, 1); }

/// Walks diagonally until it is level with `to`, then straight. True if nothing is in the way.
bool walk_dogleg(const Terrain& terrain, Cell from, Cell to, std::vector<Cell>* path) {
  if (path != nullptr) path->assign(1, from);
  while (from != to) {
    const Cell step{sign_of(to.row - from.row), sign_of(to.col - from.col)};
    if (!terrain.can_step(from, direction_of(step))) return false;
    from = from + step;
    if (path != nullptr) path->push_back(from);
  }
  return true;
}

}  // namespace

std::optional<double> DirectPath::find(const Terrain& terrain, Cell start, Cell goal,
                                       std::vector<Cell>* path) {
  if (terrain.links.empty() || terrain.links.least_length_via(start, goal, terrain.moves()) >=
                                   fewest_steps(goal - start, Moves::four)) {
    return walk(terrain, start, goal, path);
  }
  return take_links(terrain, start, goal, path);
}

/// Follows the way that would be best on a grid without walls.
std::optional<double> DirectPath::take_links(const Terrain& terrain, Cell start, Cell goal,
                                             std::vector<Cell>* path) {
  const Metric<double> metric = wide_metric_for(terrain, false);
  Estimate<double> estimate = estimate_for(metric, {goal, goal});
  shortcuts_.add_to(estimate, terrain, false);
  if (path != nullptr) path->clear();
  // A way of links passes ever earlier ones, since they are listed by how much of it is left.
  std::span<const Shortcut<double>> usable = estimate.shortcuts;
  for (Cell from = start;;) {
    const auto cost_by = [&](const Shortcut<double>& link) { return estimate.by(link, from); };
    const auto best = std::ranges::min_element(usable, {}, cost_by);
    const bool is_last = best == usable.end() || cost_by(*best) >= estimate.on_foot(from);
    const Cell to = is_last ? goal : best->entrance.first;
    leg_.assign(1, from);
    if (from != to && !walk(terrain, from, to, path != nullptr ? &leg_ : nullptr)) {
      return std::nullopt;
    }
    if (path != nullptr) path->insert(path->end(), leg_.begin(), leg_.end());
    if (is_last) return distance_between(metric, estimate.from(start), goal - start);
    from = best->exit;
    usable = {usable.begin(), best};
  }
}

std::optional<double> DirectPath::walk(const Terrain& terrain, Cell start, Cell goal,
                                       std::vector<Cell>* path) {
  const std::int32_t rows = std::abs(goal.row - start.row);
  const std::int32_t cols = std::abs(goal.col - start.col);
  if (terrain.has_diagonals()) {
    if (!walk_dogleg(terrain, start, goal, path)) return std::nullopt;
    return std::abs(rows - cols) + (std::min(rows, cols) * terrain.movement.diagonal_length());
  }
  const auto [top, bottom] = std::minmax(start, goal);
  if (!terrain.barred.empty() || !fill_staircases(terrain.open, top, bottom)) return std::nullopt;
  if (path != nullptr) {
    path->resize(rows + cols + 1);
    trace_staircase(top, bottom, *path, top == start);
  }
  return rows + cols;
}

/// Follows every staircase at once, a column of a band at a time. Adding the reached cells to the
/// open ones carries each of them down to the end of its run of open cells.
bool DirectPath::fill_staircases(const BitPlane& open, Cell top, Cell bottom) {
  const std::ptrdiff_t across = bottom.col < top.col ? -1 : 1;
  const std::int32_t width = std::abs(bottom.col - top.col) + 1;
  const std::int32_t first_band = tile_of(top).row;
  const std::int32_t last_band = tile_of(bottom).row;
  const std::size_t bands = last_band - first_band + 1;
  const std::size_t most_words = width + (bands * 2 * (kStray + 2));
  if (reached_.size() < most_words) reached_.resize(most_words);
  const auto line_at = [&](std::int32_t row) {
    return static_cast<std::int32_t>(std::int64_t{row - top.row} * width / (bottom.row - top.row));
  };

  stretches_.clear();
  std::uint32_t* out = reached_.data();
  const std::uint32_t* above = nullptr;  // the same columns in the band before
  std::int32_t first = 0;
  std::int32_t end_above = 0;
  std::uint32_t reached = 1U << within_tile(top).row;
  for (std::int32_t band = first_band;; ++band, reached = 0) {
    const std::int32_t line_end = band == last_band ? width : line_at((band + 1) * kTileSide);
    const std::int32_t end = std::min(width, line_end + kStray);
    const std::uint32_t* words = open.band(band) + top.col;
    // Only `entered` carries from column to column, through three operations.
    std::uint32_t entered = reached;
    std::uint32_t last_cells = 0;
    std::uint32_t carried = 0;
    const auto fill_down = [&](std::int32_t i, std::uint32_t from_above) {
      const std::uint32_t cells = words[i * across];
      entered = ((entered | from_above) & cells) | (carried & (last_cells & cells));
      carried = ~cells - entered;
      last_cells = cells;
      *out++ = reached = entered | (cells & carried);
    };
    const std::size_t stored_at = out - reached_.data();
    std::int32_t i = first;
    for (; i < end_above; ++i) fill_down(i, *above++ >> (kTileSide - 1));
    for (; i < end && reached != 0; ++i) fill_down(i, 0);
    stretches_.push_back({first, i, stored_at});
    if (band == last_band) return i == width && (reached >> within_tile(bottom).row & 1) != 0;

    end_above = i;
    const std::int32_t skipped = std::clamp(line_end - kStray, first, i) - first;
    above = &reached_[stored_at] + skipped;
    for (first += skipped; first < end_above && *above >> (kTileSide - 1) == 0; ++first) ++above;
    if (first == end_above) return false;
  }
}

/// From the bottom end back to the top one, turning only where it must.
void DirectPath::trace_staircase(Cell top, Cell bottom, std::span<Cell> path, bool downward) const {
  const std::int32_t across = bottom.col < top.col ? -1 : 1;
  const std::ptrdiff_t onward = downward ? -1 : 1;
  std::ptrdiff_t place = downward ? std::ssize(path) - 1 : 0;
  Cell cell = path[place] = bottom;
  const auto step = [&](Cell by) { path[place += onward] = cell = cell + by; };
  for (const Stretch* stretch = &stretches_.back(); cell != top;) {
    const auto column = [&](const Stretch& of, std::int32_t col) {
      const std::int32_t i = (col - top.col) * across;
      return i >= of.first && i < of.end ? reached_[of.stored_at + i - of.first] : 0;
    };
    const int row = within_tile(cell).row;
    int rise = std::countl_one(column(*stretch, cell.col) << (kTileSide - 1 - row)) - 1;
    const bool leaves_band = rise == row && stretch != stretches_.data() &&
                             column(stretch[-1], cell.col) >> (kTileSide - 1) != 0;
    for (rise += leaves_band ? 1 : 0; rise > 0; --rise) step({-1, 0});
    if (leaves_band) {
      --stretch;
      continue;
    }
    const std::uint32_t bit = 1U << within_tile(cell).row;
    while ((column(*stretch, cell.col - across) & bit) != 0) step({0, -across});
  }
}

}  // namespace leewave::detail
