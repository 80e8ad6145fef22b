#include "leewave/solve.hpp"

#include <algorithm>

#include "route/planner.hpp"
#include "route/route_writer.hpp"
#include "route/solver.hpp"

namespace leewave {

Route detail::solve_with(const Level& level, const SolveOptions& options,
                         const Techniques& techniques, std::optional<Survey> survey) {
  options.movement.validate();
  level.require_playable(options.goal);
  const Goal goal = options.goal.value_or(level.goal());
  Budget budget{options.limits, &options.progress};

  const auto graph = make_level_graph(level, options.movement, goal, budget, survey);
  const Itinerary itinerary = graph ? plan_route(graph->network, techniques, budget) : Itinerary{};

  Route route{.status = itinerary.status};
  if (route) route = write_route(*graph, itinerary.legs);
  settle(route, itinerary, budget);
  return route;
}

Route solve(const Level& level, const SolveOptions& options) {
  return detail::solve_with(level, options, {});
}

}  // namespace leewave
