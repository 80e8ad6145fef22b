// Routes through levels and tours on grids, with the classes Route, Tour and Progress.
#include "arguments.hpp"
#include "bindings.hpp"
#include "cells.hpp"
#include "levels.hpp"

namespace leewave::python {
namespace {

using PyProgress = Hinted<"collections.abc.Callable[[leewave._core.Progress], object]">;

/// Lets Ctrl-C and the `progress` argument into a search that `python` runs without the GIL.
template <class Options>
void listen(Options& options, nb::handle progress, const Unlocked& python) {
  options.limits.cancelled = python.on_interrupt();
  if (progress.is_none()) return;
  options.progress = [progress, &python](const Progress& state) {
    python.locked([&] { progress(Progress{state}); });
  };
}

RouteResult solve_level(const PyLevel& level, const PyGoal& goal, const PyInt& moves,
                        const PyDiagonal& diagonal, const PyCorners& corners,
                        const PyFloat& time_limit, const PyFloat& memory_limit,
                        const PyProgress& progress) {
  const SharedLevel shared = to_level(level);
  SolveOptions options{to_movement_options(moves, diagonal, corners), to_goal(goal),
                       to_limits(time_limit, memory_limit)};
  require_callable(progress);
  return {without_gil([&](const Unlocked& python) {
            listen(options, progress, python);
            return solve(shared.level(), options);
          }),
          shared.backdrop()};
}

std::vector<RouteResult> solve_levels(const PyLevels& levels, const PyGoal& goal,
                                      const PyInt& moves, const PyDiagonal& diagonal,
                                      const PyCorners& corners, const PyFloat& time_limit,
                                      const PyFloat& memory_limit, const PyInt& threads) {
  const LevelList list{levels};
  const SolveOptions options{to_movement_options(moves, diagonal, corners), to_goal(goal),
                             to_limits(time_limit, memory_limit)};
  const int workers = to_threads(threads);
  return list.with_levels(without_gil([&](const Unlocked& python) {
    return solve(list.levels, options, {workers, python.on_interrupt()});
  }));
}

TourResult find_tour(const SharedGrid& self, const PyCell& start, const PyCells& waypoints,
                     const PyCell& end, const PyFloat& time_limit, const PyFloat& memory_limit,
                     const PyProgress& progress) {
  const Cell from = to_cell(start, "start", self.shape());
  const std::vector<Cell> stops = to_cells(waypoints, "waypoints", self.shape());
  TourOptions options{.limits = to_limits(time_limit, memory_limit)};
  if (!end.is_none()) options.end = to_cell(end, "end", self.shape());
  require_callable(progress);
  return {self.read([&](const Grid& grid, const Unlocked& python) {
            listen(options, progress, python);
            return WaypointTour{tour(grid, from, stops, options), stops};
          }),
          self.backdrop()};
}

/// What Route and Tour have in common.
template <class Class>
void def_outcome(nb::class_<Class>& binding) {
  binding.def_prop_ro(
      "status", [](const Class& self) { return self.value.status; },
      "'optimal', 'unsolvable', 'feasible' (not proved best) or 'unknown'.");
  binding.def_prop_ro(
      "cost", [](const Class& self) { return from_cost(self.value.cost); },
      "The sum of all steps; None if no way was found.");
  binding.def_prop_ro(
      "lower_bound", [](const Class& self) { return from_cost(self.value.lower_bound); },
      "No way costs less than this; None if there is proved to be none.");
  binding.def_prop_ro(
      "stopped_by", [](const Class& self) { return self.value.stopped_by; },
      "The limit that ended the search before a proof: 'time', 'memory' or None.");
  binding.def("__bool__", [](const Class& self) { return static_cast<bool>(self.value); });
  def_to_json(binding);
}

/// "optimal: cost 8", "feasible: cost 90, lower bound 85" or "unsolvable".
template <class Value>
nb::str outcome(const Value& value) {
  if (!value) return nb::str{nb::cast(value.status)};
  const nb::str words{value.status == RouteStatus::optimal ? "{}: cost {}"
                                                           : "{}: cost {}, lower bound {}"};
  return nb::str{words}.format(value.status, from_cost(value.cost), from_cost(value.lower_bound));
}

Hinted<"list[leewave._records.Pickup]"> named_pickups(const RouteResult& self) {
  return as_records("Pickup", self.value.pickups);
}

void bind_route_class(nb::module_& module) {
  nb::class_<RouteResult> route{module, "Route", "The answer of `solve`. True if it wins."};
  def_outcome(route);
  route.def_prop_ro(
      "steps", [](const RouteResult& self) -> Hinted<"list[tuple[int, int, int]]"> {
        return self.listed([](const Route& value) { return nb::cast(value.steps); });
      },
      "(agent, row, col) for each move. Agents count from 0, in reading order.");
  def_member<&Route::keys>(route, "keys", "Their names, in pickup order.");
  route.def_prop_ro("pickups", named_pickups, "A Pickup, (step, agent, cell), for each of `keys`.");
  route.def("__repr__", [](const RouteResult& self) {
    return nb::str{self.value.keys.empty() ? "<Route {}>" : "<Route {}, keys {}>"}.format(
        outcome(self.value), self.value.keys);
  });
  def_state<&Route::status, &Route::cost, &Route::lower_bound, &Route::steps, &Route::keys,
            &Route::pickups, &Route::stopped_by>(route);
}

void bind_tour_class(nb::module_& module) {
  nb::class_<TourResult> tour{module, "Tour",
                              "The answer of `Grid.tour`. True if it visits every waypoint."};
  def_outcome(tour);
  def_member<&Tour::order>(tour, "order",
                           "The index of each waypoint, in the order of their first visits.");
  tour.def_prop_ro(
      "cells",
      [](const TourResult& self) -> PyInt32s {
        return self.listed([](const Tour& value) { return from_cells(value.cells); });
      },
      "Every cell of the walk, as an n x 2 array.");
  tour.def("__repr__",
           [](const TourResult& self) { return nb::str{"<Tour {}>"}.format(outcome(self.value)); });
  def_state<&Tour::status, &Tour::cost, &Tour::lower_bound, &Tour::order, &Tour::cells,
            &Tour::stopped_by, &WaypointTour::waypoints>(tour);
}

void bind_progress_class(nb::module_& module) {
  nb::class_<Progress> progress{module, "Progress", "How far a long search has come."};
  progress.def_ro("seconds", &Progress::seconds, "Since it began.");
  progress.def_prop_ro(
      "cost", [](const Progress& self) { return from_cost(self.cost); },
      "Of the best way so far; None before the first.");
  progress.def_ro("lower_bound", &Progress::lower_bound, "No way costs less than this.");
  progress.def_ro("states", &Progress::states, "How many states the search has stored.");
  progress.def("__repr__", [](const Progress& self) {
    return nb::str{"<Progress after {:.1f} s: cost {}, lower bound {}>"}.format(
        self.seconds, from_cost(self.cost), from_cost(self.lower_bound));
  });
  def_state<&Progress::seconds, &Progress::cost, &Progress::lower_bound, &Progress::states>(
      progress);
}

}  // namespace

void bind_solve(nb::module_& module, GridClass& grid) {
  bind_route_class(module);
  bind_tour_class(module);
  bind_progress_class(module);
  module.def("solve", solve_level, "level"_a, nb::kw_only(), "goal"_a = nb::none(),
             LEEWAVE_LEVEL_MOVEMENT_ARGUMENTS, LEEWAVE_LIMIT_ARGUMENTS, "progress"_a = nb::none(),
             R"(The cheapest route through a level's keys and locks.

If a limit ends the search, the answer is the best route so far, with the
status 'feasible' and a proved lower bound.

Args:
    level: A Level, its rows, or the dict of its JSON form.
    goal: In place of the level's own.
    moves, diagonal, corners: As for `Grid`, each in place of the level's own.
    time_limit: In seconds; 60 by default.
    memory_limit: In bytes; 1 GiB by default.
    progress: Called with a Progress about ten times a second. What it raises
        ends the search.

>>> lw.solve(["@.a..", "###.#", "b.A.B"])
<Route optimal: cost 8, keys ['a', 'b']>
>>> lw.solve(["@Aa"])
<Route unsolvable>)");
  module.def("solve_many", solve_levels, "levels"_a, nb::kw_only(), "goal"_a = nb::none(),
             LEEWAVE_LEVEL_MOVEMENT_ARGUMENTS, LEEWAVE_LIMIT_ARGUMENTS, "threads"_a = nb::none(),
             R"(`solve` for each level, on every core. The limits hold for each by itself.

>>> [route.cost for route in lw.solve_many([["@a"], ["@.$"], ["@#$"]])]
[1, 2, None])");
  grid.def("tour", find_tour, "start"_a, "waypoints"_a, nb::kw_only(), "end"_a = nb::none(),
           LEEWAVE_LIMIT_ARGUMENTS, "progress"_a = nb::none(),
           R"(The cheapest walk from `start` that visits every waypoint.

It stops at the last waypoint, or goes on to `end`: give the start for a round
trip. The limits and `progress` are as for `solve`.

>>> tour = lw.Grid(passable=np.ones((1, 9))).tour((0, 3), [(0, 8), (0, 1)])
>>> tour.cost, tour.order
(9, [1, 0]))");
}

}  // namespace leewave::python
