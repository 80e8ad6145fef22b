// `solve`, with the switches that the tests use.
#pragma once

#include <optional>

#include "leewave/solve.hpp"
#include "route/level_graph.hpp"
#include "route/techniques.hpp"

namespace leewave::detail {

Route solve_with(const Level& level, const SolveOptions& options, const Techniques& techniques,
                 std::optional<Survey> survey = {});

}  // namespace leewave::detail
