#include "plain_map.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numbers>
#include <queue>

namespace leewave::bench {
namespace {

constexpr std::array<Cell, 8> kPlainSteps{
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}}};

struct HeapEntry {
  double estimate;
  double distance;
  Cell cell;

  /// Of equal estimates, the one that has come furthest is first.
  bool operator<(const HeapEntry& other) const {
    return estimate != other.estimate ? estimate > other.estimate : distance < other.distance;
  }
};

}  // namespace

PlainMap::PlainMap(Shape shape, std::vector<std::uint8_t> costs, int moves)
    : shape_{shape},
      costs_{std::move(costs)},
      moves_{moves},
      distances_(shape.size(), kNotReached),
      parents_(shape.size()) {}

void PlainMap::begin(Cell start) {
  for (const Cell cell : reached_) distances_[shape_.index(cell)] = kNotReached;
  reached_.assign(1, start);
  distances_[shape_.index(start)] = 0;
}

std::span<const double> PlainMap::queue_search(Cell start, std::optional<Cell> goal, double limit) {
  begin(start);
  for (std::size_t front = 0; front < reached_.size(); ++front) {
    const Cell cell = reached_[front];
    const double distance = distances_[shape_.index(cell)];
    if (cell == goal || distance >= limit) break;
    for (int move = 0; move < 4; ++move) {
      const Cell next = cell + kPlainSteps[move];
      if (!is_open(next) || distances_[shape_.index(next)] != kNotReached) continue;
      distances_[shape_.index(next)] = distance + 1;
      parents_[shape_.index(next)] = cell;
      reached_.push_back(next);
    }
  }
  return distances_;
}

std::span<const double> PlainMap::heap_search(Cell start, std::optional<Cell> goal) {
  const double saving = moves_ == 8 ? 2 - std::numbers::sqrt2 : 0;
  const auto left_from = [&](Cell cell) {
    if (!goal) return 0.0;
    const int rows = std::abs(cell.row - goal->row);
    const int cols = std::abs(cell.col - goal->col);
    return rows + cols - (saving * std::min(rows, cols));
  };
  begin(start);
  std::priority_queue<HeapEntry> heap;
  heap.push({0, 0, start});
  while (!heap.empty() && heap.top().cell != goal) {
    const auto [estimate, distance, cell] = heap.top();
    heap.pop();
    if (distance > distances_[shape_.index(cell)]) continue;
    for (int move = 0; move < moves_; ++move) {
      const Cell next = cell + kPlainSteps[move];
      if (!is_open(next)) continue;
      if (move >= 4 && !(is_open({cell.row, next.col}) && is_open({next.row, cell.col}))) continue;
      const std::size_t at = shape_.index(next);
      const double offer = distance + ((move < 4 ? 1 : std::numbers::sqrt2) * costs_[at]);
      if (offer >= distances_[at]) continue;
      if (distances_[at] == kNotReached) reached_.push_back(next);
      distances_[at] = offer;
      parents_[at] = cell;
      heap.push({offer + left_from(next), offer, next});
    }
  }
  return distances_;
}

std::span<const double> PlainMap::field(Cell source, bool equal_steps) {
  std::ranges::fill(distances_, kNotReached);
  reached_.clear();
  return equal_steps ? queue_search(source) : heap_search(source);
}

std::vector<Cell> PlainMap::path_to(Cell goal) const {
  std::vector<Cell> path{goal};
  while (path.back() != reached_.front()) path.push_back(parents_[shape_.index(path.back())]);
  std::ranges::reverse(path);
  return path;
}

int PlainMap::count_regions() {
  std::vector<int> labels(shape_.size());
  std::vector<Cell> stack;
  int count = 0;
  for (std::size_t first = 0; first < labels.size(); ++first) {
    if (costs_[first] == 0 || labels[first] != 0) continue;
    labels[first] = ++count;
    for (stack.push_back(shape_.cell(first)); !stack.empty();) {
      const Cell cell = stack.back();
      stack.pop_back();
      for (int move = 0; move < 4; ++move) {
        const Cell next = cell + kPlainSteps[move];
        if (!is_open(next) || labels[shape_.index(next)] != 0) continue;
        labels[shape_.index(next)] = count;
        stack.push_back(next);
      }
    }
  }
  return count;
}

double PlainMap::tour_cost(Cell start, std::span<const Cell> waypoints) {
  const std::size_t count = waypoints.size();
  std::vector<double> legs(count * count);
  std::vector<double> best(count << count, kNotReached);  // by the set visited, and the last of it
  for (std::size_t from = 0; from < count; ++from) {
    queue_search(waypoints[from]);
    for (std::size_t to = 0; to < count; ++to) {
      legs[(from * count) + to] = distances_[shape_.index(waypoints[to])];
    }
    best[(count << from) + from] = distances_[shape_.index(start)];
  }
  for (std::size_t state = 0; state < best.size(); ++state) {
    if (best[state] == kNotReached) continue;
    const std::size_t visited = state / count;
    for (std::size_t to = 0; to < count; ++to) {
      if ((visited >> to & 1U) != 0) continue;
      double& next = best[((visited | std::size_t{1} << to) * count) + to];
      next = std::min(next, best[state] + legs[(state % count * count) + to]);
    }
  }
  return std::ranges::min(std::span{best}.last(count));
}

}  // namespace leewave::bench
