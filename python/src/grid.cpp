// The class Grid: making one, and looking at it.
#include <new>

#include "arguments.hpp"
#include "bindings.hpp"
#include "cells.hpp"
#include "grid_state.hpp"
#include "map_arrays.hpp"

namespace leewave::python {
namespace {

void make_grid(SharedGrid* self, nb::handle positional, nb::handle passable, nb::handle walls,
               nb::handle cost, nb::handle moves, nb::handle diagonal, nb::handle corners,
               nb::handle one_way, nb::handle portals, nb::handle thin_walls, nb::handle links) {
  if (!positional.is_none()) {
    throw nb::type_error(
        "say what the array means: Grid(passable=mask), Grid(walls=mask) or Grid(cost=array)");
  }
  const Movement movement = to_movement(moves, diagonal, corners);
  Grid grid = MapArrays{passable, walls, cost, 2}.grid(movement);
  add_arrows_and_portals(grid, one_way, portals);
  add_thin_walls(grid, thin_walls);
  add_links(grid, links);
  new (self) SharedGrid{std::move(grid)};
}

std::string grid_repr(const SharedGrid& self) {
  const Grid& grid = self.get();
  const Movement movement = grid.movement();
  std::string text = "<Grid " + std::to_string(grid.shape().rows) + "x" +
                     std::to_string(grid.shape().cols) +
                     ", moves=" + std::to_string(movement.directions());
  if (movement.diagonal != Movement{}.diagonal) {
    text += ", diagonal='" + std::string{to_string(movement.diagonal)} + "'";
  }
  if (movement.corners != Movement{}.corners) {
    text += ", corners='" + std::string{to_string(movement.corners)} + "'";
  }
  if (grid.has_costs()) text += ", with costs";
  if (!grid.portals().empty()) text += ", with portals";
  if (!grid.links().empty()) text += ", with links";
  return text + ">";
}

SharedGrid grid_for_agent(const SharedGrid& self, const PyInt& size, const PyFloat& radius) {
  const Agent agent = to_agent(size, radius);
  return SharedGrid{
      self.read([&](const Grid& grid, const Unlocked&) { return grid.for_agent(agent); })};
}

SharedGrid copy_grid(const SharedGrid& self) { return SharedGrid{self.get()}; }

void def_properties(GridClass& grid) {
  grid.def_prop_ro("shape", &SharedGrid::shape, "(rows, cols)");
  grid.def_prop_ro(
      "moves", [](const SharedGrid& self) { return self.get().movement().directions(); },
      "4 or 8.");
  grid.def_prop_ro(
      "diagonal", [](const SharedGrid& self) { return self.get().movement().diagonal; },
      "The length of a diagonal step.");
  grid.def_prop_ro(
      "corners", [](const SharedGrid& self) { return self.get().movement().corners; },
      "The rule for diagonal steps beside walls.");
  grid.def_prop_ro(
      "one_way", [](const SharedGrid& self) { return arrows_of(self.get()); },
      "A new dict from each one-way cell to its arrow.");
  grid.def_prop_ro(
      "thin_walls", [](const SharedGrid& self) { return thin_walls_of(self.get()); },
      "A new dict from cells to their walled sides. A wall between two cells is listed once.");
  grid.def_prop_ro(
      "portals", [](const SharedGrid& self) { return self.get().portals(); },
      "A new list with the cells of each portal.");
  grid.def_prop_ro(
      "links", [](const SharedGrid& self) { return links_of(self.get()); },
      "A new list with each link as (from, to, length).");
  grid.def_prop_ro(
      "nbytes", [](const SharedGrid& self) { return self.get().memory(); },
      "The bytes that the map takes, without the scratch memory of searches.");
  grid.def(
      "passable", [](const SharedGrid& self) -> Hinted<"numpy.typing.NDArray[numpy.bool_]"> {
        return mask_of(self.get());
      },
      "A new array that is True on open cells.");
  grid.def(
      "costs", [](const SharedGrid& self) -> PyFloat64s { return costs_of(self.get()); },
      "A new array with each cell's cost; for a wall, what it would cost once opened.");
  grid.def(
      "is_open",
      [](const SharedGrid& self, const PyCell& where) {
        const Cell cell = to_cell(where, "cell", self.shape());
        return self.get().is_open(cell);
      },
      "cell"_a, "False for a wall.");
  grid.def(
      "cost",
      [](const SharedGrid& self, const PyCell& where) {
        const Cell cell = to_cell(where, "cell", self.shape());
        return self.get().cost(cell);
      },
      "cell"_a, "What a step of length 1 into the cell costs; inf for a wall.");
}

}  // namespace

GridClass bind_grid(nb::module_& module) {
  GridClass grid{module, "Grid", nb::is_weak_referenceable(), R"(A map, and the moves allowed on it.

The arrays are copied. Any number of threads may search and edit one grid.

Args:
    passable: A 2-D mask that is 1 on open cells.
    walls: A 2-D mask that is 1 on walls, in place of `passable`.
    cost: What it costs to enter each cell, with a mask or alone. inf is a wall.
    moves: 4 or 8.
    diagonal: The length of a diagonal step: "sqrt2" or "one".
    corners: How many of the two cells beside a diagonal step may be walls:
        "never" (neither), "cut" (one) or "squeeze" (both).
    one_way: Cells and their arrows: "up", "down", "left" or "right".
    portals: For each portal, the cells that it puts one step apart.
    thin_walls: Cells and the sides of each that no step may cross.
    links: Steps that lead one way between any two cells, each as (from, to, length).

>>> grid = lw.Grid(passable=[[1, 1, 1], [0, 0, 1]], moves=8)
>>> grid
<Grid 2x3, moves=8>
>>> grid.path((0, 0), (1, 2)).cost
3)"};
  // The positional argument exists only to be refused in plain words, so the signature hides it.
  grid.def("__init__", make_grid, "array"_a = nb::none(), nb::kw_only(), "passable"_a = nb::none(),
           "walls"_a = nb::none(), "cost"_a = nb::none(), LEEWAVE_MOVEMENT_ARGUMENTS,
           "one_way"_a = nb::none(), "portals"_a = nb::none(), "thin_walls"_a = nb::none(),
           "links"_a = nb::none(),
           nb::sig("def __init__(self, *, passable: numpy.typing.ArrayLike | None = None, "
                   "walls: numpy.typing.ArrayLike | None = None, "
                   "cost: numpy.typing.ArrayLike | None = None, moves: int = 4, "
                   "diagonal: leewave.typing.Diagonal = 'sqrt2', "
                   "corners: leewave.typing.Corners = 'never', "
                   "one_way: collections.abc.Mapping[tuple[int, int], str] | None = None, "
                   "portals: collections.abc.Iterable[leewave.typing.CellsLike] | None = None, "
                   "thin_walls: collections.abc.Mapping[tuple[int, int], "
                   "str | collections.abc.Iterable[str]] | None = None, "
                   "links: collections.abc.Iterable[leewave.typing.LinkLike] | None = None"
                   ") -> None"));
  def_properties(grid);
  grid.def("for_agent", grid_for_agent, nb::kw_only(), "size"_a = 1, "radius"_a = 0.0,
           R"(A new grid whose open cells are those where a large agent fits.

Args:
    size: The side of a square agent, whose position is its top left cell.
    radius: The radius of a round agent, in cell widths, in place of `size`.

>>> lw.Grid(passable=np.ones((2, 3))).for_agent(size=2).passable().astype(int).tolist()
[[1, 1, 0], [0, 0, 0]])");
  grid.def("copy", copy_grid, "A grid that can be edited without changing this one.");
  grid.def("__copy__", copy_grid);
  grid.def(
      "__eq__", [](const SharedGrid& a, const SharedGrid& b) { return a.get() == b.get(); },
      nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"));
  // No edit changes the shape, so a grid can be a key.
  grid.def("__hash__", [](const SharedGrid& self) { return nb::hash(nb::cast(self.shape())); });
  grid.def("__getstate__", grid_state);
  grid.def("__setstate__", restore_grid);
  grid.def("__repr__", grid_repr);
  return grid;
}

}  // namespace leewave::python
