// Breadth-first search a cell at a time, for mazes: where corridors cut each tile into many small
// pieces, a wave must visit it once for each, and a queue is faster. Any links must be few.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "grid/terrain.hpp"
#include "search/methods/rank_queue.hpp"

namespace leewave::detail {

class CorridorQueue {
 public:
  /// True if `flood` can take the terrain's costs. A path needs unit steps.
  static bool can_take_costs(const Terrain& terrain);

  /// Setting up a query takes about as long as this many visits to tiles.
  static std::size_t setup_visits(const Terrain& terrain);

  /// Writes every cell of `field`; with `reverse`, the distances to the sources.
  void flood(const Terrain& terrain, std::span<const Cell> sources, bool reverse,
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

  /// What to add to an arrival to get the first that follows from it, and to that for the others.
  /// Were all three added alike, a compiler would store them as a vector, which is slow to load
  /// from.
  struct alignas(32) Onward {
    std::array<Arrival, 3> steps;
    std::uint64_t count;
  };

  /// A cell's state is its exits until it is reached; then it is one of these plus a direction.
  static constexpr std::uint8_t kReached = 16;
  static constexpr std::uint8_t kReachedFromGoal = 20;
  /// In place of those, where a link has led to the cell.
  static constexpr std::uint8_t kReachedByLink = 24;
  /// Added to the exits of a cell at which a link begins.
  static constexpr std::uint8_t kEntrance = 32;
  /// In place of a state, ends the search.
  static constexpr int kStop = -1;

  /// A Link, with the indices of its cells, in the direction of the search.
  struct IndexLink {
    std::size_t from;
    std::size_t to;
    std::int32_t length;
  };

  void begin(const Terrain& terrain, std::span<const Cell> sources, bool reverse);
  void set_out(std::size_t index, Arrival mark);
  void queue_exits(Arrival at, int exits);
  void enter_links(Arrival arrival);
  template <class Arrive>
  bool leave_link(Arrive arrive);
  bool offer_links(bool reverse, std::int32_t* distances);
  void walk_home_by_links(Shape shape, std::size_t index, Cell start,
                          std::vector<Cell>& path) const;
  void walk_home(std::size_t index, std::int32_t steps, Cell* place, std::ptrdiff_t stride) const;
  void make_table(std::int32_t cols);
  void flood_with_costs(const Terrain& terrain, bool reverse, std::span<std::int32_t> field);
  bool advance_to(std::int32_t horizon, bool reverse, std::int32_t* distances);
  template <bool kHasLinks, class Arrive>
  void run_straight(Arrival& first, Arrival& second, Arrive arrive);
  template <int kGroup, bool kHasLinks, class Arrive>
  Arrival* take_group(const Arrival* head, Arrival* tail, std::span<std::uint8_t> states,
                      Arrive arrive);
  template <bool kHasUnitSteps, bool kHasLinks, class Arrive>
  bool take_round(Arrive arrive);
  template <bool kHasUnitSteps, bool kHasLinks, class Arrive>
  void drain(Arrive arrive);
  template <class Arrive>
  void drain_unit_steps(Arrive arrive);

  std::vector<std::uint8_t> states_;
  std::vector<Arrival> queue_;
  std::size_t tail_ = 0;
  /// Row-major.
  std::vector<std::uint16_t> costs_;
  /// Arrivals that have run too far ahead of the others.
  std::vector<Arrival> later_;
  std::vector<IndexLink> links_;
  /// The links that have been entered, by their arrivals, and the first of those arrivals.
  RankQueue<IndexLink> under_way_;
  Arrival due_ = 0;
  /// The links that were first to reach their cells.
  std::vector<IndexLink> taken_;
  /// By state, then by the direction of arrival.
  std::array<std::array<Onward, 4>, kReachedByLink + 1> onward_{};
  std::array<std::int32_t, 4> index_steps_{};
};

}  // namespace leewave::detail
