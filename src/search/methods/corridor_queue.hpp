// Breadth-first search a cell at a time, for mazes: where corridors cut each tile into many small
// pieces, a wave must visit it once for each, and a queue is faster.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "grid/terrain.hpp"

namespace leewave::detail {

class CorridorQueue {
 public:
  /// True if the queue can search `terrain`, and is likely to flood it sooner than the wave.
  static bool suits(const Terrain& terrain);

  /// The same for `flood_with_costs`, and the sweep.
  static bool suits_costs(const Terrain& terrain);

  /// Setting up a query takes about as long as this many visits to tiles.
  static std::size_t setup_visits(const Terrain& terrain);

  /// Writes every cell of `field`.
  void flood(const Terrain& terrain, std::span<const Cell> sources, std::span<std::int32_t> field);

  /// The same, and with `reverse` the distances to the sources.
  void flood_with_costs(const Terrain& terrain, std::span<const Cell> sources, bool reverse,
                        std::span<std::int32_t> field);

  /// The distance to the nearest goal, or -1. If `path` is given, it gets the cells.
  std::int32_t find(const Terrain& terrain, Cell start, std::span<const Cell> goals,
                    std::vector<Cell>* path);

  std::size_t memory() const {
    return bytes_of(states_) + bytes_of(queue_) + bytes_of(costs_) + bytes_of(later_);
  }

 private:
  /// A step to a cell: its distance in the upper half, then its index, then the step's direction.
  using Arrival = std::uint64_t;

  /// What to add to an arrival to get those that follow from it.
  struct alignas(32) Onward {
    std::array<Arrival, 3> steps;
    std::uint64_t count;
  };

  /// A cell's state is its exits until it is reached; then it is one of these plus a direction.
  static constexpr std::uint8_t kReached = 16;
  static constexpr std::uint8_t kReachedFromGoal = 20;
  /// In place of a state, ends the search.
  static constexpr int kStop = -1;

  void begin(const Terrain& terrain, std::span<const Cell> sources);
  void set_out(std::size_t index, Arrival mark);
  void walk_home(std::size_t index, std::int32_t steps, Cell* place, std::ptrdiff_t stride) const;
  void make_table(std::int32_t cols);
  bool advance_to(std::int32_t horizon, bool reverse, std::int32_t* distances);
  template <class Arrive>
  void run_straight(Arrival& first, Arrival& second, Arrive arrive);
  template <int kGroup, class Arrive>
  Arrival* take_group(const Arrival* head, Arrival* tail, std::span<std::uint8_t> states,
                      Arrive arrive) const;
  template <bool kHasUnitSteps, class Arrive>
  void drain(Arrive arrive);

  std::vector<std::uint8_t> states_;
  std::vector<Arrival> queue_;
  std::size_t tail_ = 0;
  /// Row-major.
  std::vector<std::uint16_t> costs_;
  /// Arrivals that have run too far ahead of the others.
  std::vector<Arrival> later_;
  /// By state, then by the direction of arrival.
  std::array<std::array<Onward, 4>, kReachedFromGoal + 4> onward_{};
  std::array<std::int32_t, 4> index_steps_{};
};

}  // namespace leewave::detail
