// From a network to the edges of its cheapest route: what `solve` and `tour` share.
#pragma once

#include <functional>
#include <vector>

#include "leewave/route.hpp"
#include "level/budget.hpp"
#include "route/network/network.hpp"
#include "route/reduce/reduction.hpp"
#include "route/techniques.hpp"

namespace leewave::detail {

/// Its status and bound are those of a Route.
struct Itinerary {
  RouteStatus status = RouteStatus::unknown;
  double lower_bound = 0;
  std::vector<Leg> legs;

  bool has_route() const {
    return status == RouteStatus::optimal || status == RouteStatus::feasible;
  }
};

/// `may_be_winnable` is asked at most once, if no route turns up at first; false ends the search.
/// `on_better` is given each itinerary that beats those before it.
Itinerary plan_route(const Network& network, const Techniques& techniques, Budget& budget,
                     const std::function<bool()>& may_be_winnable = {},
                     const std::function<void(const Itinerary&)>& on_better = {});

/// Gives a Route or a Tour, whose cost is set if it has steps, its status and its bound. Its steps
/// need not be the itinerary's.
template <class Answer>
void conclude(Answer& answer, const Itinerary& itinerary, const Budget& budget) {
  const bool has_steps = answer.cost < kInfinity;
  if (itinerary.status == RouteStatus::optimal || itinerary.lower_bound >= answer.cost) {
    answer.status = has_steps ? RouteStatus::optimal : RouteStatus::unsolvable;
    answer.lower_bound = answer.cost;
  } else {
    answer.status = has_steps ? RouteStatus::feasible : RouteStatus::unknown;
    answer.lower_bound = itinerary.lower_bound;
    answer.stopped_by = budget.stop();
  }
}

}  // namespace leewave::detail
