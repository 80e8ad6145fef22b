// The cheapest route through keys and locks.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "leewave/level.hpp"
#include "leewave/movement.hpp"
#include "leewave/parallel.hpp"
#include "leewave/route.hpp"

namespace leewave {

struct SolveOptions {
  /// In place of the level's own, each by itself.
  MovementOptions movement;
  /// In place of the level's own goal.
  std::optional<Goal> goal;
  Limits limits;
  ProgressCallback progress;
  /// Called with each route that is cheaper than those before it, on the thread that searches. A
  /// search that ends at once may not call it. What it throws is passed on.
  std::function<void(const Route&)> on_route;
};

/// The cheapest route that meets the level's goal, under every rule and with any number of keys.
/// If a limit ends the search, it is the best route so far, with a lower bound.
///
/// Throws as Level::require_playable does.
Route solve(const Level& level, const SolveOptions& options = {});

/// The route of each level, on every core. The limits hold for each level by itself, and the
/// callbacks in `options` may be called on several threads at once: to stop a batch, use
/// `batch.cancelled`, which also ends the searches under way. An Error names the level's index.
std::vector<Route> solve(std::span<const Level> levels, const SolveOptions& options = {},
                         const BatchOptions& batch = {});
/// The same, for levels that do not lie side by side in memory.
std::vector<Route> solve(std::span<const Level* const> levels, const SolveOptions& options = {},
                         const BatchOptions& batch = {});

}  // namespace leewave
