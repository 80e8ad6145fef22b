// Directed graphs, and their strongly connected components.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace leewave::detail {

/// For each node, the edges that belong to it, in the order that they were given.
template <class Edge>
class Adjacency {
 public:
  Adjacency() = default;
  Adjacency(std::size_t nodes, std::span<const std::pair<std::int32_t, Edge>> edges)
      : first_(nodes + 2), edges_(edges.size()) {
    for (const auto& [node, edge] : edges) ++first_[node + 2];
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (const auto& [node, edge] : edges) edges_[first_[node + 1]++] = edge;
    first_.pop_back();
  }

  std::size_t nodes() const { return first_.size() - 1; }
  std::size_t edges() const { return edges_.size(); }
  std::span<const Edge> operator[](std::int32_t node) const {
    return {edges_.data() + first_[node], edges_.data() + first_[node + 1]};
  }

 private:
  std::vector<std::size_t> first_{0};
  std::vector<Edge> edges_;
};

/// Numbers each node's component, so that no edge leads to a higher number.
/// Gabow, "Path-based depth-first search for strong and biconnected components" (2000).
std::vector<std::int32_t> strong_components(const Adjacency<std::int32_t>& graph);

}  // namespace leewave::detail
