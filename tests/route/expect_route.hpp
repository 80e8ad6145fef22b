// What every test of `solve` asks of a route.
#pragma once

#include <optional>

#include "leewave/solve.hpp"

namespace leewave::support {

/// A whole cost up to 2^53 must be the very same, and any other the same but for rounding.
void expect_same_cost(double found, double wanted);

/// Replays the route with the independent referee: it must be legal, win with its last step and no
/// sooner, and have the cost and the pickups that it claims.
void expect_valid(const Level& level, const Route& route, const SolveOptions& options = {});

/// The route is valid and proved to cost `cost`; without one, the level is proved unsolvable.
void expect_best(const Level& level, const Route& route, std::optional<double> cost,
                 const SolveOptions& options = {});

}  // namespace leewave::support
