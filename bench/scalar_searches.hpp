// What a strong programmer would write instead of using Leewave: scalar searches on flat arrays,
// with a border of walls in place of bounds checks, and buffers that are reused.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "leewave/cell.hpp"

namespace leewave::bench {

class ScalarSearches {
 public:
  /// What a diagonal field counts for a straight step.
  static constexpr std::int32_t kOctileUnit = 2378;

  /// `costs` has a 0 for each wall, and at most 9.
  ScalarSearches(Shape shape, std::span<const std::uint8_t> costs);

  void queue_field(Cell source);
  void branchless_field(Cell source);
  /// Dial's buckets, with eight moves and with each cell's cost.
  void octile_field(Cell source);
  void weighted_field(Cell source);
  /// From the last field; kUnreachable for a wall.
  std::int32_t field_at(Cell cell) const;

  std::int32_t queue_distance(Cell start, Cell goal);
  /// A* whose open list is two stacks: the steps toward the goal, and those away from it.
  std::int32_t two_stack_distance(Cell start, Cell goal);

 private:
  std::int32_t place(Cell cell) const { return ((cell.row + 1) * pitch_) + cell.col + 1; }
  std::int32_t* spread(std::int32_t* labels, std::int32_t from, std::int32_t until);
  std::int32_t read_and_reset(std::int32_t goal, const std::int32_t* touched_end);
  template <std::int32_t kWidth, class Steps>
  void fill_buckets(Cell source, Steps steps);

  std::int32_t pitch_;
  std::vector<std::uint8_t> costs_;
  std::vector<std::uint8_t> unseen_;
  /// Walls are -1, so that no comparison improves them.
  std::vector<std::int32_t> clean_;
  std::vector<std::int32_t> field_;
  std::vector<std::int32_t> labels_;
  std::vector<std::int32_t> queue_;
  std::vector<std::int32_t> toward_;
  std::vector<std::int32_t> away_;
  std::array<std::vector<std::int32_t>, 16> buckets_;
};

/// The field of each source on its own map of at most 32 by 32 cells, by a branchless queue.
void queue_small_fields(Shape shape, std::span<const std::uint8_t> masks,
                        std::span<const Cell> sources, std::span<std::int32_t> out);

}  // namespace leewave::bench
