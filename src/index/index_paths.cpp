// Paths from an index. The labels for one hub are its field, so each end walks down that to the
// hub.
#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "index/index_data.hpp"
#include "index/steps.hpp"
#include "leewave/index.hpp"
#include "leewave/searcher.hpp"
#include "search/paths/path_forms.hpp"

namespace leewave {
namespace detail {
namespace {

/// A hub on a shortest path between two cells, and the label of that path.
struct Meeting {
  Hub hub;
  double label = kNoPath;
};

/// Nothing if it takes a search to tell.
std::optional<Meeting> find_meeting(const IndexData& data, Cell start, Cell goal) {
  data.shape.require(start, "start");
  data.shape.require(goal, "goal");
  const HubRow from = data.row(start, false);
  const HubRow to = data.row(goal, true);
  if (IndexData::share_a_leaf(from, to)) return std::nullopt;
  const double least = data.least_label(from, to);
  if (least == kNoPath) return Meeting{};
  for (std::uint32_t column = 0; column < std::min(from.count, to.count); ++column) {
    if (data.base(from, column) + data.base(to, column) > least) continue;
    for (Hub hub{column, from.groups[column]}; hub.lane < kGroupSize; ++hub.lane) {
      if (data.label(from, hub) + data.label(to, hub) == least) return Meeting{hub, least};
    }
  }
  return std::nullopt;
}

constexpr unsigned bit_of(Direction way) { return 1U << static_cast<unsigned>(way); }

/// For each direction, and last for a link: those that a shortest path may take next, the likeliest
/// first. That is a diagonal, where there is a choice.
constexpr auto kTurns = [] {
  using enum Direction;
  return std::array<std::array<Direction, 8>, 9>{{
      {up_left, up_right, up, left, right, down_left, down_right, down},
      {down_left, down_right, down, left, right, up_left, up_right, up},
      {up_left, down_left, left, up, down, up_right, down_right, right},
      {up_right, down_right, right, up, down, up_left, down_left, left},
      {up, left, up_right, down_left, up_left, down, right, down_right},
      {down, right, up_right, down_left, down_right, up, left, up_left},
      {up, right, up_left, down_right, up_right, down, left, down_left},
      {down, left, up_left, down_right, down_left, up, right, up_right},
      {up_left, down_right, up_right, down_left, up, down, left, right},
  }};
}();

/// A walk from one end of a path towards its hub, which is against the steps from the goal.
class Descent {
 public:
  Descent(const IndexData& data, Hub hub, Cell from, bool is_goal)
      : data_{data}, hub_{hub}, is_goal_{is_goal}, cell_{from}, label_{label_at(from)} {}

  Cell cell() const { return cell_; }

  /// False at the hub, and where rounding has swallowed the cost of every step.
  bool step() {
    if (!data_.steps.empty()) {
      const unsigned ways = data_.steps[data_.shape.index(cell_)];
      for (const Direction way : kTurns[static_cast<std::size_t>(way_)]) {
        if ((ways & bit_of(way)) == 0 || !data_.shape.contains(cell_ + offset(way))) continue;
        const double length = is_diagonal(way) ? data_.metric.diagonal : data_.metric.straight;
        if (take(cell_ + offset(way), way, length)) return true;
      }
    }
    return find_step(data_.metric, cell_, is_goal_, [&](Cell next, Direction way, double length) {
      return take(next, way, length);
    });
  }

  /// Adds the cells up to the hub; with `only_turns`, just the end of each straight run or link.
  /// False if the hub was not reached.
  bool walk(bool only_turns, std::vector<Cell>& cells) {
    while (label_ != 0) {
      Cell from = cell_;
      const Direction before = way_;
      if (!step()) return false;
      if (way_ != Direction::portal && !data_.steps.empty()) {
        run_on();
        while (!only_turns && (from = from + offset(way_)) != cell_) cells.push_back(from);
      }
      if (only_turns && way_ == before && way_ != Direction::portal) cells.pop_back();
      cells.push_back(cell_);
    }
    return true;
  }

 private:
  double label_at(Cell cell) const { return data_.label(data_.row(cell, is_goal_), hub_); }

  bool take(Cell next, Direction way, double length) {
    const double label = label_at(next);
    if (!(label < label_) || label + length != label_) return false;
    cell_ = next;
    label_ = label;
    way_ = way;
    length_ = length;
    return true;
  }

  Cell ahead(std::int32_t steps) const {
    return cell_ + Cell{offset(way_).row * steps, offset(way_).col * steps};
  }

  /// How far the line is free. A straight one stops where a way opens beside it, since that is
  /// where a shortest path turns, as in jump point search.
  std::int32_t free_steps() const {
    constexpr unsigned kUpright = bit_of(Direction::up) | bit_of(Direction::down);
    constexpr unsigned kLevel = bit_of(Direction::left) | bit_of(Direction::right);
    const Cell apart = offset(way_);
    const unsigned sides = (apart.row == 0 ? kUpright : 0) | (apart.col == 0 ? kLevel : 0);
    const auto room = [](std::int32_t at, std::int32_t step, std::int32_t size) {
      if (step == 0) return static_cast<std::int32_t>(kMaxSide);
      return step < 0 ? at : size - 1 - at;
    };
    const std::int32_t to_edge = std::min(room(cell_.row, apart.row, data_.shape.rows),
                                          room(cell_.col, apart.col, data_.shape.cols));
    const auto most = static_cast<std::int32_t>(std::min<double>(label_ / length_, to_edge));
    const std::ptrdiff_t pitch = (std::ptrdiff_t{apart.row} * data_.shape.cols) + apart.col;
    const std::uint8_t* at = &data_.steps[data_.shape.index(cell_)];
    std::int32_t count = 0;
    for (; count < most && (*at & bit_of(way_)) != 0 && (*at & ~at[-pitch] & sides) == 0; ++count) {
      at += pitch;
    }
    return count;
  }

  /// If a free line leads to a cell whose label is lower by its length, all of it is on a shortest
  /// path. So the end of a run is found by halving.
  void run_on() {
    const auto is_on_path = [&](std::int32_t steps) {
      return label_at(ahead(steps)) == label_ - (steps * length_);
    };
    std::int32_t high = free_steps();
    std::int32_t low = high == 0 || (!is_diagonal(way_) && is_on_path(high)) ? high : 0;
    while (low < high) {
      const std::int32_t middle = (low + high + 1) / 2;
      if (is_on_path(middle)) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    cell_ = ahead(low);
    label_ -= low * length_;
  }

  const IndexData& data_;
  Hub hub_;
  bool is_goal_;
  Cell cell_;
  double label_;
  /// Of the last step; at first, as after a link.
  Direction way_ = Direction::portal;
  double length_ = 0;
};

/// False if a search must find the path after all.
bool trace_via(const IndexData& data, Hub hub, Cell start, Cell goal, PathForm form,
               std::vector<Cell>& cells) {
  const Terrain& terrain = *data.metric.terrain;
  const bool only_turns =
      form == PathForm::waypoints && !data.steps.empty() && terrain.links.empty();
  cells.assign(1, start);
  if (!Descent{data, hub, start, false}.walk(only_turns, cells)) return false;
  const std::size_t middle = cells.size() - 1;
  cells.push_back(goal);
  if (!Descent{data, hub, goal, true}.walk(only_turns, cells)) return false;
  if (cells.back() != cells[middle]) return false;
  cells.pop_back();
  std::reverse(cells.begin() + static_cast<std::ptrdiff_t>(middle) + 1, cells.end());
  if (!only_turns) {
    reduce_to_form(terrain, form, 0, cells);
  } else if (middle > 0 && middle + 1 < cells.size()) {
    const auto heading = [&](std::size_t i) {
      const Cell apart = cells[i + 1] - cells[i];
      return Cell{std::clamp(apart.row, -1, 1), std::clamp(apart.col, -1, 1)};
    };
    if (heading(middle - 1) == heading(middle)) {
      cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(middle));
    }
  }
  return true;
}

}  // namespace
}  // namespace detail

void Index::path(Cell start, Cell goal, Path& out, const PathOptions& options) const {
  const detail::IndexData& data = *data_;
  const auto meeting = detail::find_meeting(data, start, goal);
  detail::require_form(grid().terrain(), options.form);
  if (meeting && meeting->label == detail::kNoPath) {
    if (!options.closest && grid().is_open(start) && grid().is_open(goal)) {
      out = {};
      return;
    }
  } else if (meeting && !options.fewest_turns &&
             detail::trace_via(data, meeting->hub, start, goal, options.form, out.cells)) {
    out.status = PathStatus::found;
    out.cost = distance_between(data.metric, meeting->label, goal - start);
    return;
  }
  Searcher{grid()}.path(start, {&goal, 1}, out, options);
}

Path Index::path(Cell start, Cell goal, const PathOptions& options) const {
  Path found;
  path(start, goal, found, options);
  return found;
}

Path Index::path(Cell start, std::span<const Cell> goals, const PathOptions& options) const {
  if (goals.size() == 1) return path(start, goals[0], options);
  const double least = distance(start, goals);
  if (least == detail::kNoPath || options.fewest_turns) {
    return path_to_nearest(grid(), start, goals, options);
  }
  const auto is_nearest = [&](Cell goal) { return distance(start, goal) == least; };
  return path(start, *std::ranges::find_if(goals, is_nearest), options);
}

std::optional<Cell> Index::next_step(Cell start, Cell goal) const {
  if (const auto meeting = detail::find_meeting(*data_, start, goal)) {
    if (meeting->label == detail::kNoPath) return std::nullopt;
    if (detail::Descent descent{*data_, meeting->hub, start, false}; descent.step()) {
      return descent.cell();
    }
  }
  const Path found = path(start, goal);
  return found.cells.size() > 1 ? std::optional{found.cells[1]} : std::nullopt;
}

}  // namespace leewave
