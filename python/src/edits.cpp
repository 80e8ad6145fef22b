// Changing a grid between queries. Arguments are converted first, since that may run Python code.
#include "arguments.hpp"
#include "bindings.hpp"
#include "cells.hpp"

namespace leewave::python {
namespace {

void set_open(SharedGrid& self, const PyCells& where, const PyBool& open) {
  const bool is_open = to_flag(open, "open");
  for (const Cell cell : to_cells(where, "cells", self.shape()))
    self.edit().set_open(cell, is_open);
}

void set_cost(SharedGrid& self, const PyCells& where, const PyFloat& cost) {
  const double value = to_number(cost, "cost");
  for (const Cell cell : to_cells(where, "cells", self.shape())) self.edit().set_cost(cell, value);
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

}  // namespace

void bind_edits(GridClass& grid) {
  grid.def("set_open", set_open, "cells"_a, "open"_a = true, R"(Open or close one cell, or many.

A cell keeps its cost, arrow and portal while it is closed.

>>> grid = lw.Grid(passable=[[1, 1, 1]])
>>> grid.set_open((0, 1), False)
>>> grid.path((0, 0), (0, 2)).status
'unreachable')");
  grid.def("set_cost", set_cost, "cells"_a, "cost"_a,
           R"(Give one cell, or many, a cost. inf closes them, and any other cost opens them.

>>> grid = lw.Grid(passable=[[1, 0, 1]])
>>> grid.set_cost((0, 1), 5)
>>> grid.distance((0, 0), (0, 2))
6)");
  grid.def("set_one_way", set_one_way, "cells"_a, "arrow"_a.none(),
           R"(Forbid steps into or out of the cells that go against the arrow. None removes it.

>>> grid = lw.Grid(passable=[[1, 1, 1]])
>>> grid.set_one_way((0, 1), "right")
>>> grid.connected((0, 0), (0, 2)), grid.connected((0, 2), (0, 0))
(True, False))");
  grid.def("add_portal", add_portal, "cells"_a, R"(Put the cells one step from each other.

>>> grid = lw.Grid(passable=[[1, 0, 1]])
>>> grid.add_portal([(0, 0), (0, 2)])
>>> grid.distance((0, 0), (0, 2))
1)");
}

}  // namespace leewave::python
