#include "route/network/network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace leewave::detail {

void Network::index_edges() {
  first_edge.assign(nodes.size() + 1, 0);
  if (std::ranges::is_sorted(edges, {}, &Edge::from)) {
    for (const Edge& edge : edges) first_edge[edge.from + 1] = index_of(edge) + 1;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      first_edge[node + 1] = std::max(first_edge[node + 1], first_edge[node]);
    }
    return;
  }
  for (const Edge& edge : edges) ++first_edge[edge.from];
  std::partial_sum(first_edge.begin(), first_edge.end(), first_edge.begin());
  std::vector<Edge> grouped(edges.size());
  for (std::size_t at = edges.size(); at-- > 0;) grouped[--first_edge[edges[at].from]] = edges[at];
  edges = std::move(grouped);
}

void Network::note_whole_costs() {
  const auto is_whole = [](double cost) { return cost == std::floor(cost); };
  whole_costs = whole_costs || (std::ranges::all_of(edges, is_whole, &Edge::cost) &&
                                std::ranges::all_of(nodes, is_whole, &Node::entry) &&
                                std::ranges::all_of(nodes, is_whole, &Node::finish));
}

Network Network::reversed() const {
  Network reverse{.nodes = nodes, .edges = edges};
  for (Edge& edge : reverse.edges) std::swap(edge.from, edge.to);
  reverse.index_edges();
  return reverse;
}

}  // namespace leewave::detail
