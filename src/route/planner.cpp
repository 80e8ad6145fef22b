#include "route/planner.hpp"

#include "route/reduce/puzzle.hpp"
#include "route/rounding.hpp"
#include "route/search/search.hpp"

namespace leewave::detail {
namespace {

/// What the search has come to so far.
Itinerary itinerary_of(const Search& search, const Reduction& reduction, MoveFinder& finder) {
  // The fixed cost counts ways back that a route may save, so it can be past exact sums by itself.
  const double fixed = reduction.fixed_cost();
  const double lower_bound =
      search.lower_bound() + (fixed - rounding_error(fixed, reduction.network().edges.size(), 1));
  if (search.best().cost == kInfinity) {
    return {search.is_settled() ? RouteStatus::unsolvable : RouteStatus::unknown, lower_bound};
  }
  std::vector<std::int32_t> finishers;
  const std::vector<Leg> legs = finder.carry_out(search.best(), finishers);
  return {search.is_settled() ? RouteStatus::optimal : RouteStatus::feasible, lower_bound,
          reduction.unfold(legs, finishers)};
}

}  // namespace

Itinerary plan_route(const Network& network, const Techniques& techniques, Budget& budget,
                     const std::function<bool()>& may_be_winnable,
                     const std::function<void(const Itinerary&)>& on_better) {
  const Reduction reduction{network, techniques, budget};
  if (budget.stop() != Stop::none) return {};
  if (!reduction.may_be_solvable()) return {RouteStatus::unsolvable, kInfinity};

  const Puzzle puzzle{reduction, techniques};
  Search search{puzzle, techniques, budget, reduction.fixed_cost(), [&](const Search& so_far) {
                  if (!on_better) return;
                  // The search's own finder is in use, and work on its budget would change the
                  // search's course.
                  const Limits none{.seconds = kInfinity};
                  Budget apart{none};
                  MoveFinder finder{puzzle, techniques, apart};
                  on_better(itinerary_of(so_far, reduction, finder));
                }};
  if (!search.run_briefly()) {
    if (search.best().cost == kInfinity && may_be_winnable && !may_be_winnable()) {
      return {RouteStatus::unsolvable, kInfinity};
    }
    search.run();
  }
  return itinerary_of(search, reduction, search.finder());
}

}  // namespace leewave::detail
