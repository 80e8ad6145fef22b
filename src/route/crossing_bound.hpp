// A lower bound for mazes, from how often the order of keys makes a route cross each bridge.
#pragma once

#include <cstdint>
#include <vector>

#include "route/puzzle.hpp"

namespace leewave::detail {

/// The network is laid out as a tree in which no two nodes are further apart than they really are.
/// A bridge, which is an edge that lies on no loop, keeps its length. Nodes that loops join hang
/// from a hub, each by half the distance to the nearest other one that matters.
///
/// Every edge of that tree parts the stops in two. If a must be visited before b, and b before c,
/// and the three lie on alternate sides, then the edge is crossed at least twice. The longest such
/// chain gives the least number of crossings, whose parity is fixed by the sides on which the route
/// starts and ends. The bound is the sum over all edges, for the cheapest end.
///
/// Doors count as open and keys as never spent, so it holds under every rule for which `suits`.
class CrossingBound {
 public:
  /// It needs edges that run both ways, and each agent in a region of its own.
  static bool suits(const Puzzle& puzzle);

  explicit CrossingBound(const Puzzle& puzzle);

  /// True if bridges make up nearly all of the network, so that the bound is sharp.
  bool is_sharp() const { return loop_length_ * 8 <= bridge_length_; }
  std::size_t work() const { return 2 * branches_.size(); }

  /// No route from `state` costs less than this.
  double prepare(State state);
  /// The same, if one agent of that state stood at the move's node instead.
  double after(Move move) const {
    return total_ + (sums_[branch_of_[move.node]].from_here - trees_[move.agent].from_agent);
  }

 private:
  /// A vertex of the tree, with the edge to its parent. Parents come before their children.
  struct Branch {
    std::int32_t parent;
    double length;
    double finish;
  };
  /// Costs in excess of a route that starts and ends at the root.
  struct Sums {
    double end_below;    // of ending at or below this vertex, counted from it
    double runner_up;    // the same, for the second best choice among itself and its children
    double end_via;      // of ending below it, counted from its parent
    double both_inside;  // of the edges above it, if the route starts and ends below it
    double end_outside;  // of the whole route, if it starts below it and ends elsewhere
    double from_here;    // of the whole route, if it starts here
  };

  /// The branches of one agent's region.
  struct Tree {
    std::int32_t begin = 0;
    std::int32_t end = 0;
    double round_trip = 0;  // from the root
    double from_agent = 0;  // the excess for where the agent stands
  };

  void build_tree();
  void count_crossings();
  void add_up(Tree& tree);

  const Puzzle& puzzle_;
  std::vector<Branch> branches_;
  std::vector<Tree> trees_;
  std::vector<std::int32_t> branch_of_;  // of each node
  double bridge_length_ = 0;
  double loop_length_ = 0;
  /// For each stop, the crossings of each edge that it and the stops after it force on a route that
  /// starts outside the edge's branch; then, from `half_` on, on one that starts inside.
  std::vector<std::uint8_t> crossings_;
  std::size_t half_ = 0;

  std::vector<std::uint8_t> most_;  // over the stops that are left
  std::vector<std::uint8_t> most_before_;
  std::vector<Sums> sums_;

  double total_ = 0;
};

}  // namespace leewave::detail
