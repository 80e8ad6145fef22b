// How far each node of a puzzle is from each required checkpoint, at the least.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/budget.hpp"
#include "route/reduce/puzzle.hpp"

namespace leewave::detail {

/// Doors count as open. The way to a checkpoint that is yet to be visited only avoids the nodes
/// that come after that checkpoint, which no route has visited by then.
class CheckpointDistances {
 public:
  /// False if the table would be too large to be worth its time, or to fit.
  static bool suits(const Puzzle& puzzle, const Budget& budget);

  CheckpointDistances(const Puzzle& puzzle, Budget& budget);

  /// To each required checkpoint.
  std::span<const double> from(std::int32_t node) const {
    return {table_.data() + (node * checkpoints_), checkpoints_};
  }
  /// The cheapest way to end a route.
  double to_finish(std::int32_t node) const { return to_finish_[node]; }

 private:
  std::size_t checkpoints_;
  std::vector<double> table_;
  std::vector<double> to_finish_;
};

/// A lower bound on the moves of any plan, for puzzles that are too large for that table: every
/// required checkpoint but the last of each agent is left for another, which is no nearer than its
/// nearest.
double least_travel(const Puzzle& puzzle, Budget& budget);

}  // namespace leewave::detail
