// The steps of a level that have terms, and the shortest walks between them.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "level/graph/adjacency.hpp"
#include "level/graph/level_graph.hpp"

namespace leewave::detail {

/// For each counter of the rules, whether a search heeds it. A test of any other may go either way.
using Heeded = std::vector<bool>;

class StepNetwork {
 public:
  /// One of the level graph, or after those a ride.
  using Place = LevelGraph::Place;

  struct Crossing {
    Cell from;
    Cell to;
    Place end = 0;
    double cost = 0;
    /// True for the end of a ride, which is no step. Its terms must then fail.
    bool ends_ride = false;
    Terms terms;
  };

  /// A walk that meets no heeded terms, and then a crossing.
  struct Walk {
    std::int32_t crossing = 0;
    std::int32_t node = 0;
    double cost = 0;
  };

  /// `cells` must outlive this. Throws BudgetSpent.
  StepNetwork(const LevelGraph& cells, Budget& budget);

  const LevelGraph& cells() const { return cells_; }
  std::span<const Crossing> crossings() const { return crossings_; }

  /// Forgets all nodes, and from now on ends walks at the crossings that are about those counters.
  void heed(const Heeded& heeded);
  /// Nodes are numbered as they are met.
  std::int32_t node_at(Cell cell) { return node_of(cells_.place_of(cell)); }
  Cell cell_of(std::int32_t node) const { return cell_at(nodes_[node].place); }
  bool is_ride(std::int32_t node) const { return nodes_[node].place >= first_ride_; }
  std::span<const Walk> walks_from(std::int32_t node);
  void append_steps(std::int32_t node, std::int32_t crossing, std::int32_t agent,
                    std::vector<Step>& steps);

 private:
  struct Node {
    Place place = 0;
    std::optional<std::vector<Walk>> walks;
  };

  Cell cell_at(Place place) const {
    return place < first_ride_ ? cells_.cell_of(place) : cells_.rides()[place - first_ride_].cell;
  }
  void add_crossing(Place start, Cell from, Cell to);
  void cross_into(Cell item);
  std::int32_t node_of(Place place);
  void flood(Place from, Place goal);
  void flood_evenly(Place goal);
  void spread(Place place);
  void reach(Place next, Place parent, double cost);

  const LevelGraph& cells_;
  Budget& budget_;
  Budget::Lease lease_;
  std::optional<Budget::Lease> lease_of_walks_;
  Place first_ride_;
  bool has_even_steps_;
  std::vector<std::uint8_t> ways_;  // of each place: those of the graph that are no crossings
  std::vector<std::uint8_t> has_more_steps_;  // of each place
  std::array<Place, kAllDirections.size()> jumps_{};
  std::vector<Crossing> crossings_;
  std::vector<std::pair<Place, std::int32_t>> starts_;  // of each crossing
  Adjacency<std::int32_t> crossings_from_;
  std::vector<bool> ends_walks_;  // of each crossing
  std::deque<Node> nodes_;
  std::vector<std::int32_t> node_of_;  // of each place, or kNone

  // The last flood.
  std::vector<double> costs_;
  std::vector<Place> parents_;
  std::vector<Place> found_;
  std::vector<std::pair<double, Place>> heap_;
  std::vector<std::int32_t> met_;  // the crossings that end it
  std::vector<bool> is_portal_passed_;
};

}  // namespace leewave::detail
