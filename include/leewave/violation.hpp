#pragma once

#include <cstdint>

#include "leewave/names.hpp"

namespace leewave {

/// The rule that a step breaks.
enum class Violation : std::uint8_t {
  none,
  no_such_agent,
  outside,
  /// The cell is neither a neighbour nor another end of the portal that the agent stands on.
  not_adjacent,
  wall,
  one_way,
  corner,
  lock,
  /// The goal was already met.
  after_goal,
  /// The step crosses a thin wall, or passes a corner that one touches.
  thin_wall,
};
constexpr auto names_of(Violation /*any*/) {
  return name_list("none", "no_such_agent", "outside", "not_adjacent", "wall", "one_way", "corner",
                   "lock", "after_goal", "thin_wall");
}

}  // namespace leewave
