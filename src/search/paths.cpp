// The engine's queries between cells.
#include <algorithm>
#include <cmath>
#include <limits>

#include "search/closest.hpp"
#include "search/engine.hpp"
#include "search/fewest_turns.hpp"
#include "search/path_forms.hpp"
#include "search/walk_back.hpp"

namespace leewave::detail {
namespace {

/// Each time that a search has made this many times more visits, it asks whether the goals are
/// boxed in, and spends that fraction of its visits on the question.
constexpr std::size_t kProbeRatio = 16;

}  // namespace

void Engine::take_goals(Cell start, std::span<const Cell> goals) {
  terrain_->shape.require(start, "start");
  if (goals.empty()) throw Error{"there is no goal; give at least one"};
  open_goals_.clear();
  for (const Cell goal : goals) {
    terrain_->shape.require(goal, "goal");
    if (terrain_->open.test(goal)) open_goals_.push_back(goal);
  }
}

void Engine::path(Cell start, std::span<const Cell> goals, Path& out, const PathOptions& options) {
  take_goals(start, goals);
  require_form(*terrain_, options.form);
  out.cost = kNoPath;
  if (!terrain_->open.test(start)) {
    out.status = PathStatus::blocked_start;
  } else if (open_goals_.empty()) {
    out.status = PathStatus::blocked_goal;
  } else {
    out.cost = find(start, open_goals_, options.fewest_turns, &out.cells);
    out.status = out.cost == kNoPath ? PathStatus::unreachable : PathStatus::found;
  }
  if (options.closest && out.cost == kNoPath && out.status != PathStatus::blocked_start) {
    out.cost = find(start, closest_cells(start, goals), options.fewest_turns, &out.cells);
    out.status = PathStatus::closest;
  }
  if (out.cost == kNoPath) out.cells.clear();
  reduce_to_form(*terrain_, options.form, out.cells);
}

double Engine::distance(Cell start, std::span<const Cell> goals) {
  take_goals(start, goals);
  if (!terrain_->open.test(start) || open_goals_.empty()) return kNoPath;
  return find(start, open_goals_, false, nullptr);
}

double Engine::distance(Cell start, Cell goal) {
  terrain_->shape.require(start, "start");
  terrain_->shape.require(goal, "goal");
  last_visits_ = 0;
  if (!terrain_->open.test(start) || !terrain_->open.test(goal)) return kNoPath;
  return find(start, {&goal, 1}, false, nullptr);
}

bool Engine::connected(Cell start, Cell goal) {
  terrain_->shape.require(start, "start");
  terrain_->shape.require(goal, "goal");
  if (const Regions* regions = known_regions(); regions != nullptr && terrain_->arrows.empty()) {
    return regions->label(start) != 0 && regions->label(start) == regions->label(goal);
  }
  const bool found = distance(start, goal) != kNoPath;
  if (found) wasted_visits_ += last_visits_ + 1;
  return found;
}

double Engine::find(Cell start, std::span<const Cell> goals, bool fewest_turns,
                    std::vector<Cell>* cells) {
  if (std::ranges::find(goals, start) != goals.end()) {
    if (cells != nullptr) cells->assign(1, start);
    return 0;
  }
  if (goals.size() == 1 && !fewest_turns) {
    if (const auto cost = direct_.find(*terrain_, start, goals[0], cells)) return *cost;
    if (const auto cost = near_.find(*terrain_, start, goals[0], cells)) return *cost;
  }
  if (std::ranges::all_of(goals, [&](Cell goal) { return known_apart(start, goal); })) {
    return kNoPath;
  }
  double cost = 0;
  if (!fewest_turns && CorridorQueue::suits(*terrain_)) {
    cost = search_corridors(start, goals, cells);
  } else if (!fewest_turns && goals.size() == 1 && JumpSearch::suits(*terrain_)) {
    cost = search_jumps(start, goals[0], cells);
  } else {
    cost = search_tiles(start, goals, fewest_turns, cells);
  }
  if (cost == kNoPath) wasted_visits_ += last_visits_;
  return cost;
}

/// Returns false if the search has made `most` visits without an answer.
template <class Search>
bool Engine::run_unless_boxed_in(Search& search, Cell start, std::span<const Cell> goals,
                                 std::size_t most) {
  for (std::size_t budget = kProbeRatio; budget * kProbeRatio < most; budget *= kProbeRatio) {
    if (search.run(budget * kProbeRatio) || goals_are_boxed_in(start, goals, budget)) return true;
  }
  return search.run(most);
}

/// Among scattered specks of wall, jumps scan the same open space again and again. So they get as
/// long as tiles might take for the whole grid, and then tiles take over.
double Engine::search_jumps(Cell start, Cell goal, std::vector<Cell>* cells) {
  jumps_.begin(*terrain_, start, goal);
  const std::size_t most = (2 * terrain_->open.tiles().size()) + 64;
  if (!run_unless_boxed_in(jumps_, start, {&goal, 1}, most)) {
    return search_tiles(start, {&goal, 1}, false, cells);
  }
  last_visits_ = jumps_.visits();
  return jumps_.finish(cells);
}

double Engine::search_tiles(Cell start, std::span<const Cell> goals, bool fewest_turns,
                            std::vector<Cell>* cells) {
  const auto run = [&](auto& search) {
    search.aim(goals);
    search.offer(start, 0);
    run_unless_boxed_in(search, start, goals, std::numeric_limits<std::size_t>::max());
  };
  return search({.keeps_labels = cells != nullptr}, {}, run, [&](auto& search) {
    last_visits_ = search.visits();
    if (search.found_goal() && fewest_turns) {
      search.settle_ties();
      trace_fewest_turns(search, start, goals, *cells);
    } else if (search.found_goal() && cells != nullptr) {
      WalkBack{search}.trace(start, search.nearest_goal(), *cells);
    }
    return search.nearest_distance();
  });
}

/// The queue's setup takes time in step with the grid, so tiles get that much time first.
double Engine::search_corridors(Cell start, std::span<const Cell> goals, std::vector<Cell>* cells) {
  integers_.begin(*terrain_, Method::wave, {.keeps_labels = cells != nullptr});
  integers_.aim(goals);
  integers_.offer(start, 0);
  const std::size_t budget = CorridorQueue::setup_visits(*terrain_);
  const bool answered = integers_.run(budget);
  last_visits_ = integers_.visits();
  if (answered) {
    if (integers_.found_goal() && cells != nullptr) {
      WalkBack{integers_}.trace(start, integers_.nearest_goal(), *cells);
    }
    return integers_.nearest_distance();
  }
  if (goals_are_boxed_in(start, goals, budget / 4)) return kNoPath;
  last_visits_ = terrain_->open.tiles().size();
  const std::int32_t steps = corridors_.find(*terrain_, start, goals, cells);
  return steps < 0 ? kNoPath : steps;
}

/// True if a search back from the goals dies out within `budget` visits and misses the start.
bool Engine::goals_are_boxed_in(Cell start, std::span<const Cell> goals, std::size_t budget) {
  const Method method = choose_method(*terrain_, {});
  const auto probe = [&](auto& search) {
    search.begin(*terrain_, method, {.reverse = true, .keeps_labels = false});
    search.aim({&start, 1});
    for (const Cell goal : goals) search.offer(goal, 0);
    return search.run(budget) && !search.found_goal() && !search.saturated();
  };
  return method == Method::real_sweep ? probe(real_probe_) : probe(integer_probe_);
}

std::vector<Cell> Engine::closest_cells(Cell start, std::span<const Cell> goals) {
  const auto run = [&](auto& search) {
    search.offer(start, 0);
    search.run();
  };
  return search({}, {}, run, [&](auto& search) { return closest_reached(search, goals); });
}

const Regions* Engine::known_regions() {
  if (regions_revision_ != terrain_->revision) {
    regions_revision_ = terrain_->revision;
    forget_regions();
  }
  if (!regions_ && wasted_visits_ >= 2 * terrain_->open.tiles().size())
    regions_.emplace(*terrain_, false);
  return regions_ ? &*regions_ : nullptr;
}

bool Engine::known_apart(Cell a, Cell b) {
  const Regions* regions = known_regions();
  return regions != nullptr && regions->label(a) != regions->label(b);
}

}  // namespace leewave::detail
