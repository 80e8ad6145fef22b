// From moves between zones to steps between cells.
#pragma once

#include <optional>
#include <vector>

#include "check/game.hpp"
#include "check/scene.hpp"
#include "leewave/route.hpp"

namespace leewave::detail {

/// A move, and the keys to pick up after it as they come into range.
struct Turn {
  /// To no zone in a plan's first turn.
  ZoneMove move;
  ZoneSet keys;
};

using ZonePlan = std::vector<Turn>;

/// The state after playing `plan` from the start, or nothing if one of its moves is not on offer.
/// Lists every trip in `errands`, if that is given.
std::optional<GameState> follow_plan(const Game& game, const ZonePlan& plan,
                                     std::vector<Errand>* errands = nullptr);

/// The steps of a plan that can be followed, up to the one that meets the goal, if any does. Each
/// trip takes the fewest steps that touch no other key and pay for no other door.
std::vector<Step> walk_plan(const Game& game, const ZonePlan& plan);

}  // namespace leewave::detail
