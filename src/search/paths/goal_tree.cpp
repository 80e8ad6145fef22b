#include "search/paths/goal_tree.hpp"

#include <algorithm>
#include <bit>

namespace leewave::detail {
namespace {

constexpr std::size_t kGoalsInLeaf = 8;

std::int64_t squared_gap(const Box& a, const Box& b) {
  const Cell gap = a.gap(b);
  return (std::int64_t{gap.row} * gap.row) + (std::int64_t{gap.col} * gap.col);
}

}  // namespace

GoalTree::GoalTree(std::span<const Cell> goals)
    : goals_(goals.begin(), goals.end()),
      bounds_(2 * std::bit_ceil((goals.size() + kGoalsInLeaf - 1) / kGoalsInLeaf)) {
  split(1, goals_);
}

void GoalTree::split(std::size_t node, std::span<Cell> goals) {
  for (const Cell goal : goals) bounds_[node].include(goal);
  if (goals.size() <= kGoalsInLeaf) return;
  const Cell extent = bounds_[node].last - bounds_[node].first;
  const std::size_t half = goals.size() / 2;
  std::ranges::nth_element(goals, goals.begin() + half, {},
                           extent.row > extent.col ? &Cell::row : &Cell::col);
  split(2 * node, goals.first(half));
  split((2 * node) + 1, goals.subspan(half));
}

std::int64_t GoalTree::gap(const Box& box, std::int64_t most) const {
  std::int64_t least = most + 1;
  lower(1, goals_, box, least);
  return least;
}

void GoalTree::lower(std::size_t node, std::span<const Cell> goals, const Box& box,
                     std::int64_t& least) const {
  if (squared_gap(bounds_[node], box) >= least) return;
  if (goals.size() <= kGoalsInLeaf) {
    for (const Cell goal : goals) least = std::min(least, squared_gap({goal, goal}, box));
    return;
  }
  const std::size_t half = goals.size() / 2;
  const std::size_t nearer =
      squared_gap(bounds_[(2 * node) + 1], box) < squared_gap(bounds_[2 * node], box) ? 1 : 0;
  for (const std::size_t side : {nearer, 1 - nearer}) {
    lower((2 * node) + side, side == 0 ? goals.first(half) : goals.subspan(half), box, least);
  }
}

}  // namespace leewave::detail
