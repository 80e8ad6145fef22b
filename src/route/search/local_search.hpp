// Improves the order of checkpoints where no door is left, as for a travelling salesman.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "level/budget.hpp"
#include "route/bounds/checkpoint_distances.hpp"
#include "route/network/work_queue.hpp"
#include "route/reduce/puzzle.hpp"

namespace leewave::detail {

/// Iterated local search: shuffle a short stretch of the order, then reverse or swap stretches for
/// as long as that helps, and keep the result unless it is worse.
///
/// The order is one ring of places, in which each agent's start is followed by its checkpoints.
/// Going on to a start stands for finishing. Costs may differ by direction.
class LocalSearch {
 public:
  /// True if a plan's cost is the sum of its distances, and there are enough checkpoints to
  /// shuffle.
  static bool suits(const Puzzle& puzzle);

  LocalSearch(const Puzzle& puzzle, const CheckpointDistances& distances, const Plan& first,
              Budget& budget);

  /// Goes on for about that much work, and returns the best plan so far.
  Plan improve(Work work);

 private:
  static constexpr std::int32_t kNeighbours = 7;

  double cost(std::int32_t from, std::int32_t to) const { return costs_[(from * size_) + to]; }
  /// Of the link from a slot of the order to the next.
  double link(std::int32_t slot) const { return cost(order_[slot], order_[slot + 1]); }
  std::span<const std::int32_t> neighbours(std::int32_t place) const;

  void find_neighbours();
  void reindex();
  void wake(std::int32_t slot);
  void swap_stretches(std::int32_t a, std::int32_t b, std::int32_t c);
  bool try_reversal(std::int32_t a, std::int32_t b);
  bool try_swap(std::int32_t a, std::int32_t b);
  bool improve_at(std::int32_t place);
  void descend();

  const Puzzle& puzzle_;
  Budget& budget_;
  std::int32_t size_;  // the agents, then the checkpoints
  std::vector<double> costs_;
  std::vector<std::int32_t> neighbours_;
  double least_gain_ = 0;

  std::vector<std::int32_t> order_;  // place 0 is in the first slot, and again in the last
  std::vector<std::int32_t> slot_of_;
  // The cost of the order up to each slot, and of walking that much backwards.
  std::vector<double> forth_;
  std::vector<double> back_;
  WorkQueue awake_;
  // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): the same input must give the same route
  std::minstd_rand random_;
};

}  // namespace leewave::detail
