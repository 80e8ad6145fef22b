// The engine's distances between one cell and many.
#include <algorithm>
#include <utility>

#include "search/engine.hpp"

namespace leewave::detail {

/// A whole field takes time in step with the grid, but far less for each cell than a search that
/// can stop at its goals.
bool Engine::whole_field_pays(Cell origin, std::span<const Cell> others, bool reverse) {
  constexpr std::size_t kFewestGoals = 6;
  if (!fits_wave(*terrain_, {})) return false;
  if (choose({Question::whole_field, {&origin, 1}}) == Method::corridors) {
    return others.size() > CorridorQueue::setup_visits(*terrain_) / 16;
  }
  if (others.size() < kFewestGoals) return false;
  Box bounds{origin, origin};
  for (const Cell other : others) bounds.include(other);
  const Cell extent = bounds.last - bounds.first;
  if (4 * Shape{extent.row + 1, extent.col + 1}.size() < terrain_->shape.size()) return false;
  // The origin's region may be small all the same.
  integers_.begin(*terrain_, Method::wave, {.reverse = reverse, .keeps_labels = false});
  integers_.offer(origin, 0);
  return !integers_.run(terrain_->open.tiles().size() / 32);
}

void Engine::distances(Cell origin, std::span<const Cell> others, bool reverse,
                       std::span<double> out) {
  std::ranges::fill(out, kNoPath);
  if (!terrain_->open.test(origin)) return;
  if (whole_field_pays(origin, others, reverse)) {
    own_field_.resize(terrain_->shape.size());
    fill_integers(choose({Question::whole_field, {&origin, 1}}), {&origin, 1},
                  {.to_sources = reverse}, own_field_);
    std::ranges::transform(others, out.begin(), [&](Cell other) {
      const std::int32_t steps = own_field_[terrain_->shape.index(other)];
      return steps == kUnreachable ? kNoPath : steps;
    });
    return;
  }
  const auto run = [&](auto& search) { reach_in_turn(search, origin, others, out); };
  search({.reverse = reverse, .is_for_pairs = true}, {}, run, [](auto&) {});
}

/// Stops early if the search's labels turn out to be too narrow.
template <class Label>
void Engine::reach_in_turn(TileSearch<Label>& search, Cell origin, std::span<const Cell> others,
                           std::span<double> out) {
  // With more goals than this, a search that spreads evenly beats one that turns to each.
  constexpr std::size_t kMostGuided = 8;
  const bool guided = others.size() <= kMostGuided;
  search.offer(origin, 0);
  for (std::size_t i = 0; i < others.size(); ++i) {
    const Cell other = others[i];
    const auto [start, goal] =
        search.metric().reverse ? std::pair{other, origin} : std::pair{origin, other};
    if (!terrain_->open.test(other) || known_apart({&start, 1}, {&goal, 1})) continue;
    const bool may_be_direct =
        guided && choose({Question::path, {&start, 1}, {&goal, 1}}) == Method::direct;
    if (const auto cost =
            may_be_direct ? direct_.find(*terrain_, start, goal, nullptr) : std::nullopt) {
      out[i] = *cost;
      continue;
    }
    search.aim({&other, 1}, guided);
    const std::size_t before = search.visits();
    search.run();
    out[i] = search.nearest_distance(origin);
    if (search.found_goal()) continue;
    wasted_visits_ += search.visits() - before;
    if (search.visits() > before && search.saturated()) return;
  }
  search.aim({}, false);
}

}  // namespace leewave::detail
