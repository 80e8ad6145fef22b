// The rules of play, applied to one step at a time: for the cells where walls alone do not decide.
#pragma once

#include <vector>

#include "leewave/level.hpp"
#include "route/network.hpp"

namespace leewave::detail {

/// A step that is legal while its guards are open, and any door that it enters.
struct SingleStep {
  Cell from;
  Cell to;
  double cost = 0;
  Guards guards = kUnguarded;
};

/// Appends the step from the open cell `from` in `direction`, unless no keys make it legal. A
/// diagonal that either of two doors would let through is appended once for each.
void append_single_steps(const Level& level, Movement movement, Cell from, Direction direction,
                         std::vector<SingleStep>& out);

/// Every step that has a guard, each once.
std::vector<SingleStep> guarded_steps(const Level& level, Movement movement);

}  // namespace leewave::detail
