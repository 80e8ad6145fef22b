// Changing a grid between queries. Arguments are converted first, since that may run Python code.
#include "arguments.hpp"
#include "array.hpp"
#include "bindings.hpp"
#include "cells.hpp"

namespace leewave::python {
namespace {

/// From one number for all of `count` cells, or one for each.
std::vector<double> to_costs(nb::handle value, std::size_t count) {
  std::vector<double> costs;
  if (PyFloat_Check(value.ptr()) || PyLong_Check(value.ptr())) {
    costs.assign(count, to_number(value, "cost"));
    return costs;
  }
  const Array array = Array::of_numbers(value, "cost");
  costs = array.to_vector<double>(Element::float64);
  if (array.extents().empty()) {
    costs.assign(count, double{costs[0]});
  } else if (array.extents().size() > 1 || costs.size() != count) {
    throw Error{"cost must be a number, or one for each of the " + std::to_string(count) +
                " cells, but its shape is " + describe(array.extents())};
  }
  return costs;
}

void set_open(SharedGrid& self, const PyCells& where, const PyBool& open) {
  const bool is_open = to_flag(open, "open");
  for (const Cell cell : to_cells(where, "cells", self.shape()))
    self.edit().set_open(cell, is_open);
}

void set_cost(SharedGrid& self, const PyCells& where, const PyArrayLike& cost) {
  const std::vector<Cell> cells = to_cells(where, "cells", self.shape());
  const std::vector<double> costs = to_costs(cost, cells.size());
  self.edit().set_cost(cells, costs);
}

void set_thin_wall(SharedGrid& self, const PyCells& where, const PyNames& sides,
                   const PyBool& wall) {
  const std::vector<Direction> directions = to_sides(sides, "sides");
  const bool is_wall = to_flag(wall, "wall");
  for (const Cell cell : to_cells(where, "cells", self.shape())) {
    for (const Direction side : directions) self.edit().set_thin_wall(cell, side, is_wall);
  }
}

void set_one_way(SharedGrid& self, const PyCells& where, const PyText& arrow) {
  const Direction direction =
      arrow.is_none() ? Direction::none : parse_arrow(to_text(arrow, "arrow"));
  for (const Cell cell : to_cells(where, "cells", self.shape())) {
    self.edit().set_one_way(cell, direction);
  }
}

void add_portal(SharedGrid& self, const PyCells& where) {
  const std::vector<Cell> cells = to_cells(where, "cells", self.shape());
  self.edit().add_portal(cells);
}

void add_link(SharedGrid& self, const PyCell& start, const PyCell& end, const PyFloat& length) {
  const Link link{to_cell(start, "start", self.shape()), to_cell(end, "end", self.shape()),
                  to_number(length, "length")};
  self.edit().add_link(link);
}

}  // namespace

void bind_edits(GridClass& grid) {
  grid.def("set_open", set_open, "cells"_a, "open"_a = true, R"(Open or close one cell, or many.

A cell keeps its cost, arrow, thin walls, portal and links while it is closed.

>>> grid = lw.Grid(passable=[[1, 1, 1]])
>>> grid.set_open((0, 1), False)
>>> grid.path((0, 0), (0, 2)).status
'unreachable')");
  grid.def(
      "set_cost", set_cost, "cells"_a, "cost"_a,
      R"(Give the cells one cost, or each its own. inf closes a cell, and any other cost opens it.

>>> grid = lw.Grid(passable=[[1, 0, 1]])
>>> grid.set_cost((0, 1), 5)
>>> grid.distance((0, 0), (0, 2))
6
>>> grid.set_cost([(0, 1), (0, 2)], [2, 7])
>>> grid.distance((0, 0), (0, 2))
9)");
  grid.def("set_one_way", set_one_way, "cells"_a, "arrow"_a.none(),
           R"(Forbid steps into or out of the cells that go against the arrow. None removes it.

>>> grid = lw.Grid(passable=[[1, 1, 1]])
>>> grid.set_one_way((0, 1), "right")
>>> grid.connected((0, 0), (0, 2)), grid.connected((0, 2), (0, 0))
(True, False))");
  grid.def("set_thin_wall", set_thin_wall, "cells"_a, "sides"_a, "wall"_a = true,
           R"(Build thin walls on one or more sides of the cells, or remove them.

No step crosses a thin wall, and no diagonal passes a corner that one touches.

>>> grid = lw.Grid(passable=np.ones((2, 3)))
>>> grid.set_thin_wall((0, 0), "right")
>>> grid.distance((0, 0), (0, 1))
3)");
  grid.def("add_portal", add_portal, "cells"_a, R"(Put the cells one step from each other.

>>> grid = lw.Grid(passable=[[1, 0, 1]])
>>> grid.add_portal([(0, 0), (0, 2)])
>>> grid.distance((0, 0), (0, 2))
1)");
  grid.def("add_link", add_link, "start"_a, "end"_a, "length"_a = 1.0,
           R"(Add a step that leads one way. It costs its length times the cost of `end`.

>>> grid = lw.Grid(passable=[[1, 0, 1]])
>>> grid.add_link((0, 0), (0, 2), 5)
>>> grid.distance((0, 0), (0, 2)), grid.connected((0, 2), (0, 0))
(5, False))");
}

}  // namespace leewave::python
