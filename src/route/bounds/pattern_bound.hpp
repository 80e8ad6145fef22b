// A lower bound for levels whose doors force long detours: the exact cost of a smaller puzzle.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/budget.hpp"
#include "route/network/flood.hpp"
#include "route/reduce/puzzle.hpp"

namespace leewave::detail {

/// A pattern is a few of the checkpoints. Suppose that all other checkpoints have been visited, and
/// that no key is ever spent: that only takes away duties and opens doors, so no route gets dearer.
/// The cost of that smaller puzzle is tabled for each subset of the pattern, from every node.
///
/// It holds under every rule, for one agent.
class PatternBound {
 public:
  static bool suits(const Puzzle& puzzle) { return !puzzle.is_open(); }

  PatternBound(const Puzzle& puzzle, Budget& budget);
  PatternBound(const PatternBound&) = delete;
  PatternBound& operator=(const PatternBound&) = delete;
  PatternBound(PatternBound&&) = delete;
  PatternBound& operator=(PatternBound&&) = delete;
  ~PatternBound() = default;

  /// Adds checkpoints to the pattern for about that much work.
  void grow(Work work);

  /// No route from `state` costs less than this.
  double prepare(State state);
  /// The same, if the agent stood at the move's node instead.
  double after(Move move) const { return row_[move.node]; }

 private:
  /// Of the pattern's checkpoints, those that are still to be visited.
  using Subset = std::uint32_t;

  struct Table {
    /// The node of each checkpoint in the pattern.
    std::vector<std::int32_t> checkpoints;
    /// Of each subset; kNone if no route leaves just those, as one precedes a checkpoint that is
    /// visited.
    std::vector<std::int32_t> row_of;
    std::vector<double> costs;
  };

  std::span<const double> row(const Table& table, Subset left) const;
  void hold_all_but(std::span<const std::int32_t> checkpoints, Subset left,
                    std::int32_t also = kNone);
  bool is_open(std::int32_t door) const;
  void seed(std::int32_t target, double cost);
  void spread();
  void append_row(Table& table, Subset left, bool may_finish);
  bool tabulate(std::vector<std::int32_t> checkpoints);
  std::vector<std::int32_t> best_order();
  double cost_with(std::int32_t checkpoint, std::span<const std::int32_t> order);

  const Puzzle& puzzle_;
  Budget& budget_;
  Network reverse_;
  Flood flood_;
  std::vector<std::uint8_t> is_left_;  // of each node
  std::vector<std::int32_t> held_;     // of each name
  Table table_;
  std::span<const double> row_;
};

}  // namespace leewave::detail
