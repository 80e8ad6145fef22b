#include "leewave/solve.hpp"

#include <algorithm>
#include <utility>

#include "level/level_batch.hpp"
#include "level/zones/plan.hpp"
#include "route/key_set_search.hpp"
#include "route/plain_level.hpp"
#include "route/planner.hpp"
#include "route/route_writer.hpp"
#include "route/states/state_search.hpp"

namespace leewave::detail {
namespace {

/// True if the search takes so long to get going that a first route should come before it. Each key
/// or door costs a distance field, and then a look at every node for each agent. A lone agent in a
/// maze needs neither.
bool is_slow_to_start(const Rules& rules) {
  const Level& level = rules.level();
  const bool keys_matter = needs_keys(rules.goal()) || !level.doors().empty();
  const auto items =
      static_cast<double>(keys_matter ? level.keys().size() + level.doors().size() : 0);
  const auto agents = static_cast<double>(level.starts().size());
  return items * (static_cast<double>(level.shape().size()) + (agents * (items + agents))) >= 1e8 &&
         (agents > 1 || !is_maze(rules));
}

/// Each key, or else an exit, takes a step into its cell.
double least_entries(const Rules& rules) {
  const Level& level = rules.level();
  const auto cost = [&](Cell cell) { return level.cost(cell); };
  if (!needs_keys(rules.goal())) return cost(std::ranges::min(level.exits(), {}, cost));
  double sum = 0;
  for (const Key& key : level.keys()) sum += cost(key.cell);
  return sum;
}

/// The zones that `check` works on know no distances, so they settle quickly whether a level can be
/// won at all. They are asked whenever the search for the best route leaves that open.
class LevelSolver {
 public:
  LevelSolver(const Level& level, const SolveOptions& options, const Techniques& techniques)
      : own_rules_{level, options.movement, options.goal},
        plain_{own_rules_.has(kOnlyKeysAndDoors) ? std::nullopt : as_keys_and_doors(own_rules_)},
        plain_rules_{plain_
                         ? std::optional<Rules>{{*plain_, own_rules_.movement(), own_rules_.goal()}}
                         : std::nullopt},
        rules_{plain_rules_ ? *plain_rules_ : own_rules_},
        techniques_{techniques},
        budget_{options.limits, &options.progress},
        on_route_{options.on_route} {}

  Route run() {
    Itinerary itinerary{RouteStatus::unsolvable, kInfinity};
    if (!rules_.has(kOnlyKeysAndDoors) || !is_slow_to_start(rules_) || may_be_winnable())
      itinerary = search();
    if (itinerary.status == RouteStatus::unknown && budget_.stop() == Stop::memory) {
      budget_.release_all();
      if (!may_be_winnable()) itinerary = {RouteStatus::unsolvable, kInfinity};
      budget_.give_up_for_memory();
    }
    itinerary.lower_bound = std::max(itinerary.lower_bound, least_entries(rules_));
    route_ = in_own_words(std::move(route_));
    conclude(route_, itinerary, budget_);
    return std::move(route_);
  }

 private:
  Itinerary search() try {
    std::optional<std::vector<Step>> steps;
    if (!techniques_.network.serves(rules_.properties())) {
      steps = search_states(rules_, budget_, [this] {
                return may_be_winnable();
              }).value_or(std::vector<Step>{});
    } else if (!techniques_.survey) {
      steps = search_key_sets(rules_, techniques_, budget_);
    }
    if (!steps) return search_network();
    if (steps->empty()) return {RouteStatus::unsolvable, kInfinity};
    route_ = write_route(rules_, std::move(*steps));
    return {RouteStatus::optimal};
  } catch (const BudgetSpent&) {
    return {RouteStatus::unknown, budget_.progress().lower_bound};
  }

  Itinerary search_network() {
    const LevelNetwork graph = make_level_network(rules_, budget_, techniques_.survey);
    std::function<void(const Itinerary&)> on_better;
    if (on_route_) {
      on_better = [&](const Itinerary& so_far) {
        announce(write_route(graph, so_far.legs), so_far.lower_bound);
      };
    }
    Itinerary itinerary = plan_route(
        graph.network, techniques_, budget_, [this] { return may_be_winnable(); }, on_better);
    if (itinerary.has_route()) {
      Route planned = write_route(graph, itinerary.legs);
      if (itinerary.status == RouteStatus::optimal || planned.cost <= route_.cost) {
        route_ = std::move(planned);
      }
    }
    return itinerary;
  }

  /// False only if the level is proved unsolvable. Keeps the route that shows otherwise.
  bool may_be_winnable() try {
    if (route_.cost < kInfinity || budget_.stop() != Stop::none) return true;
    std::optional<std::vector<Step>> steps = find_win({rules_, budget_}, budget_);
    if (!steps) return false;
    route_ = write_route(rules_, std::move(*steps));
    budget_.progress().cost = route_.cost;
    if (on_route_) announce(route_, budget_.progress().lower_bound);
    return true;
  } catch (const BudgetSpent&) {
    return true;
  }

  /// A switch is not among the keys that a route picks up.
  Route in_own_words(Route route) const {
    return plain_ && !route.steps.empty() ? write_route(own_rules_, std::move(route.steps))
                                          : std::move(route);
  }

  void announce(Route route, double lower_bound) {
    if (route.cost >= announced_cost_) return;
    announced_cost_ = route.cost;
    route = in_own_words(std::move(route));
    conclude(route, {RouteStatus::feasible, lower_bound}, budget_);
    on_route_(route);
  }

  Rules own_rules_;
  std::optional<Level> plain_;
  std::optional<Rules> plain_rules_;
  const Rules& rules_;  // those of the level that is searched
  const Techniques& techniques_;
  Budget budget_;
  const std::function<void(const Route&)>& on_route_;
  double announced_cost_ = kInfinity;
  Route route_;
};

}  // namespace

Route solve_with(const Level& level, const SolveOptions& options, const Techniques& techniques) {
  return LevelSolver{level, options, techniques}.run();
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
