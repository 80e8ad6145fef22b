// Many searches on grids in one call.
#include "arguments.hpp"
#include "bindings.hpp"
#include "cells.hpp"
#include "distances.hpp"
#include "map_arrays.hpp"

namespace leewave::python {
namespace {

/// One cell stands for as many as the other side has, as in NumPy.
void broadcast(std::vector<Cell>& cells, std::size_t count) {
  if (cells.size() == 1) cells.resize(count, cells.front());
}

// Pairs are measured on a grid or from an index.

const Grid& grid_of(const SharedGrid& self) { return self.get(); }
const Grid& grid_of(const Index& self) { return self.grid(); }

struct Pairs {
  Pairs(Shape shape, nb::handle starts, nb::handle goals)
      : from{to_cells(starts, "starts", shape)}, to{to_cells(goals, "goals", shape)} {
    broadcast(from, to.size());
    broadcast(to, from.size());
    if (from.size() == to.size()) return;
    throw Error{"there are " + std::to_string(from.size()) + " starts but " +
                std::to_string(to.size()) + " goals; distance_matrix pairs each with each"};
  }

  std::vector<Cell> from;
  std::vector<Cell> to;
};

template <class Self>
PyDistances pair_distances(const Self& self, const PyCells& starts, const PyCells& goals,
                           const PyInt& threads, const PyDistances& out, const PyDtype& dtype,
                           const PyShareDone& progress) {
  const Pairs pairs{grid_of(self).shape(), starts, goals};
  const BatchArguments batch{threads, progress};
  const Output output{out, dtype, {std::ssize(pairs.from)}, grid_of(self).has_integer_distances()};
  return output.filled_by([&](const Distances& buffer) {
    if constexpr (std::same_as<Self, Index>) {
      const Unlocked python;
      self.distances(pairs.from, pairs.to, buffer, batch.options(python));
    } else {
      self.read([&](const Grid& grid, const Unlocked& python) {
        distances(grid, pairs.from, pairs.to, buffer, batch.options(python));
      });
    }
  });
}

template <class Self>
PyDistances all_distances(const Self& self, const PyCells& starts, const PyCells& goals,
                          const PyInt& threads, const PyDistances& out, const PyDtype& dtype,
                          const PyShareDone& progress) {
  const Shape shape = grid_of(self).shape();
  const std::vector<Cell> from = to_cells(starts, "starts", shape);
  const std::vector<Cell> to = goals.is_none() ? from : to_cells(goals, "goals", shape);
  const BatchArguments batch{threads, progress};
  const Output output{
      out, dtype, {std::ssize(from), std::ssize(to)}, grid_of(self).has_integer_distances()};
  return output.filled_by([&](const Distances& buffer) {
    if constexpr (std::same_as<Self, Index>) {
      const Unlocked python;
      self.distance_matrix(from, to, buffer, batch.options(python));
    } else {
      self.read([&](const Grid& grid, const Unlocked& python) {
        distance_matrix(grid, from, to, buffer, batch.options(python));
      });
    }
  });
}

template <class Self>
void def_pairs(nb::class_<Self>& binding, const char* pairs_doc, const char* matrix_doc) {
  binding.def("distances", pair_distances<Self>, "starts"_a, "goals"_a, "threads"_a = nb::none(),
              "out"_a = nb::none(), nb::kw_only(), "dtype"_a = nb::none(),
              "progress"_a = nb::none(), pairs_doc);
  binding.def("distance_matrix", all_distances<Self>, "starts"_a, "goals"_a = nb::none(),
              "threads"_a = nb::none(), "out"_a = nb::none(), nb::kw_only(), "dtype"_a = nb::none(),
              "progress"_a = nb::none(), matrix_doc);
}

PyInt32s next_steps(const Index& self, const PyCells& starts, const PyCells& goals,
                    const PyInt& threads) {
  const Pairs pairs{self.grid().shape(), starts, goals};
  const BatchArguments batch{threads, nb::none()};
  std::vector<Cell> steps(pairs.from.size());
  without_gil([&](const Unlocked& python) {
    self.next_steps(pairs.from, pairs.to, steps, batch.options(python));
  });
  return from_cells(steps);
}

PyDistances source_fields(const SharedGrid& self, const PyCells& sources, const PyInt& threads,
                          const PyDistances& out, const PyFloat& limit,
                          const PyArrayLike& start_values, const PyBool& to_sources,
                          const PyDtype& dtype, const PyShareDone& progress) {
  const Shape shape = self.shape();
  const std::vector<Cell> cells = to_cells(sources, "sources", shape);
  const FieldArguments arguments{limit, start_values, to_sources, cells.size()};
  const BatchArguments batch{threads, progress};
  const Output output{out,
                      dtype,
                      {std::ssize(cells), shape.rows, shape.cols},
                      has_integer_distances(self.get(), arguments.options())};
  return output.filled_by([&](const Distances& buffer) {
    self.read([&](const Grid& grid, const Unlocked& python) {
      fields(grid, cells, buffer, arguments.options(), batch.options(python));
    });
  });
}

PyDistances map_fields(const PyCells& sources, const PyArrayLike& passable,
                       const PyArrayLike& walls, const PyArrayLike& cost, const PyInt& moves,
                       const PyDiagonal& diagonal, const PyCorners& corners, const PyFloat& limit,
                       const PyArrayLike& start_values, const PyBool& to_sources,
                       const PyInt& threads, const PyDistances& out, const PyDtype& dtype,
                       const PyShareDone& progress) {
  MapArrays arrays{passable, walls, cost, 3};
  const Shape shape = arrays.shape();
  std::vector<Cell> cells = to_cells(sources, "sources", shape);
  broadcast(cells, arrays.count());
  if (cells.size() != arrays.count()) {
    throw Error{"there are " + std::to_string(arrays.count()) + " maps but " +
                std::to_string(cells.size()) + " sources; give one for each map"};
  }
  const FieldArguments arguments{limit, start_values, to_sources, cells.size()};
  const BatchArguments batch{threads, progress};
  return arrays.use(to_movement(moves, diagonal, corners), [&](const MapStack& maps) {
    const Output output{out,
                        dtype,
                        {std::ssize(cells), shape.rows, shape.cols},
                        has_integer_distances(maps, arguments.options())};
    return output.filled_by([&](const Distances& buffer) {
      without_gil([&](const Unlocked& python) {
        fields(maps, cells, buffer, arguments.options(), batch.options(python));
      });
    });
  });
}

}  // namespace

void bind_batches(nb::module_& module, GridClass& grid, IndexClass& index) {
  def_pairs(index, "As `Grid.distances`.", "As `Grid.distance_matrix`.");
  index.def("next_steps", next_steps, "starts"_a, "goals"_a, "threads"_a = nb::none(),
            R"(An n x 2 array: the cell after each start, on a shortest path to its goal.

A start that is its goal, or has no path there, stays as it is.

>>> lw.Grid(passable=[[1, 1, 1]]).index().next_steps([(0, 0), (0, 2)], (0, 2)).tolist()
[[0, 1], [0, 2]])");
  def_pairs(grid,
            R"(The distance from each start to its goal.

Either side may be a single cell. Pairs that share a start or a goal share one
search. A pair with no path, or an end on a wall, gets UNREACHABLE or inf.
`threads` defaults to every core; `out` and `dtype` are as for `field`.
`progress` is called now and then with the share that is done, from 0 to 1.

>>> grid = lw.Grid(passable=[[1, 1, 1, 0]])
>>> grid.distances([(0, 0), (0, 1)], [(0, 2), (0, 3)]).tolist() == [2, lw.UNREACHABLE]
True)",
            R"(The distance from each start to each goal; without goals, between all the starts.

>>> lw.Grid(cost=[[1, 2, 3]]).distance_matrix([(0, 0), (0, 2)]).tolist()
[[0, 5], [3, 0]])");
  grid.def("fields", source_fields, "sources"_a, "threads"_a = nb::none(), "out"_a = nb::none(),
           nb::kw_only(), LEEWAVE_FIELD_ARGUMENTS, "dtype"_a = nb::none(),
           "progress"_a = nb::none(),
           R"(A field for each source: an array of n x rows x cols.

`threads` and `progress` are as for `distances`, and the rest as for `field`.

>>> lw.Grid(passable=[[1, 1, 0]]).fields([(0, 0), (0, 1)], dtype=np.uint16).tolist()
[[[0, 1, 65535]], [[1, 0, 65535]]])");
  module.def("fields", map_fields, nb::kw_only(), "sources"_a, "passable"_a = nb::none(),
             "walls"_a = nb::none(), "cost"_a = nb::none(), LEEWAVE_MOVEMENT_ARGUMENTS,
             LEEWAVE_FIELD_ARGUMENTS, "threads"_a = nb::none(), "out"_a = nb::none(),
             "dtype"_a = nb::none(), "progress"_a = nb::none(),
             R"(A field for each map of a stack: an array of n x rows x cols.

`sources` has a cell for each map, or one for all. The other options are those
of `Grid` and `Grid.fields`.

>>> lw.fields(passable=[[[1, 1, 1]], [[0, 1, 1]]], sources=[(0, 0), (0, 2)], dtype=float).tolist()
[[[0.0, 1.0, 2.0]], [[inf, 1.0, 0.0]]])");
}

}  // namespace leewave::python
