// Queries between cells, and the class Path.
#include "arguments.hpp"
#include "array.hpp"
#include "bindings.hpp"
#include "cells.hpp"
#include "results.hpp"

namespace leewave::python {
namespace {

PathResult find_path(const SharedGrid& self, const PyCell& start, const PyCells& goal,
                     const PyBool& closest, const PyBool& fewest_turns, const PyForm& form) {
  const Cell from = to_cell(start, "start", self.shape());
  const std::vector<Cell> goals = to_cells(goal, "goal", self.shape());
  const PathOptions options = to_path_options(closest, fewest_turns, form);
  return {{self.search([&](Searcher& searcher) { return searcher.path(from, goals, options); })},
          self.backdrop()};
}

PathResult find_level_path(const SharedLevel& self, const PyCell& start, const PyCells& goal,
                           const PyInt& moves, const PyDiagonal& diagonal, const PyCorners& corners,
                           const PyInt& size, const PyFloat& radius, const PyBool& closest,
                           const PyBool& fewest_turns, const PyForm& form) {
  const io::Map& map = *self.map;
  io::PathQuery query{
      .walker = {to_movement_options(moves, diagonal, corners), to_agent(size, radius, map.frame)},
      .options = to_path_options(closest, fewest_turns, form)};
  if (!start.is_none()) query.from = to_cell(start, "start", map.level.shape());
  if (!goal.is_none()) {
    query.to = to_cells(goal, "goal", map.level.shape());
    if (query.to.empty()) throw Error{"goal lists no cell; give None for the level's exits"};
  }
  io::PathAnswer answer = without_gil([&] { return io::find_path(map, query); });
  PathResult result{{std::move(answer.path)}, self.backdrop()};
  if (!answer.reason.empty()) result.value.reason = std::move(answer.reason);
  return result;
}

PyFloat find_distance(const SharedGrid& self, const PyCell& start, const PyCells& goal) {
  const Cell from = to_cell(start, "start", self.shape());
  const std::vector<Cell> to = to_cells(goal, "goal", self.shape());
  return from_distance(
      self.search([&](Searcher& searcher) { return searcher.distance(from, to); }));
}

bool is_connected(const SharedGrid& self, const PyCell& start, const PyCell& goal) {
  const Cell from = to_cell(start, "start", self.shape());
  const Cell to = to_cell(goal, "goal", self.shape());
  return self.search([&](Searcher& searcher) { return searcher.connected(from, to); });
}

PyInt32s label_regions(const SharedGrid& self) {
  const Array labels = Array::empty(Element::int32, {self.shape().rows, self.shape().cols});
  const auto out = labels.span<std::int32_t>();
  self.read([&](const Grid& grid, const Unlocked&) { Regions{grid}.copy_labels(out); });
  return labels;
}

void bind_path_class(nb::module_& module) {
  nb::class_<PathResult> path{module, "Path", "The answer of `Grid.path`. True if it was found."};
  def_member<&Path::status>(
      path, "status", "'found', 'unreachable', 'blocked_start', 'blocked_goal' or 'closest'.");
  path.def_prop_ro(
      "cost", [](const PathResult& self) { return from_cost(self.value.cost); },
      "The sum of its steps; None without a path.");
  path.def_prop_ro(
      "cells",
      [](const PathResult& self) -> PyInt32s {
        return self.listed([](const Path& value) { return from_cells(value.cells); });
      },
      "An n x 2 array, from start to goal; 0 x 2 without a path.");
  def_member<&ExplainedPath::reason>(
      path, "reason", "Why `Level.path` reached no goal, in a sentence; otherwise None.");
  path.def("__bool__", [](const PathResult& self) { return static_cast<bool>(self.value); });
  path.def("__repr__", [](const PathResult& self) {
    const auto& [status, cost, cells] = static_cast<const Path&>(self.value);
    if (cells.empty()) return nb::str{"<Path {}>"}.format(status);
    return nb::str{"<Path {}: cost {}, from {} to {}>"}.format(status, from_cost(cost),
                                                               cells.front(), cells.back());
  });
  def_state<&Path::status, &Path::cost, &Path::cells, &ExplainedPath::reason>(path);
  def_to_json(path);
}

}  // namespace

void bind_paths(nb::module_& module, GridClass& grid, LevelClass& level) {
  bind_path_class(module);
  grid.def("path", find_path, "start"_a, "goal"_a, nb::kw_only(), "closest"_a = false,
           "fewest_turns"_a = false, "form"_a = "cells",
           R"(The shortest path to a goal, or to the nearest of several.

Args:
    start: (row, col).
    goal: One cell or many.
    closest: If no goal can be reached, go as near to one as possible. A large
        agent that starts too near a wall first steps clear of it.
    fewest_turns: Among the shortest paths, take one that turns least.
    form: List all "cells", only the "waypoints" where it turns, or "smooth"
        waypoints joined by lines at any angle that touch no wall.

>>> grid = lw.Grid(passable=[[1, 1, 1], [0, 0, 1]])
>>> grid.path((0, 0), (1, 2))
<Path found: cost 3, from (0, 0) to (1, 2)>
>>> grid.path((0, 0), (1, 2), form="waypoints").cells.tolist()
[[0, 0], [0, 2], [1, 2]]
>>> grid.path((0, 0), (1, 0))
<Path blocked_goal>)");
  level.def("path", find_level_path, "start"_a = nb::none(), "goal"_a = nb::none(), nb::kw_only(),
            LEEWAVE_LEVEL_MOVEMENT_ARGUMENTS, "size"_a = 1, "radius"_a = 0.0, "closest"_a = false,
            "fewest_turns"_a = false, "form"_a = "cells",
            R"(A path that holds no keys, by default from the start to the nearest exit.

If there is none, its `reason` says why. The options are those of `Grid`,
`Grid.for_agent` and `Grid.path`, but on a ROS map `radius` is in metres. For
many queries, make a grid once with `Level.grid`.

>>> lw.Level(["@.$"]).path()
<Path found: cost 2, from (0, 0) to (0, 2)>)");
  grid.def("distance", find_distance, "start"_a, "goal"_a,
           R"(The cost of the shortest path to a goal, or to the nearest of several; inf if none.

>>> grid = lw.Grid(passable=[[1, 1, 0, 1]])
>>> grid.distance((0, 0), (0, 1)), grid.distance((0, 0), (0, 3))
(1, inf))");
  grid.def("connected", is_connected, "start"_a, "goal"_a,
           R"(Is there any path? Asked often, it comes down to comparing two labels.

>>> lw.Grid(passable=[[1, 0, 1]]).connected((0, 0), (0, 2))
False)");
  grid.def("regions", label_regions,
           R"(Label each cell with its connected region, from 1 in reading order; 0 on walls.

Portals and links join regions, and their directions count for nothing.

>>> lw.Grid(passable=[[1, 0, 1], [1, 0, 0]]).regions().tolist()
[[1, 0, 2], [1, 0, 0]])");
}

}  // namespace leewave::python
