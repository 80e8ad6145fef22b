#include "leewave/solve.hpp"

#include <algorithm>
#include <utility>

#include "check/find_win.hpp"
#include "level/level_batch.hpp"
#include "level/rules.hpp"
#include "route/key_set_search.hpp"
#include "route/planner.hpp"
#include "route/route_writer.hpp"
#include "route/solve_with.hpp"

namespace leewave::detail {
namespace {

/// True if the search takes so long to get going that a first route should come before it. Each key
/// or door costs a distance field, and then a look at every node for each agent. A lone agent in a
/// maze needs neither.
bool is_slow_to_start(const Level& level, Movement movement, Goal goal) {
  const bool keys_matter = needs_keys(goal) || !level.doors().empty();
  const auto items =
      static_cast<double>(keys_matter ? level.keys().size() + level.doors().size() : 0);
  const auto agents = static_cast<double>(level.starts().size());
  return items * (static_cast<double>(level.shape().size()) + (agents * (items + agents))) >= 1e8 &&
         (agents > 1 || !is_maze(level, movement));
}

/// The zones that `check` works on know no distances, so they settle quickly whether a level can be
/// won at all. They are asked whenever the search for the best route leaves that open.
class LevelSolver {
 public:
  LevelSolver(const Level& level, const SolveOptions& options)
      : level_{level},
        movement_{level.movement(options.movement)},
        goal_{options.goal.value_or(level.goal())},
        budget_{options.limits, &options.progress},
        on_route_{options.on_route} {}

  Route run(const Techniques& techniques, std::optional<Survey> survey) {
    Itinerary itinerary{RouteStatus::unsolvable, kInfinity};
    if (!is_slow_to_start(level_, movement_, goal_) || may_be_winnable()) {
      itinerary = search(techniques, survey);
    }
    if (itinerary.status == RouteStatus::unknown && budget_.stop() == Stop::memory) {
      budget_.release_all();
      if (!may_be_winnable()) itinerary = {RouteStatus::unsolvable, kInfinity};
      budget_.give_up_for_memory();
    }
    // The step onto a key or an exit costs at least 1.
    const auto steps = static_cast<double>(needs_keys(goal_) ? level_.keys().size() : 1);
    itinerary.lower_bound = std::max(itinerary.lower_bound, steps);
    conclude(route_, itinerary, budget_);
    return std::move(route_);
  }

 private:
  Itinerary search(const Techniques& techniques, std::optional<Survey> survey) {
    auto steps =
        survey ? std::nullopt : search_key_sets(level_, movement_, goal_, techniques, budget_);
    if (steps) {
      if (steps->empty()) return {RouteStatus::unsolvable, kInfinity};
      route_ = write_route(level_, movement_, goal_, std::move(*steps));
      return {RouteStatus::optimal};
    }
    const auto graph = make_level_graph(level_, movement_, goal_, budget_, survey);
    if (!graph) return {};
    std::function<void(const Itinerary&)> on_better;
    if (on_route_) {
      on_better = [&](const Itinerary& so_far) {
        announce(write_route(*graph, so_far.legs), so_far.lower_bound);
      };
    }
    Itinerary itinerary = plan_route(
        graph->network, techniques, budget_, [this] { return may_be_winnable(); }, on_better);
    if (itinerary.has_route()) {
      Route planned = write_route(*graph, itinerary.legs);
      if (itinerary.status == RouteStatus::optimal || planned.cost <= route_.cost) {
        route_ = std::move(planned);
      }
    }
    return itinerary;
  }

  /// False only if the level is proved unsolvable. Keeps the route that shows otherwise.
  bool may_be_winnable() {
    if (route_.cost < kInfinity || budget_.stop() != Stop::none) return true;
    std::optional<std::vector<Step>> steps = find_win(level_, movement_, goal_, budget_);
    if (!steps) return budget_.stop() != Stop::none;
    route_ = write_route(level_, movement_, goal_, std::move(*steps));
    budget_.progress().cost = route_.cost;
    if (on_route_) announce(route_, budget_.progress().lower_bound);
    return true;
  }

  void announce(Route route, double lower_bound) {
    if (route.cost >= announced_cost_) return;
    announced_cost_ = route.cost;
    conclude(route, {RouteStatus::feasible, lower_bound}, budget_);
    on_route_(route);
  }

  const Level& level_;
  Movement movement_;
  Goal goal_;
  Budget budget_;
  const std::function<void(const Route&)>& on_route_;
  double announced_cost_ = kInfinity;
  Route route_;
};

}  // namespace

Route solve_with(const Level& level, const SolveOptions& options, const Techniques& techniques,
                 std::optional<Survey> survey) {
  level.require_playable(options.goal);
  return LevelSolver{level, options}.run(techniques, survey);
}

}  // namespace leewave::detail

namespace leewave {

Route solve(const Level& level, const SolveOptions& options) {
  return detail::solve_with(level, options, {});
}

std::vector<Route> solve(std::span<const Level* const> levels, const SolveOptions& options,
                         const BatchOptions& batch) {
  return detail::answer_each<Route>(solve, levels, options, batch);
}

std::vector<Route> solve(std::span<const Level> levels, const SolveOptions& options,
                         const BatchOptions& batch) {
  return solve(detail::addresses_of(levels), options, batch);
}

}  // namespace leewave
