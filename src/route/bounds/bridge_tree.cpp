#include "route/bounds/bridge_tree.hpp"

#include <algorithm>

namespace leewave::detail {
namespace {

/// A node in Tarjan's depth-first search for bridges.
struct Visit {
  std::int32_t parent = kNone;
  std::int32_t order = kNone;
  std::int32_t lowest = 0;  // the least order that an edge from its subtree leads to
  std::int32_t next_edge = 0;
  std::int32_t centre = kNone;
  double bridge = kInfinity;    // the length of the one to its parent
  double lightest = kInfinity;  // among its edges that lie on loops
  double nearest = kInfinity;   // no other node that matters is nearer, by way of loops
  bool matters = false;

  bool hangs_by_bridge() const { return lowest == order; }
};

/// Returns the nodes in the order of their first visits.
std::vector<std::int32_t> search_depth_first(const Network& network, std::vector<Visit>& visits) {
  std::vector<std::int32_t> order;
  order.reserve(visits.size());
  const auto enter = [&](std::int32_t node, std::int32_t parent) {
    const auto place = static_cast<std::int32_t>(order.size());
    visits[node] = {parent, place, place, network.first_edge[node]};
    order.push_back(node);
    return node;
  };
  for (const std::int32_t start : network.starts) {
    for (std::int32_t node = enter(start, kNone); node != kNone;) {
      Visit& visit = visits[node];
      if (visit.next_edge == network.first_edge[node + 1]) {
        node = visit.parent;
        if (node != kNone) visits[node].lowest = std::min(visits[node].lowest, visit.lowest);
        continue;
      }
      const std::int32_t to = network.edges[visit.next_edge++].to;
      if (visits[to].order == kNone) {
        node = enter(to, node);
      } else if (to != visit.parent) {
        visit.lowest = std::min(visit.lowest, visits[to].order);
      }
    }
  }
  return order;
}

/// The end of a bridge that is further from the root; null if the edge lies on a loop.
Visit* lower_end(const Edge& edge, std::vector<Visit>& visits) {
  Visit& from = visits[edge.from];
  Visit& to = visits[edge.to];
  Visit& lower = from.order > to.order ? from : to;
  return lower.hangs_by_bridge() ? &lower : nullptr;
}

void measure_edges(const Network& network, std::vector<Visit>& visits, BridgeTree& tree) {
  for (const Edge& edge : network.edges) {
    Visit& from = visits[edge.from];
    Visit& to = visits[edge.to];
    if (Visit* const lower = lower_end(edge, visits)) {
      tree.bridge_length += edge.cost;
      lower->bridge = std::min(lower->bridge, edge.cost);
      from.matters = to.matters = true;
    } else {
      tree.loop_length += edge.cost;
      from.lightest = std::min(from.lightest, edge.cost);
      to.lightest = std::min(to.lightest, edge.cost);
    }
  }
  // A walk to a node that matters, past one that does not, takes two edges of that one.
  const auto reach = [](Visit& visit, const Visit& other, double cost) {
    visit.nearest = std::min(visit.nearest, cost + (other.matters ? 0 : other.lightest));
  };
  for (const Edge& edge : network.edges) {
    if (lower_end(edge, visits) != nullptr) continue;
    reach(visits[edge.from], visits[edge.to], edge.cost);
    reach(visits[edge.to], visits[edge.from], edge.cost);
  }
}

}  // namespace

BridgeTree::BridgeTree(const Puzzle& puzzle) : branch_of(puzzle.network().size()) {
  const Network& network = puzzle.network();
  std::vector<Visit> visits(network.size());
  const std::vector<std::int32_t> order = search_depth_first(network, visits);
  for (const std::int32_t node : order) {
    const Puzzle::Bits bits = puzzle.bits(node);
    visits[node].matters =
        visits[node].parent == kNone || bits.checkpoint != kNone || bits.door != kNone;
  }
  measure_edges(network, visits, *this);

  branches.reserve(2 * order.size());
  roots.reserve(network.starts.size() + 1);
  const auto add = [&](std::int32_t parent, double length, double finish) {
    branches.push_back({parent, length, finish});
    return static_cast<std::int32_t>(branches.size()) - 1;
  };
  for (const std::int32_t node : order) {
    Visit& visit = visits[node];
    const double spoke = visit.matters ? visit.nearest / 2 : 0;
    const double finish = network.nodes[node].finish;
    if (!visit.hangs_by_bridge()) {
      visit.centre = visits[visit.parent].centre;
      branch_of[node] = add(visit.centre, spoke, finish);
      continue;
    }
    branch_of[node] = visit.parent == kNone ? roots.emplace_back(add(kNone, 0, finish))
                                            : add(branch_of[visit.parent], visit.bridge, finish);
    if (visit.lightest < kInfinity) visit.centre = add(branch_of[node], spoke, kInfinity);
  }
  roots.push_back(static_cast<std::int32_t>(branches.size()));
}

}  // namespace leewave::detail
