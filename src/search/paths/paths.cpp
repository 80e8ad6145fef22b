// The engine's queries between cells.
#include <algorithm>
#include <cmath>
#include <limits>

#include "search/engine.hpp"
#include "search/methods/walk_back.hpp"
#include "search/paths/fewest_turns.hpp"
#include "search/paths/margin_exits.hpp"
#include "search/paths/path_forms.hpp"

namespace leewave::detail {
namespace {

/// Each time that a search has made this many times more visits, it asks whether the goals are
/// boxed in, and spends that fraction of its visits on the question.
constexpr std::size_t kProbeRatio = 16;

/// Between cells less than a tile apart, it first asks after this many.
constexpr std::size_t kNearbyVisits = 8;

/// Links between regions that can be followed in the time of one visit.
constexpr std::size_t kLinksPerVisit = 64;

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
  out.status = PathStatus::blocked_start;
  out.cost = kNoPath;
  std::size_t margin_steps = 0;
  if (terrain_->open.test(start)) {
    path_from_open(start, goals, out, options);
  } else if (options.closest && terrain_->is_in_margin(start)) {
    margin_steps = path_from_margin(start, goals, out, options);
  }
  if (out.cost == kNoPath) out.cells.clear();
  reduce_to_form(*terrain_, options.form, margin_steps, out.cells);
}

void Engine::path_from_open(Cell start, std::span<const Cell> goals, Path& out,
                            const PathOptions& options) {
  if (open_goals_.empty()) {
    out.status = PathStatus::blocked_goal;
  } else {
    out.cost = find(start, open_goals_, options.fewest_turns, &out.cells);
    out.status = out.cost == kNoPath ? PathStatus::unreachable : PathStatus::found;
  }
  if (options.closest && out.cost == kNoPath) {
    out.cost = find(start, closest_cells({&start, 1}, goals), options.fewest_turns, &out.cells);
    out.status = PathStatus::closest;
  }
}

std::size_t Engine::path_from_margin(Cell start, std::span<const Cell> goals, Path& out,
                                     const PathOptions& options) {
  const MarginExits exits{*terrain_, start};
  if (exits.cells().empty()) return 0;
  const Cell exit = best_start(exits.cells(), goals);
  const Path way_out = exits.path_to(exit, options.fewest_turns);
  path_from_open(exit, goals, out, options);
  out.cost += way_out.cost;
  out.cells.insert(out.cells.begin(), way_out.cells.begin(), way_out.cells.end() - 1);
  return way_out.cells.size() - 1;
}

Cell Engine::best_start(std::span<const Cell> starts, std::span<const Cell> goals) {
  if (starts.size() == 1) return starts[0];
  const std::vector<Cell> ends = closest_cells(starts, goals);
  const auto run = [&](auto& search) {
    search.aim(starts);
    run_from(search, ends, {});
  };
  return search({.reverse = true, .keeps_labels = false}, {}, run,
                [](auto& search) { return search.nearest_goal(); });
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
  if (const Reachability* regions = known_regions()) {
    if (regions->joins(start, goal)) return true;
    if (terrain_->is_two_way()) return false;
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
  const Question question{fewest_turns ? Question::labels : Question::path, {&start, 1}, goals};
  Method method = choose(question);
  for (; method <= Method::near; method = choose(question, method)) {
    const auto cost = method == Method::direct ? direct_.find(*terrain_, start, goals[0], cells)
                                               : near_.find(*terrain_, start, goals[0], cells);
    if (cost) return *cost;
  }
  if (known_apart({&start, 1}, goals)) return kNoPath;
  double cost = 0;
  if (method == Method::corridors) {
    cost = search_corridors(start, goals, cells);
  } else if (method == Method::jumps) {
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
  const auto ends_by = [&](std::size_t visits, std::size_t budget) {
    return search.run(visits) || goals_are_boxed_in({&start, 1}, goals, budget);
  };
  const bool is_nearby = fewest_steps(goals[0] - start, Moves::eight) < kTileSide;
  if (is_nearby && kNearbyVisits < most && ends_by(kNearbyVisits, kNearbyVisits / 2)) return true;
  for (std::size_t budget = kProbeRatio; budget * kProbeRatio < most; budget *= kProbeRatio) {
    if (ends_by(budget * kProbeRatio, budget)) return true;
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
  return search({.keeps_labels = cells != nullptr, .is_for_pairs = true}, {}, run,
                [&](auto& search) {
                  last_visits_ = search.visits();
                  if (search.found_goal() && fewest_turns) {
                    search.settle_ties();
                    trace_fewest_turns(search, start, goals, *cells);
                  } else if (search.found_goal() && cells != nullptr) {
                    WalkBack{search}.trace(start, search.nearest_goal(), *cells);
                  }
                  return search.nearest_distance(start);
                });
}

/// The queue's setup takes time in step with the grid, so tiles get that much time first.
double Engine::search_corridors(Cell start, std::span<const Cell> goals, std::vector<Cell>* cells) {
  integers_.begin(*terrain_, Method::wave, {.keeps_labels = cells != nullptr});
  integers_.aim(goals);
  integers_.offer(start, 0);
  const std::size_t budget = preference_.only ? 0 : CorridorQueue::setup_visits(*terrain_);
  const bool answered = run_unless_boxed_in(integers_, start, goals, budget);
  last_visits_ = integers_.visits();
  if (answered) {
    last_method_ = Method::wave;
    if (integers_.found_goal() && cells != nullptr) {
      WalkBack{integers_}.trace(start, integers_.nearest_goal(), *cells);
    }
    return integers_.nearest_distance(start);
  }
  if (goals_are_boxed_in({&start, 1}, goals, budget / 4)) return kNoPath;
  last_visits_ = terrain_->open.tiles().size();
  const std::int32_t steps = corridors_.find(*terrain_, start, goals, cells);
  return steps < 0 ? kNoPath : steps;
}

/// True if a search back from the goals dies out within `budget` visits and misses the starts.
bool Engine::goals_are_boxed_in(std::span<const Cell> starts, std::span<const Cell> goals,
                                std::size_t budget) {
  if (known_apart(starts, goals, budget)) return true;
  const Method method = choose_method(*terrain_, {}, {});
  const auto probe = [&](auto& search) {
    search.begin(*terrain_, method, {.reverse = true, .keeps_labels = false});
    search.aim(starts);
    for (const Cell goal : goals) search.offer(goal, 0);
    return search.run(budget) && !search.found_goal() && !search.saturated();
  };
  return method == Method::real_sweep ? probe(real_probe_) : probe(integer_probe_);
}

Reachability* Engine::known_regions() {
  if (regions_revision_ != terrain_->revision) {
    regions_revision_ = terrain_->revision;
    forget_regions();
  }
  if (!regions_ && wasted_visits_ >= Reachability::setup_visits(*terrain_))
    regions_.emplace(*terrain_);
  return regions_ ? &*regions_ : nullptr;
}

bool Engine::known_apart(std::span<const Cell> starts, std::span<const Cell> goals,
                         std::size_t budget) {
  Reachability* regions = known_regions();
  return regions != nullptr && regions->parts(starts, goals, budget * kLinksPerVisit);
}

}  // namespace leewave::detail
