// What a Searcher does: it runs, for each query, the searches that choose_method names.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "leewave/field.hpp"
#include "search/choice.hpp"
#include "search/fields/distance_types.hpp"
#include "search/fields/sources.hpp"
#include "search/methods/corridor_queue.hpp"
#include "search/methods/direct_path.hpp"
#include "search/methods/jump_search.hpp"
#include "search/methods/lockstep_flood.hpp"
#include "search/methods/near_search.hpp"
#include "search/methods/tile_search.hpp"
#include "search/paths/reachability.hpp"

namespace leewave::detail {

/// What it remembers of earlier queries can only tell that there is no path, and changes none.
class Engine {
 public:
  explicit Engine(const Terrain& terrain) : terrain_{&terrain} {}

  const Terrain& terrain() const { return *terrain_; }
  void switch_to(const Terrain& terrain) { terrain_ = &terrain; }
  void forget_regions() {
    regions_.reset();
    wasted_visits_ = 0;
  }

  /// About how many bytes of scratch memory it holds.
  std::size_t memory() const {
    return integers_.memory() + reals_.memory() + integer_probe_.memory() + real_probe_.memory() +
           direct_.memory() + jumps_.memory() + corridors_.memory() + lockstep_.memory() +
           bytes_of(own_field_, open_goals_);
  }

  void prefer(Preference preference) { preference_ = preference; }
  /// The search that gave the last answer, unless that took none.
  Method last_method() const { return last_method_; }
  /// The tiles that the last `distance` visited.
  std::size_t last_visits() const { return last_visits_; }
  /// The tiles that the last search for the closest cells visited.
  std::size_t last_closest_visits() const { return last_closest_visits_; }

  // In paths.cpp.
  void path(Cell start, std::span<const Cell> goals, Path& out, const PathOptions& options);
  double distance(Cell start, Cell goal);
  double distance(Cell start, std::span<const Cell> goals);
  bool connected(Cell start, Cell goal);

  // In one_to_many.cpp.
  /// The distances from `origin` to each of `others`, or with `reverse` from each of them to
  /// `origin`, all from one search.
  void distances(Cell origin, std::span<const Cell> others, bool reverse, std::span<double> out);

  // In fields.cpp and ranges.cpp.
  void field(std::span<const Cell> sources, Distances out, const FieldOptions& options);
  std::vector<Reached> range(std::span<const Cell> sources, const FieldOptions& options);

 private:
  Method choose(const Question& question, std::optional<Method> tried = std::nullopt) {
    return last_method_ = choose_method(*terrain_, question, preference_, tried);
  }

  /// Begins the fastest search that can hold its labels, and calls `run` and then `read` on it.
  template <class Run, class Read>
  auto search(const SearchPlan& plan, std::span<const double> start_values, Run run, Read read) {
    const Method method = choose({.field = {.start_values = start_values}});
    if (method != Method::real_sweep) {
      integers_.begin(*terrain_, method, plan);
      run(integers_);
      if (!integers_.saturated()) return read(integers_);
    }
    reals_.begin(*terrain_, last_method_ = Method::real_sweep, plan);
    run(reals_);
    return read(reals_);
  }

  template <class Label>
  static void run_from(TileSearch<Label>& search, std::span<const Cell> sources,
                       const FieldOptions& options) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
      search.offer(sources[i], start_label(search.metric(), options, i));
    }
    search.run();
  }

  /// Like `search`, for one that spreads from `sources` as far as it can.
  template <class Read>
  auto flood(std::span<const Cell> sources, const FieldOptions& options, Read read) {
    const auto run = [&](auto& search) { run_from(search, sources, options); };
    return search({.reverse = options.to_sources,
                   .limit = options.limit,
                   .has_whole_start_values = has_whole_start_values(options)},
                  options.start_values, run, read);
  }

  /// Checks the ends of a query, and lists the open goals.
  void take_goals(Cell start, std::span<const Cell> goals);
  /// Lists every cell of the path, and may leave old cells where there is none.
  void path_from_open(Cell start, std::span<const Cell> goals, Path& out,
                      const PathOptions& options);
  /// The same from the margin. Returns the number of steps that it takes to leave that.
  std::size_t path_from_margin(Cell start, std::span<const Cell> goals, Path& out,
                               const PathOptions& options);
  /// The one of `starts` with the cheapest path to as near to `goals` as any of them gets.
  Cell best_start(std::span<const Cell> starts, std::span<const Cell> goals);
  /// The cost from `start` to the nearest of `goals`, all of them open, or infinity.
  double find(Cell start, std::span<const Cell> goals, bool fewest_turns, std::vector<Cell>* cells);
  double search_tiles(Cell start, std::span<const Cell> goals, bool fewest_turns,
                      std::vector<Cell>* cells);
  double search_corridors(Cell start, std::span<const Cell> goals, std::vector<Cell>* cells);
  double search_jumps(Cell start, Cell goal, std::vector<Cell>* cells);
  template <class Search>
  bool run_unless_boxed_in(Search& search, Cell start, std::span<const Cell> goals,
                           std::size_t most);
  template <class Label>
  void reach_in_turn(TileSearch<Label>& search, Cell origin, std::span<const Cell> others,
                     std::span<double> out);
  bool whole_field_pays(Cell origin, std::span<const Cell> others, bool reverse);
  bool goals_are_boxed_in(std::span<const Cell> starts, std::span<const Cell> goals,
                          std::size_t budget);
  /// Open cells at the least distance from `goals` at which any can be reached, and among them the
  /// one that is cheapest to reach. In closest.cpp.
  std::vector<Cell> closest_cells(std::span<const Cell> starts, std::span<const Cell> goals);
  template <class Label>
  std::vector<Cell> approach(TileSearch<Label>& search, std::span<const Cell> starts,
                             std::span<const Cell> goals);
  /// A field by a `method` that is no sweep, and so can only write integers.
  void fill_integers(Method method, std::span<const Cell> sources, const FieldOptions& options,
                     std::span<std::int32_t> field);

  /// Null until they have paid for themselves since the last edit.
  Reachability* known_regions();
  /// True if the regions show, in the time of `budget` visits, that no start has a path to a goal.
  bool known_apart(std::span<const Cell> starts, std::span<const Cell> goals,
                   std::size_t budget = 1);

  const Terrain* terrain_;
  Preference preference_;
  Method last_method_ = Method::real_sweep;
  TileSearch<std::int32_t> integers_;
  TileSearch<double> reals_;
  /// Searches back from the goals while one of the others is under way.
  TileSearch<std::int32_t> integer_probe_;
  TileSearch<double> real_probe_;
  DirectPath direct_;
  NearSearch near_;
  JumpSearch jumps_;
  LockstepFlood lockstep_;
  WaveWriter writer_;
  CorridorQueue corridors_;
  std::vector<std::int32_t> own_field_;
  std::vector<Cell> open_goals_;

  std::optional<Reachability> regions_;
  std::uint64_t regions_revision_ = 0;
  /// Visits that the regions would have saved, since the last edit.
  std::size_t wasted_visits_ = 0;
  std::size_t last_visits_ = 0;
  std::size_t last_closest_visits_ = 0;
};

}  // namespace leewave::detail
