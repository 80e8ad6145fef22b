// Turns the edges of a network into a Route.
#pragma once

#include <span>
#include <vector>

#include "leewave/route.hpp"
#include "route/network/level_network.hpp"
#include "route/reduce/reduction.hpp"

namespace leewave::detail {

/// The steps, cost and pickups of legs that meet the goal. Play ends as soon as it is met, which
/// for a route that is not the best may be before the last leg.
Route write_route(const LevelNetwork& graph, std::span<const Leg> legs);

/// The same for steps that meet the goal.
Route write_route(const Rules& rules, std::vector<Step> steps);

}  // namespace leewave::detail
