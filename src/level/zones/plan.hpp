// From moves between zones to steps between cells.
#pragma once

#include <optional>
#include <vector>

#include "leewave/route.hpp"
#include "level/zones/free_areas.hpp"
#include "level/zones/game.hpp"

namespace leewave::detail {

/// A move, and the keys to pick up after it as they come into range.
struct Turn {
  /// To no zone in a plan's first turn.
  ZoneMove move;
  ZoneSet keys;
};

using ZonePlan = std::vector<Turn>;

/// The state after playing `plan` from the start, or nothing if one of its moves is not on offer.
/// Lists every trip in `trips`, if that is given.
std::optional<GameState> follow_plan(const Game& game, const ZonePlan& plan,
                                     std::vector<Trip>* trips = nullptr);

/// The steps of a plan that can be followed, up to the one that meets the goal, if any does. Each
/// trip takes the fewest steps that touch no other key and pay for no other door.
std::vector<Step> walk_plan(const Game& game, const ZonePlan& plan);

/// Steps that meet the goal, though not the cheapest; nothing if there are none. For a solver that
/// wants a first route. Throws BudgetSpent.
std::optional<std::vector<Step>> find_win(const LevelGraph& cells, Budget& budget);

}  // namespace leewave::detail
