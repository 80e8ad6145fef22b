#include "check/softlock/layered_graph.hpp"

#include <algorithm>

namespace leewave::detail {

LayeredGraph::LayeredGraph(const Game& game) : game_{game}, lease_{game.budget()} {
  const ZoneGraph& graph = game.graph();
  const GameState start = game.start();
  find_courses(start);
  BestCase best_case{game};
  best_case.look(start);
  const std::size_t nodes = static_cast<std::size_t>(graph.size()) << bits_;
  std::vector<std::pair<std::int32_t, Edge>> edges;
  IndexSet found{nodes};
  std::vector<std::int32_t> order{node_of(start)};
  found.insert(order.front());
  for (std::size_t next = 0; next < order.size(); ++next) {
    const std::int32_t node = order[next];
    const auto may_hold = [&](const Fact& fact, bool as_it_is) {
      const bool is_layered =
          fact.sort == Fact::Sort::value && course(fact.index) == Course::layered;
      return is_layered ? truth(node, fact) : best_case.truth(start, fact, as_it_is);
    };
    if (game.ends_play(zone_of(node))) continue;
    for (const ZoneLink& link : graph.links_from(zone_of(node))) {
      game.budget().spend(8);
      if (!best_case.allows(start, link)) continue;
      if (link.terms != kNone && graph.terms().judge(link.terms, may_hold) == Truth::no) continue;
      lease_.grow(5 * sizeof(Edge));
      edges.push_back({node, {node, node_after(node, link), &link}});
      if (found.insert(edges.back().second.to)) order.push_back(edges.back().second.to);
    }
  }
  lease_.grow(2 * nodes * sizeof(std::size_t));
  from_ = {nodes, edges};
  for (auto& [node, edge] : edges) node = edge.to;
  into_ = {nodes, edges};
}

void LayeredGraph::find_courses(const GameState& start) {
  constexpr std::int64_t kMostNodes = 1 << 16;
  const auto variables = game_.graph().terms().variables();
  bit_of_.resize(variables.size());
  for (std::size_t index = 0; index < variables.size(); ++index) {
    const Variable& variable = variables[index];
    Course course = Course::unknown;
    if (!variable.rises && (!variable.falls || start.values[index] == 0)) {
      course = Course::constant;
    } else if (variable.yard != kNone) {
      course = Course::of_blocks;
    } else if (variable.is_a_bit && !variable.falls) {
      course = Course::rises_once;
    } else if (variable.is_a_bit &&
               (std::int64_t{game_.graph().size()} << (bits_ + 1)) <= kMostNodes) {
      course = Course::layered;
      bit_of_[index] = bits_++;
    }
    courses_.push_back(course);
  }
}

std::int32_t LayeredGraph::node_of(const GameState& state) const {
  std::int32_t node = state.at.front() << bits_;
  for (std::int32_t variable = 0; variable < std::ssize(courses_); ++variable) {
    if (course(variable) == Course::layered) node |= state.values[variable] << bit_of_[variable];
  }
  return node;
}

std::int32_t LayeredGraph::node_after(std::int32_t node, const ZoneLink& link) const {
  std::int32_t next = (link.zone << bits_) | (node & ((1 << bits_) - 1));
  for (const Update& update : game_.graph().terms().updates(link.terms)) {
    if (course(update.variable) == Course::layered && truth(node, update.when) == Truth::yes) {
      next ^= 1 << bit_of_[update.variable];
    }
  }
  return next;
}

bool LayeredGraph::may_close(const Edge& edge) const {
  const LinkTerms& terms = game_.graph().terms();
  if (edge.link->terms == kNone) return false;
  const bool ends_ride = terms[edge.link->terms].ends_ride;
  const auto lasts = [&](const Fact& fact) {
    if (fact.sort != Fact::Sort::value) return fact.sort == Fact::Sort::never || !ends_ride;
    const Course own = course(fact.index);
    return own == Course::constant || own == Course::layered ||
           (own == Course::rises_once && fact.least > 0 && !ends_ride);
  };
  return !std::ranges::all_of(terms.demands(edge.link->terms), [&](const Demand& demand) {
    return lasts(demand.fact) && lasts(demand.or_else);
  });
}

}  // namespace leewave::detail
