#include "support/grid_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <queue>

namespace leewave::support {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();

template <class Item>
using LeastFirst = std::priority_queue<Item, std::vector<Item>, std::greater<>>;

/// What a step adds to a cell, or nothing for a portal step.
Cell heading_of(const GridModel& model, Cell from, Cell to) {
  return model.walk_cost(from, to) == model.step_cost(from, to) ? to - from : Cell{};
}

bool may_pass_corner(const GridModel& model, Cell from, Cell to) {
  if (model.movement.moves == Moves::four) return false;
  for (const Cell arm : {Cell{-1, 0}, Cell{1, 0}, Cell{0, -1}, Cell{0, 1}}) {
    if (model.thin_walls.contains(from + to + arm)) return false;
  }
  const bool one = model.is_open({from.row, to.col});
  const bool other = model.is_open({to.row, from.col});
  if (model.movement.corners == Corners::never) return one && other;
  return model.movement.corners == Corners::squeeze || one || other;
}

}  // namespace

GridModel GridModel::parse(const std::vector<std::string>& rows, Movement movement) {
  GridModel model{.shape = {static_cast<int>(rows.size()), static_cast<int>(rows[0].size())},
                  .movement = movement};
  for (const std::string& row : rows) {
    for (const char symbol : row) model.open.push_back(symbol == '#' ? 0 : 1);
  }
  return model;
}

Grid GridModel::build() const {
  Grid grid = Grid::from_mask(shape, open, movement);
  const auto is_integer = [](double cost) { return cost == std::floor(cost) && cost < 9e15; };
  if (!std::ranges::all_of(costs, is_integer)) {
    grid.set_costs(costs);
  } else if (!costs.empty() && std::ranges::max(costs) > 2.1e9) {
    // Both types must give exact sums.
    const std::vector<std::int64_t> wide{costs.begin(), costs.end()};
    grid.set_costs(shape.size() % 2 == 0 ? Costs{wide} : Costs{costs});
  } else if (!costs.empty()) {
    grid.set_costs(std::vector<std::int32_t>{costs.begin(), costs.end()});
  }
  for (const auto& [cell, arrow] : arrows) grid.set_one_way(cell, direction_of(arrow));
  for (const auto& cells : portals) grid.add_portal(cells);
  for (const Link link : links) grid.add_link(link);
  for (const Cell sum : thin_walls) {
    const Cell cell{sum.row / 2, sum.col / 2};
    grid.set_thin_wall(cell, direction_of(sum - cell - cell));
  }
  return grid;
}

bool GridModel::is_whole() const {
  return (movement.moves == Moves::four || movement.diagonal == Diagonal::one) &&
         std::ranges::all_of(costs, [](double cost) { return cost == std::floor(cost); }) &&
         std::ranges::all_of(links,
                             [](Link link) { return link.length == std::floor(link.length); });
}

bool GridModel::is_open(Cell cell) const {
  return shape.contains(cell) && open[shape.index(cell)] != 0;
}

std::vector<Cell> GridModel::open_cells() const {
  std::vector<Cell> cells;
  for (std::size_t i = 0; i < open.size(); ++i) {
    if (open[i] != 0) cells.push_back(shape.cell(i));
  }
  return cells;
}

std::optional<double> GridModel::walk_cost(Cell from, Cell to) const {
  const Cell step = to - from;
  if (from == to || std::abs(step.row) > 1 || std::abs(step.col) > 1) return std::nullopt;
  if (!is_open(from) || !is_open(to)) return std::nullopt;
  for (const Cell cell : {from, to}) {
    const auto arrow = arrows.find(cell);
    if (arrow == arrows.end()) continue;
    const Cell against = Cell{} - arrow->second;
    if (against == Cell{step.row, 0} || against == Cell{0, step.col}) return std::nullopt;
  }
  if (thin_walls.contains(from + to)) return std::nullopt;
  const bool is_diagonal = step.row != 0 && step.col != 0;
  if (is_diagonal && !may_pass_corner(*this, from, to)) return std::nullopt;
  const double length =
      is_diagonal && movement.diagonal == Diagonal::sqrt2 ? std::numbers::sqrt2 : 1;
  return length * (costs.empty() ? 1 : costs[shape.index(to)]);
}

std::optional<double> GridModel::step_cost(Cell from, Cell to) const {
  std::optional<double> least = walk_cost(from, to);
  if (from == to || !is_open(from) || !is_open(to)) return least;
  const auto offer = [&](double length) {
    least = std::min(least.value_or(kFar), length * (costs.empty() ? 1 : costs[shape.index(to)]));
  };
  for (const auto& cells : portals) {
    if (std::ranges::count(cells, from) > 0 && std::ranges::count(cells, to) > 0) offer(1);
  }
  for (const Link link : links) {
    if (link.from == from && link.to == to) offer(link.length);
  }
  return least;
}

std::vector<Cell> GridModel::candidates(Cell cell) const {
  std::vector<Cell> cells;
  cells.reserve(9);
  for (int i = 0; i < 9; ++i) cells.push_back(cell + Cell{(i / 3) - 1, (i % 3) - 1});
  for (const auto& ends : portals) {
    if (std::ranges::count(ends, cell) > 0) cells.insert(cells.end(), ends.begin(), ends.end());
  }
  for (const Link link : links) {
    if (link.from == cell || link.to == cell) cells.push_back(link.from + link.to - cell);
  }
  return cells;
}

std::vector<double> GridModel::field(std::span<const Cell> sources, std::span<const double> values,
                                     bool to_sources) const {
  std::vector<double> distances(shape.size(), kFar);
  LeastFirst<std::pair<double, Cell>> queue;
  const auto reach = [&](Cell cell, double distance) {
    if (distance >= distances[shape.index(cell)]) return;
    distances[shape.index(cell)] = distance;
    queue.emplace(distance, cell);
  };
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (is_open(sources[i])) reach(sources[i], values.empty() ? 0 : values[i]);
  }
  while (!queue.empty()) {
    const auto [distance, cell] = queue.top();
    queue.pop();
    if (distance > distances[shape.index(cell)]) continue;
    for (const Cell next : candidates(cell)) {
      const auto cost = to_sources ? step_cost(next, cell) : step_cost(cell, next);
      if (cost) reach(next, distance + *cost);
    }
  }
  return distances;
}

int GridModel::fewest_runs(Cell start, std::span<const Cell> goals) const {
  const std::vector<double> left = field(goals, {}, true);
  const double slack = is_whole() ? 0 : 1e-13;
  using State = std::pair<Cell, Cell>;  // a cell, and the heading in which it was entered
  std::map<State, int> settled;
  LeastFirst<std::pair<int, State>> queue;
  queue.emplace(0, State{start, {}});
  for (; left[shape.index(queue.top().second.first)] != 0;) {
    const auto [runs, state] = queue.top();
    queue.pop();
    if (!settled.emplace(state, runs).second) continue;
    const auto [cell, heading] = state;
    for (const Cell next : candidates(cell)) {
      const auto cost = step_cost(cell, next);
      if (!cost || *cost + left[shape.index(next)] > left[shape.index(cell)] * (1 + slack))
        continue;
      const Cell turned = heading_of(*this, cell, next);
      queue.emplace(runs + (turned == heading && turned != Cell{} ? 0 : 1), State{next, turned});
    }
  }
  return queue.top().first;
}

std::optional<double> GridModel::replay(std::span<const Cell> cells) const {
  if (cells.empty() || !is_open(cells[0])) return std::nullopt;
  double total = 0;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const auto cost = step_cost(cells[i - 1], cells[i]);
    if (!cost) return std::nullopt;
    total += *cost;
  }
  return total;
}

int GridModel::runs_in(std::span<const Cell> cells) const {
  int runs = 0;
  Cell heading;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Cell turned = heading_of(*this, cells[i - 1], cells[i]);
    if (turned != heading || turned == Cell{}) ++runs;
    heading = turned;
  }
  return runs;
}

}  // namespace leewave::support
