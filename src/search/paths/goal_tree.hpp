// How far a place is from the nearest of many goals, in a straight line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/box.hpp"

namespace leewave::detail {

/// A k-d tree. All its distances are squared.
class GoalTree {
 public:
  /// There is at least one goal.
  explicit GoalTree(std::span<const Cell> goals);

  /// The least distance between `box` and a goal, or `most + 1` if it is more than `most`.
  std::int64_t gap(const Box& box, std::int64_t most) const;

 private:
  // Node i has the children 2i and 2i + 1, and each of them half of its goals.
  void split(std::size_t node, std::span<Cell> goals);
  void lower(std::size_t node, std::span<const Cell> goals, const Box& box,
             std::int64_t& least) const;

  std::vector<Cell> goals_;
  std::vector<Box> bounds_;
};

}  // namespace leewave::detail
