// A lower bound for mazes, from how often the order of keys makes a route cross each bridge.
#pragma once

#include <cstdint>
#include <vector>

#include "route/bounds/bridge_tree.hpp"
#include "route/reduce/puzzle.hpp"
#include "route/rounding.hpp"

namespace leewave::detail {

/// Every edge of the BridgeTree parts the checkpoints in two. If a must be visited before b, and b
/// before c, and the three lie on alternate sides, then the edge is crossed at least twice. The
/// longest such chain gives the least number of crossings, whose parity is fixed by the sides on
/// which the route starts and ends. The bound is the sum over all edges, for the cheapest end.
///
/// Doors count as open and keys as never spent, so it holds under every rule for which `suits`.
class CrossingBound {
 public:
  /// It needs each agent in a region of its own.
  static bool suits(const Puzzle& puzzle);

  explicit CrossingBound(const Puzzle& puzzle);

  /// True if bridges make up nearly all of the network, so that the bound is sharp.
  bool is_sharp() const { return tree_.loop_length * 8 <= tree_.bridge_length; }
  std::size_t work() const { return 2 * tree_.branches.size(); }

  /// No route from `state` costs less than this.
  double prepare(State state);
  /// The same, if one agent of that state stood at the move's node instead.
  double after(Move move) const {
    return rounding_.lowered(
        total_ + (sums_[tree_.branch_of[move.node]].from_here - shares_[move.agent].from_agent));
  }

 private:
  /// Costs in excess of a route that starts and ends at the root.
  struct Sums {
    double end_below;    // of ending at or below this vertex, counted from it
    double runner_up;    // the same, for the second best choice among itself and its children
    double end_via;      // of ending below it, counted from its parent
    double both_inside;  // of the edges above it, if the route starts and ends below it
    double end_outside;  // of the whole route, if it starts below it and ends elsewhere
    double from_here;    // of the whole route, if it starts here
  };

  /// An agent's part of the total.
  struct Share {
    double round_trip = 0;  // from its root
    double from_agent = 0;  // the excess for where it stands
  };

  void count_crossings();
  double add_up(std::int32_t begin, std::int32_t end);

  const Puzzle& puzzle_;
  BridgeTree tree_;
  std::vector<Share> shares_;
  /// For each checkpoint, the crossings of each edge that it and the checkpoints after it force on
  /// a route that starts outside the edge's branch; then, from `half_` on, on one that starts
  /// inside.
  std::vector<std::uint8_t> crossings_;
  std::size_t half_ = 0;

  std::vector<std::uint8_t> most_;  // over the checkpoints that are left
  std::vector<std::uint8_t> most_before_;
  std::vector<Sums> sums_;

  double total_ = 0;
  double most_saved_;  // by the endings
  BoundRounding rounding_;
};

}  // namespace leewave::detail
