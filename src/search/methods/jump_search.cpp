// A run that leads away from the goal is not followed to its end at once. It pauses as a node, and
// goes on only if the search comes to need it, so the work does not grow with the empty space
// around.
#include "search/methods/jump_search.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>
#include <utility>

#include "search/methods/units.hpp"

namespace leewave::detail {
namespace {

/// A diagonal run pauses after this many steps that lead past the goal, and sooner in a short
/// query. A straight run, whose steps cost far less, goes some times as far.
constexpr std::int32_t kDiagonalPatience = 32;
constexpr std::int32_t kStraightFactor = 7;

constexpr std::int32_t dot(Cell a, Cell b) { return (a.row * b.row) + (a.col * b.col); }

}  // namespace

void JumpSearch::begin(const Terrain& terrain, Cell start, Cell goal) {
  points_ = terrain.jump_points.view();
  goal_ = goal;
  goal_node_ = -1;
  links_ = terrain.links.each();
  Estimate<std::int64_t> aim{{goal, goal}, kStraightUnits, kDiagonalUnits - kStraightUnits};
  if (!links_.empty()) shortcuts_.add_to(aim, terrain, false);
  shortcuts_to_goal_ = aim.shortcuts;
  patience_ = static_cast<std::int32_t>(
      std::min<std::int64_t>(kDiagonalPatience, estimate(start) / kStraightUnits));
  work_ = 0;
  nodes_.clear();
  queue_.clear();
  if (++query_ == 0) {
    std::ranges::fill(best_, Best{});
    query_ = 1;
  }
  add_unless_beaten(start, 0, -1, Direction::none);
}

std::int64_t JumpSearch::estimate(Cell cell) const {
  const auto way_to = [cell](Cell to) {
    const std::int64_t rows = std::abs(to.row - cell.row);
    const std::int64_t cols = std::abs(to.col - cell.col);
    return ((rows + cols) * kStraightUnits) -
           (std::min(rows, cols) * ((2 * kStraightUnits) - kDiagonalUnits));
  };
  std::int64_t least = way_to(goal_);
  for (const Shortcut<std::int64_t>& shortcut : shortcuts_to_goal_) {
    least = std::min(least, way_to(shortcut.entrance.first) + shortcut.rest);
  }
  return least;
}

inline void JumpSearch::add(Cell cell, std::int64_t label, std::int32_t parent, Direction heading) {
  const std::int64_t rest = estimate(cell);
  const std::uint64_t rank = static_cast<std::uint64_t>(label + rest) << 21 | rest >> 11;
  queue_.push({rank, static_cast<std::int32_t>(nodes_.size())});
  nodes_.emplace_back() = {cell, label, parent, heading};
}

inline JumpSearch::Best& JumpSearch::best_for(std::uint64_t cell) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  for (std::size_t slot = cell * kGoldenRatio >> 34;; ++slot) {
    Best& best = best_[slot & slot_mask_];
    if (best.query != query_ || best.cell == cell) return best;
  }
}

void JumpSearch::grow_table() {
  const std::vector<Best> old =
      std::exchange(best_, std::vector<Best>(std::max<std::size_t>(256, 4 * best_.size())));
  slot_mask_ = best_.size() - 1;
  for (const Best& best : old) {
    if (best.query == query_) best_for(best.cell) = best;
  }
}

void JumpSearch::add_unless_beaten(Cell cell, std::int64_t label, std::int32_t parent,
                                   Direction heading) {
  if (4 * nodes_.size() >= slot_mask_) grow_table();
  const auto packed = std::bit_cast<std::uint64_t>(cell);
  Best& best = best_for(packed);
  if (best.query == query_) {
    if (nodes_[best.node].label <= label) return;
    nodes_[best.node].is_stale = true;
  }
  best = {packed, query_, static_cast<std::int32_t>(nodes_.size())};
  add(cell, label, parent, heading);
}

/// Returns false if not even the first step is open.
template <Direction kHeading>
inline bool JumpSearch::run_straight(Cell from, std::int64_t label, std::int32_t parent) {
  constexpr Cell kStep = offset(kHeading);
  constexpr int kSign = kStep.row + kStep.col;
  const auto cell_at = [&](std::int32_t steps) {
    return from + Cell{kStep.row * steps, kStep.col * steps};
  };
  const auto label_at = [&](std::int64_t steps) { return label + (steps * kStraightUnits); };
  const std::int64_t next = points_.bit_of(kHeading, from) + kSign;
  std::int32_t clear = points_.clear_run<kSign>(next);
  for (std::int32_t looked = JumpPoints::kLook; clear == looked; looked += JumpPoints::kLook) {
    if (looked > std::max(dot(goal_ - from, kStep), 0) + (kStraightFactor * patience_) &&
        !is_in_line<kHeading>(from)) {
      add(cell_at(clear), label_at(clear), parent, kHeading);
      return true;
    }
    ++work_;
    clear += points_.clear_run<kSign>(next + (std::int64_t{kSign} * looked));
  }
  if (is_in_line<kHeading>(from)) clear = std::min(clear, dot(goal_ - from, kStep) - 1);
  if (!points_.is_open(kHeading, next + (std::int64_t{kSign} * clear))) return clear > 0;
  add_unless_beaten(cell_at(clear + 1), label_at(clear + 1), parent, kHeading);
  return true;
}

/// True if the goal lies straight ahead.
template <Direction kHeading>
bool JumpSearch::is_in_line(Cell from) const {
  constexpr Cell kStep = offset(kHeading);
  return (kStep.row != 0 ? from.col == goal_.col : from.row == goal_.row) &&
         dot(goal_ - from, kStep) > 0;
}

/// The cells beside the first step must be open.
template <Direction kHeading>
void JumpSearch::run_diagonal(Cell from, std::int64_t label, std::int32_t parent) {
  constexpr Cell kStep = offset(kHeading);
  const Cell to_goal = goal_ - from;
  const Cell ahead{to_goal.row * kStep.row, to_goal.col * kStep.col};
  std::int32_t left = ahead.row == ahead.col && ahead.row > 0
                          ? ahead.row
                          : std::max(std::min(ahead.row, ahead.col), 0) + patience_;
  for (Cell cell = from + kStep; points_.is_open(cell); cell = cell + kStep) {
    label += kDiagonalUnits;
    work_ += 2;
    if (!links_.empty() && points_.stops_both_ways(cell)) take_links(cell, label, parent);
    if (--left == 0) {
      add(cell, label, parent, kHeading);
      return;
    }
    const bool vertical = run_straight<direction_of({kStep.row, 0})>(cell, label, parent);
    const bool horizontal = run_straight<direction_of({0, kStep.col})>(cell, label, parent);
    if (!vertical || !horizontal) return;
  }
}

/// Goes straight on, and round the end of a wall on either side.
template <Direction kHeading>
void JumpSearch::expand_straight(const Node& node, std::int32_t index) {
  constexpr Cell kStep = offset(kHeading);
  constexpr Cell kSide{kStep.col, kStep.row};
  const bool ahead = run_straight<kHeading>(node.cell, node.label, index);
  const auto turn = [&]<Cell kTo>() {
    if (points_.is_open(node.cell + kTo - kStep)) return;
    if (run_straight<direction_of(kTo)>(node.cell, node.label, index) && ahead) {
      run_diagonal<direction_of(kStep + kTo)>(node.cell, node.label, index);
    }
  };
  turn.template operator()<kSide>();
  turn.template operator()<Cell{} - kSide>();
}

/// An entrance that a diagonal run passes gets a node, only for the path to lead back by.
void JumpSearch::take_links(Cell cell, std::int64_t label, std::int32_t parent) {
  for (const Link& link : links_) {
    if (link.from != cell || !points_.is_open(link.to)) continue;
    if (nodes_[parent].cell != cell) {
      nodes_.push_back({cell, label, parent, Direction::up});
      parent = static_cast<std::int32_t>(nodes_.size()) - 1;
    }
    add_unless_beaten(link.to, label + (static_cast<std::int64_t>(link.length) * kStraightUnits),
                      parent, Direction::none);
  }
}

void JumpSearch::expand(std::int32_t index) {
  using enum Direction;
  const Node node = nodes_[index];
  if (!links_.empty() && points_.stops_both_ways(node.cell))
    take_links(node.cell, node.label, index);
  if (node.heading == up) expand_straight<up>(node, index);
  if (node.heading == down) expand_straight<down>(node, index);
  if (node.heading == left) expand_straight<left>(node, index);
  if (node.heading == right) expand_straight<right>(node, index);
  if (node.heading <= right) return;
  // The start and a link's exit go every way, and a diagonal run every way that does not go against
  // it.
  const Cell step = offset(node.heading);
  const bool ups = step.row <= 0 && run_straight<up>(node.cell, node.label, index);
  const bool downs = step.row >= 0 && run_straight<down>(node.cell, node.label, index);
  const bool lefts = step.col <= 0 && run_straight<left>(node.cell, node.label, index);
  const bool rights = step.col >= 0 && run_straight<right>(node.cell, node.label, index);
  if (ups && lefts) run_diagonal<up_left>(node.cell, node.label, index);
  if (ups && rights) run_diagonal<up_right>(node.cell, node.label, index);
  if (downs && lefts) run_diagonal<down_left>(node.cell, node.label, index);
  if (downs && rights) run_diagonal<down_right>(node.cell, node.label, index);
}

bool JumpSearch::run(std::size_t budget) {
  while (goal_node_ < 0 && !queue_.empty()) {
    if (visits() >= budget) return false;
    const std::int32_t index = queue_.pop().item;
    if (nodes_[index].is_stale) continue;
    work_ += kWorkPerNode;
    if (nodes_[index].cell == goal_) {
      goal_node_ = index;
    } else {
      expand(index);
    }
  }
  return true;
}

double JumpSearch::finish(std::vector<Cell>* cells) const {
  if (goal_node_ < 0) return std::numeric_limits<double>::infinity();
  const double cost = distance_in_units(nodes_[goal_node_].label, goal_ - nodes_[0].cell);
  if (cells == nullptr) return cost;
  const auto for_each_leg = [&](auto act) {
    for (const Node* node = &nodes_[goal_node_]; node->parent >= 0; node = &nodes_[node->parent]) {
      const Cell apart = node->cell - nodes_[node->parent].cell;
      const auto [diagonals, steps] = std::minmax({std::abs(apart.row), std::abs(apart.col)});
      const bool is_link = node->heading == Direction::none;
      act(*node, apart, is_link ? 0 : diagonals, is_link ? 1 : steps);
    }
  };
  std::int64_t all_steps = 0;
  for_each_leg([&](const Node&, Cell, std::int32_t, std::int32_t steps) { all_steps += steps; });
  cells->resize(all_steps + 1);
  Cell* last = &cells->back();
  Cell cell = *last = goal_;
  for_each_leg([&](const Node& node, Cell apart, std::int32_t diagonals, std::int32_t steps) {
    const Cell straight = node.heading == Direction::none ? apart : offset(node.heading);
    const Cell diagonal{apart.row < 0 ? -1 : 1, apart.col < 0 ? -1 : 1};
    for (; steps > diagonals; --steps) *--last = cell = cell - straight;
    for (; steps > 0; --steps) *--last = cell = cell - diagonal;
  });
  return cost;
}

}  // namespace leewave::detail
