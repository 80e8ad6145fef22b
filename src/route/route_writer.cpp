#include "route/route_writer.hpp"

#include <utility>

namespace leewave::detail {
namespace {

class RouteWriter {
 public:
  explicit RouteWriter(const Rules& rules)
      : rules_{rules},
        level_{rules.level()},
        taken_(level_.keys().size()),
        is_on_exit_(level_.starts().size()) {
    route_.keys.reserve(taken_.size());
    route_.pickups.reserve(taken_.size());
  }

  Route write(std::vector<Step> steps) {
    route_.steps = std::move(steps);
    wins_from(0);
    route_.cost = cost();
    return std::move(route_);
  }

  Route write(const LevelNetwork& graph, std::span<const Leg> legs) {
    const std::vector<Edge>& edges = graph.network.edges;
    if (!level_.has_costs()) {
      double length = 0;
      for (const Leg& leg : legs) length += edges[leg.edge].cost;
      route_.steps.reserve(static_cast<std::size_t>(length));
    }
    for (const Leg& leg : legs) {
      const std::size_t first = route_.steps.size();
      graph.append_steps(edges[leg.edge], leg.agent, route_.steps);
      if (wins_from(graph.stops_at_items ? route_.steps.size() - 1 : first)) break;
    }
    route_.cost = cost();
    return std::move(route_);
  }

 private:
  /// Notes the pickups from a step on, and drops any steps after one that meets the goal.
  bool wins_from(std::size_t first) {
    for (std::size_t step = first; step < route_.steps.size(); ++step) {
      const auto& [agent, cell] = route_.steps[step];
      const Kind kind = level_.kind(cell);
      if (kind != Kind::key && kind != Kind::exit && agents_on_exits_ == 0) continue;
      agents_on_exits_ += static_cast<int>(kind == Kind::exit) - is_on_exit_[agent];
      is_on_exit_[agent] = static_cast<std::uint8_t>(kind == Kind::exit);
      if (kind == Kind::key) pick_up(step);
      if (is_met(rules_.goal(), route_.keys.size() == taken_.size(), agents_on_exits_ > 0)) {
        route_.steps.resize(step + 1);
        return true;
      }
    }
    return false;
  }

  void pick_up(std::size_t step) {
    const auto& [agent, cell] = route_.steps[step];
    const std::int32_t key = level_.item_at(cell);
    if (taken_[key] != 0) return;
    taken_[key] = 1;
    route_.keys.push_back(level_.key_names()[level_.keys()[key].name].text);
    route_.pickups.push_back({step, agent, cell});
  }

  /// Added up step by step, so that a replay arrives at the very same number.
  double cost() const {
    if (!level_.has_costs() && rules_.movement().moves == Moves::four) {
      return static_cast<double>(route_.steps.size());
    }
    std::vector<Cell> positions(level_.starts().begin(), level_.starts().end());
    double cost = 0;
    for (const auto& [agent, cell] : route_.steps) {
      cost += rules_.cost(std::exchange(positions[agent], cell), cell);
    }
    return cost;
  }

  const Rules& rules_;
  const Level& level_;
  std::vector<std::uint8_t> taken_;
  std::vector<std::uint8_t> is_on_exit_;  // of each agent
  std::int32_t agents_on_exits_ = 0;
  Route route_;
};

}  // namespace

Route write_route(const LevelNetwork& graph, std::span<const Leg> legs) {
  return RouteWriter{*graph.rules}.write(graph, legs);
}

Route write_route(const Rules& rules, std::vector<Step> steps) {
  return RouteWriter{rules}.write(std::move(steps));
}

}  // namespace leewave::detail
