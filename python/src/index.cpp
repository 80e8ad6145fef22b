// The class Index, but for its batches.
#include "arguments.hpp"
#include "bindings.hpp"
#include "cells.hpp"

namespace leewave::python {
namespace {

Index build_index(const SharedGrid& self, const PyInt& threads, const PyFloat& memory_limit,
                  const PyShareDone& progress) {
  const BatchArguments batch{threads, progress};
  const std::uint64_t limit = memory_limit.is_none() ? IndexOptions{}.max_memory
                                                     : to_limits(nb::none(), memory_limit).memory;
  return self.read([&](const Grid& grid, const Unlocked& python) {
    return Index{grid, {limit, batch.options(python)}};
  });
}

PyFloat indexed_distance(const Index& self, const PyCell& start, const PyCells& goal) {
  const Shape shape = self.grid().shape();
  const Cell from = to_cell(start, "start", shape);
  return from_distance(self.distance(from, to_cells(goal, "goal", shape)));
}

PathResult indexed_path(const Index& self, const PyCell& start, const PyCells& goal,
                        const PyBool& closest, const PyBool& fewest_turns, const PyForm& form) {
  const Cell from = to_cell(start, "start", self.grid().shape());
  const std::vector<Cell> goals = to_cells(goal, "goal", self.grid().shape());
  const PathOptions options = to_path_options(closest, fewest_turns, form);
  return {{without_gil([&] { return self.path(from, goals, options); })},
          {.grid = {std::make_shared<Index>(self), &self.grid()}}};
}

Hinted<"tuple[int, int] | None"> indexed_step(const Index& self, const PyCell& start,
                                              const PyCell& goal) {
  const Cell from = to_cell(start, "start", self.grid().shape());
  return nb::cast(self.next_step(from, to_cell(goal, "goal", self.grid().shape())));
}

void bind_storage(nb::module_& module, IndexClass& index) {
  index.def(
      "save",
      [](const Index& self, const PyFile& file) {
        const std::filesystem::path path = to_path(file, "file");
        without_gil([&] { io::save_index(self, path); });
      },
      "file"_a, "Write the index, with its grid, for `load_index` and the leewave command.");
  module.def(
      "load_index",
      [](const PyFile& file) {
        const std::filesystem::path path = to_path(file, "file");
        return without_gil([&] { return io::load_index(path); });
      },
      "file"_a,
      R"(Open a saved index. It is mapped into memory, so all processes share one copy.

A file that is cut short, damaged or no index raises ValueError.

>>> lw.Grid(passable=[[1, 1, 1]]).index().save("row.lwi")
>>> lw.load_index("row.lwi").distance((0, 0), (0, 2))
2)");
  index.def("__getstate__", [](const Index& self) -> PyState {
    return nb::make_tuple(nb::bytes{self.bytes().data(), self.bytes().size()});
  });
  index.def("__setstate__", [](Index& self, const PyState& state) {
    const auto bytes = nb::cast<nb::bytes>(state[0]);
    new (&self)
        Index{Index::from_bytes({static_cast<const std::byte*>(bytes.data()), bytes.size()})};
  });
}

}  // namespace

IndexClass bind_index(nb::module_& module, GridClass& grid) {
  IndexClass index{module, "Index",
                   "Distances without a search, from `Grid.index`. Threads may share one."};
  grid.def("index", build_index, nb::kw_only(), "threads"_a = nb::none(),
           "memory_limit"_a = nb::none(), "progress"_a = nb::none(),
           R"(Build an `Index`: a snapshot of the grid that later edits do not reach.

Args:
    threads: Defaults to every core.
    memory_limit: The bytes that the index may take; 2 GiB by default. Past
        that, MemoryError says early how many it would need.
    progress: Called now and then with the share that is done, from 0 to 1.
        What it raises ends the build.

>>> index = lw.Grid(passable=[[1, 1, 1], [0, 0, 1]]).index()
>>> index.distance((0, 0), (1, 2))
3)");
  index.def("distance", indexed_distance, "start"_a, "goal"_a, "As `Grid.distance`.");
  index.def("path", indexed_path, "start"_a, "goal"_a, nb::kw_only(), "closest"_a = false,
            "fewest_turns"_a = false, "form"_a = "cells",
            "As `Grid.path`, but it may take another of the equally short paths.");
  index.def("next_step", indexed_step, "start"_a, "goal"_a,
            "The cell after `start` on a shortest path; None at the goal, or without a path.");
  index.def_prop_ro("memory", &Index::memory, "The bytes that it holds.");
  index.def_prop_ro(
      "shape", [](const Index& self) { return self.grid().shape(); }, "(rows, cols).");
  index.def(
      "grid", [](const Index& self) { return SharedGrid{self.grid()}; },
      "A copy of the grid that it was built from.");
  index.def("__repr__", [](const Index& self) {
    const Shape shape = self.grid().shape();
    return nb::str{"<Index {} x {}: {} bytes>"}.format(shape.rows, shape.cols, self.memory());
  });
  bind_storage(module, index);
  return index;
}

}  // namespace leewave::python
