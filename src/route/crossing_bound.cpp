#include "route/crossing_bound.hpp"

#include <algorithm>
#include <array>

namespace leewave::detail {
namespace {

constexpr std::size_t kMostCrossingStops = 512;
constexpr std::int32_t kMostCrossingNodes = 4096;
/// Rows of counts are whole vectors long.
constexpr std::size_t kRowAlignment = 16;
/// Counts stop here, which keeps them too low rather than letting them wrap.
constexpr std::uint8_t kMostCrossings = 250;

/// A node in Tarjan's depth-first search for bridges.
struct Visit {
  std::int32_t parent = kNone;
  std::int32_t order = kNone;
  std::int32_t lowest = 0;  // the least order that an edge from its subtree leads to
  std::int32_t next_edge = 0;
  std::int32_t hub = kNone;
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

void raise_to(std::uint8_t* counts, const std::uint8_t* floor, std::size_t size) {
  for (std::size_t begin = 0; begin < size; begin += kRowAlignment) {
    std::array<std::uint8_t, kRowAlignment> block{};
    for (std::size_t at = 0; at < kRowAlignment; ++at) {
      block[at] = std::max(counts[begin + at], floor[begin + at]);
    }
    std::ranges::copy(block, counts + begin);
  }
}

}  // namespace

bool CrossingBound::suits(const Puzzle& puzzle) {
  const Network& network = puzzle.network();
  for (std::int32_t agent = 0; agent < puzzle.agents(); ++agent) {
    if (puzzle.team(network.starts[agent]) != agent) return false;
  }
  return network.two_way && network.size() <= kMostCrossingNodes &&
         puzzle.required().size() <= kMostCrossingStops;
}

CrossingBound::CrossingBound(const Puzzle& puzzle)
    : puzzle_{puzzle}, branch_of_(puzzle.network().size()) {
  build_tree();
  count_crossings();
  most_.assign(2 * half_, kMostCrossings + 1);
  most_before_.resize(most_.size());
  sums_.resize(branches_.size());
}

void CrossingBound::build_tree() {
  const Network& network = puzzle_.network();
  std::vector<Visit> visits(network.size());
  const std::vector<std::int32_t> order = search_depth_first(network, visits);

  const auto bridge_below = [&](const Edge& edge) -> Visit* {
    Visit& from = visits[edge.from];
    Visit& to = visits[edge.to];
    Visit& lower = from.order > to.order ? from : to;
    return lower.hangs_by_bridge() ? &lower : nullptr;
  };
  for (const Edge& edge : network.edges) {
    Visit* const lower = bridge_below(edge);
    (lower != nullptr ? bridge_length_ : loop_length_) += edge.cost;
    if (lower != nullptr) lower->bridge = std::min(lower->bridge, edge.cost);
    for (Visit* const end : {&visits[edge.from], &visits[edge.to]}) {
      if (lower == nullptr) end->lightest = std::min(end->lightest, edge.cost);
      end->matters = end->matters || lower != nullptr;
    }
  }
  for (const std::int32_t node : order) {
    const Puzzle::Bits bits = puzzle_.bits(node);
    if (visits[node].parent == kNone || bits.stop != kNone || bits.door != kNone) {
      visits[node].matters = true;
    }
  }
  // A walk to a node that matters, past one that does not, takes two edges of that one.
  const auto reach = [](Visit& visit, const Visit& other, double cost) {
    visit.nearest = std::min(visit.nearest, cost + (other.matters ? 0 : other.lightest));
  };
  for (const Edge& edge : network.edges) {
    if (bridge_below(edge) != nullptr) continue;
    reach(visits[edge.from], visits[edge.to], edge.cost);
    reach(visits[edge.to], visits[edge.from], edge.cost);
  }

  branches_.reserve(2 * order.size());
  trees_.reserve(network.starts.size());
  const auto add = [&](std::int32_t parent, double length, double finish) {
    const auto index = static_cast<std::int32_t>(branches_.size());
    branches_.push_back({parent, length, finish});
    if (parent == kNone) trees_.push_back({index});
    trees_.back().end = index + 1;
    return index;
  };
  for (const std::int32_t node : order) {
    Visit& visit = visits[node];
    const double spoke = visit.matters ? visit.nearest / 2 : 0;
    const double finish = network.nodes[node].finish;
    if (!visit.hangs_by_bridge()) {
      visit.hub = visits[visit.parent].hub;
      branch_of_[node] = add(visit.hub, spoke, finish);
      continue;
    }
    branch_of_[node] = visit.parent == kNone ? add(kNone, 0, finish)
                                             : add(branch_of_[visit.parent], visit.bridge, finish);
    if (visit.lightest < kInfinity) visit.hub = add(branch_of_[node], spoke, kInfinity);
  }
}

void CrossingBound::count_crossings() {
  const std::span<const std::int32_t> stops = puzzle_.required();
  half_ = (branches_.size() + kRowAlignment - 1) / kRowAlignment * kRowAlignment;
  crossings_.resize(stops.size() * 2 * half_);

  // Precedence is transitive, so a stop has more stops after it than any of those has.
  BitRows later(stops.size(), stops.size());
  std::vector<std::pair<std::int32_t, std::size_t>> order(stops.size());
  for (std::size_t stop = 0; stop < stops.size(); ++stop) {
    order[stop].second = stop;
    for (std::size_t other = 0; other < stops.size(); ++other) {
      if (!puzzle_.precedes(stops[stop], stops[other])) continue;
      add_bit(later[stop], other);
      ++order[stop].first;
    }
  }
  std::ranges::sort(order);

  for (const auto& [count, stop] : order) {
    std::uint8_t* const outside = &crossings_[stop * 2 * half_];
    std::uint8_t* const inside = outside + half_;
    for (std::size_t other = 0; other < stops.size(); ++other) {
      if (has_bit(later[stop], other) && puzzle_.team(stops[other]) == puzzle_.team(stops[stop])) {
        raise_to(outside, &crossings_[other * 2 * half_], 2 * half_);
      }
    }
    // Those are the crossings from the stop on. Starting on the other side takes one more.
    most_.assign(inside, inside + half_);
    const Tree tree = trees_[puzzle_.team(stops[stop])];
    for (std::int32_t at = tree.begin; at < tree.end; ++at) {
      inside[at] = std::min<std::uint8_t>(outside[at] + 1, kMostCrossings);
    }
    for (std::int32_t at = branch_of_[stops[stop]]; at != kNone; at = branches_[at].parent) {
      inside[at] = most_[at];
      outside[at] = std::min<std::uint8_t>(most_[at] + 1, kMostCrossings);
    }
  }
}

void CrossingBound::add_up(Tree& tree) {
  // A route that ends on the side where it starts crosses an even number of times.
  const auto even = [](int count) { return (count + 1) & ~1; };
  const auto odd = [](int count) { return count | 1; };

  for (std::int32_t at = tree.begin; at < tree.end; ++at) {
    sums_[at].end_below = branches_[at].finish;
    sums_[at].runner_up = kInfinity;
  }
  tree.round_trip = 0;
  for (std::int32_t at = tree.end - 1; at > tree.begin; --at) {
    const Branch& branch = branches_[at];
    const int outside = most_[at];
    tree.round_trip += branch.length * even(outside);
    const double via = sums_[at].end_below + (branch.length * (odd(outside) - even(outside)));
    sums_[at].end_via = via;
    Sums& parent = sums_[branch.parent];
    parent.runner_up = std::min(parent.runner_up, std::max(parent.end_below, via));
    parent.end_below = std::min(parent.end_below, via);
  }
  for (std::int32_t at = tree.begin; at < tree.end; ++at) {
    const Branch& branch = branches_[at];
    Sums& sums = sums_[at];
    sums.both_inside = 0;
    sums.end_outside = kInfinity;
    if (branch.parent != kNone) {
      const Sums& parent = sums_[branch.parent];
      const int usual = even(most_[at]);
      const int inside = most_[half_ + at];
      const double beside = sums.end_via == parent.end_below ? parent.runner_up : parent.end_below;
      sums.both_inside = parent.both_inside + (branch.length * (even(inside) - usual));
      sums.end_outside = std::min(parent.end_outside, parent.both_inside + beside) +
                         (branch.length * (odd(inside) - usual));
    }
    sums.from_here = std::min(sums.end_outside, sums.both_inside + sums.end_below);
  }
}

double CrossingBound::prepare(State state) {
  std::swap(most_, most_before_);
  std::ranges::fill(most_, 0);
  for_each_missing(state, puzzle_.required().size(), [&](std::int32_t stop) {
    raise_to(most_.data(), &crossings_[stop * most_.size()], most_.size());
  });
  total_ = 0;
  for (std::int32_t agent = 0; agent < puzzle_.agents(); ++agent) {
    Tree& tree = trees_[agent];
    // From one state to the next, the trees of the agents that did not move stay as they are.
    const auto is_as_before = [&](std::size_t half) {
      return std::equal(most_.data() + half + tree.begin, most_.data() + half + tree.end,
                        most_before_.data() + half + tree.begin);
    };
    if (!is_as_before(0) || !is_as_before(half_)) add_up(tree);
    tree.from_agent = sums_[branch_of_[puzzle_.position(state, agent)]].from_here;
    total_ += tree.round_trip + tree.from_agent;
  }
  return total_;
}

}  // namespace leewave::detail
