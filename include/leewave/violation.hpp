#pragma once

#include <cstdint>

#include "leewave/names.hpp"

namespace leewave {

/// The rule that a step breaks.
enum class Violation : std::uint8_t {
  none,
  no_such_agent,
  outside,
  /// The cell is no neighbour, and no portal or link leads there from where the agent stands.
  not_adjacent,
  wall,
  one_way,
  corner,
  lock,
  /// The goal was already met.
  after_goal,
  /// The step crosses a thin wall, or passes a corner that one touches.
  thin_wall,
  /// The terrain needs a key that is not held.
  needs,
  gate,
  /// The floor has been entered before.
  fragile,
  /// The step enters a block that it cannot push.
  block,
  /// Ice, a conveyor or a forced link dictates another step.
  dictated,
};
constexpr auto names_of(Violation /*any*/) {
  return name_list("none", "no_such_agent", "outside", "not_adjacent", "wall", "one_way", "corner",
                   "lock", "after_goal", "thin_wall", "needs", "gate", "fragile", "block",
                   "dictated");
}

}  // namespace leewave
