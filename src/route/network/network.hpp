// A level without its cells: the directed, weighted graph that the search for a route runs on.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "level/graph/level_graph.hpp"

namespace leewave::detail {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// A walk from one node to another that enters no door on the way.
struct Edge {
  std::int32_t from = 0;
  std::int32_t to = 0;
  double cost = 0;
  /// Tells whoever made the edge which walk it stands for.
  std::int32_t walk = kNone;
  Guards guards = kUnguarded;

  bool is_guarded() const { return guards[0] != kNone; }
};

struct Node {
  /// What it costs to end a route from here: 0 where the goal allows that, else infinity.
  /// Reductions make it any number, negative ones included.
  double finish = kInfinity;
  /// Every walk that ends here costs at least this much.
  double entry = 0;
  /// The door that the node is a cell of.
  std::int32_t door = kNone;
  /// False if no shortest walk needs to go on from here, since edges already pass straight over.
  bool relays = true;
};

/// Edges may pass over keys without a word. That loses nothing, since holding a key sooner never
/// hurts, and a walk that makes use of one is also there as two edges that meet at it.
struct Network {
  struct Key {
    std::int32_t node = 0;
    std::int32_t name = 0;
  };

  std::vector<Node> nodes;
  std::vector<Edge> edges;
  /// The node of each agent.
  std::vector<std::int32_t> starts;
  std::vector<Key> keys;
  std::vector<Lock> doors;
  std::int32_t names = 0;
  Goal goal = Goal::keys;
  /// Every cost is a whole number.
  bool whole_costs = true;
  /// Of the level, less what its edges lack.
  Properties properties = 0;
  /// Every edge has one that leads back at the same cost.
  bool symmetric = false;
  /// Where the edges from each node begin, and one more; see index_edges.
  std::vector<std::int32_t> first_edge;

  /// Groups the edges by the node that they leave, keeping their order. Call it once all are in.
  void index_edges();
  /// Sets `whole_costs` if they turn out to be whole, though it could not be told beforehand.
  void note_whole_costs();
  /// Its nodes and edges only, with each edge turned around.
  Network reversed() const;

  bool is_two_way() const { return includes(properties, kTwoWay); }
  std::int32_t size() const { return static_cast<std::int32_t>(nodes.size()); }
  std::span<const Edge> edges_from(std::int32_t node) const {
    return {edges.data() + first_edge[node], edges.data() + first_edge[node + 1]};
  }
  std::int32_t index_of(const Edge& edge) const {
    return static_cast<std::int32_t>(&edge - edges.data());
  }
};

}  // namespace leewave::detail
