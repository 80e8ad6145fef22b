// A puzzle's network as a tree, in which no two nodes that matter are further apart than they are.
#pragma once

#include <cstdint>
#include <vector>

#include "route/reduce/puzzle.hpp"

namespace leewave::detail {

/// A bridge, which is an edge that lies on no loop, keeps its length. Nodes that loops join hang
/// from a centre, each by half the distance to the nearest other one that matters: a start, the end
/// of a move, or the end of a bridge.
///
/// The network's edges must run both ways, and each agent must have a region of its own.
struct BridgeTree {
  /// A vertex, with the edge to its parent. Parents come before their children.
  struct Branch {
    std::int32_t parent;
    double length;
    double finish;
  };

  explicit BridgeTree(const Puzzle& puzzle);

  std::vector<Branch> branches;
  /// Of each node.
  std::vector<std::int32_t> branch_of;
  /// Where the branches of each agent's region begin, with its start, and one more.
  std::vector<std::int32_t> roots;
  /// The sums of the network's edges of each kind.
  double bridge_length = 0;
  double loop_length = 0;
};

}  // namespace leewave::detail
