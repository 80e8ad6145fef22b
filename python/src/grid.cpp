// The class Grid: making one, looking at it, and pickling it.
#include <algorithm>
#include <limits>
#include <new>

#include "arguments.hpp"
#include "bindings.hpp"
#include "maps.hpp"

namespace leewave::python {
namespace {

Grid build_grid(const MapStack& map) {
  const Unlocked unlocked;
  if (map.masks.empty()) return Grid::from_costs(map.shape, *map.costs, map.movement);
  Grid grid = Grid::from_mask(map.shape, map.masks, map.movement, map.meaning);
  if (map.costs) grid.set_costs(*map.costs);
  return grid;
}

void add_arrows_and_portals(Grid& grid, nb::handle one_way, nb::handle portals) {
  if (!one_way.is_none()) {
    if (!nb::hasattr(one_way, "items"))
      refuse_type("one_way", "a dict of cells to arrows", one_way);
    for (const nb::handle item : one_way.attr("items")()) {
      grid.set_one_way(to_cell(item[0], "one_way", grid.shape()),
                       parse_arrow(to_text(item[1], "an arrow in one_way")));
    }
  }
  if (portals.is_none()) return;
  for (const nb::handle portal : to_items(portals, "portals", "a list of lists of cells")) {
    const std::vector<Cell> cells = to_cells(portal, "portals", grid.shape());
    if (cells.size() == 1 && Array::of_numbers(nb::list{portal}, "portals").extents().size() == 1) {
      throw Error{"each item of portals lists the cells that it joins, as in [[(0, 0), (5, 7)]]"};
    }
    grid.add_portal(cells);
  }
}

void make_grid(SharedGrid* self, nb::handle positional, nb::handle passable, nb::handle walls,
               nb::handle cost, nb::handle moves, nb::handle diagonal, nb::handle corners,
               nb::handle one_way, nb::handle portals) {
  if (!positional.is_none()) {
    throw nb::type_error(
        "say what the array means: Grid(passable=mask), Grid(walls=mask) or Grid(cost=array)");
  }
  const Movement movement = to_movement(moves, diagonal, corners);
  Grid grid = MapArrays{passable, walls, cost, 2}.use(movement, build_grid);
  add_arrows_and_portals(grid, one_way, portals);
  new (self) SharedGrid{std::move(grid)};
}

Array mask_of(const Grid& grid) {
  Array mask = Array::empty(Element::boolean, {grid.shape().rows, grid.shape().cols});
  grid.copy_mask(mask.span<std::uint8_t>());
  return mask;
}

Array costs_of(const Grid& grid) {
  Array costs = Array::empty(Element::float64, {grid.shape().rows, grid.shape().cols});
  grid.copy_costs(costs.span<double>());
  return costs;
}

Hinted<"dict[tuple[int, int], str]"> arrows_of(const Grid& grid) {
  const nb::dict arrows;
  for (const auto& [cell, arrow] : grid.one_way_cells()) arrows[nb::cast(cell)] = arrow;
  return arrows;
}

/// The costs in the narrowest type that keeps them, and the type of distances with them.
nb::object packed_costs(const Grid& grid) {
  if (!grid.has_costs()) return nb::none();
  const Array costs = costs_of(grid);
  const double most = std::ranges::max(costs.span<const double>());
  const bool whole = grid.has_integer_costs();
  if (whole && most <= std::numeric_limits<std::uint8_t>::max()) return costs.as(Element::uint8);
  const bool fits = whole && most <= std::numeric_limits<std::int32_t>::max();
  return costs.as(fits ? Element::int32 : Element::float64);
}

PyState grid_state(const SharedGrid& self) {
  const SharedGrid copy{self.get()};  // Another thread may edit while NumPy packs the mask.
  const Grid& grid = copy.get();
  const nb::object bits = nb::module_::import_("numpy").attr("packbits")(mask_of(grid));
  const auto [moves, diagonal, corners] = grid.movement();
  return nb::make_tuple(grid.shape(), bits, packed_costs(grid), static_cast<int>(moves), diagonal,
                        corners, arrows_of(grid), grid.portals());
}

void restore_grid(SharedGrid* self, const PyState& state) {
  const auto shape = nb::cast<Shape>(state[0]);
  const nb::object bits =
      nb::module_::import_("numpy").attr("unpackbits")(state[1], "count"_a = shape.size());
  const Array mask = Array::of_numbers(bits.attr("reshape")(shape), "state").as(Element::uint8);
  const nb::object costs = state[2];
  const Movement movement = to_movement(state[3], state[4], state[5]);
  // A wall keeps its cost for the day that it opens, so the costs go in first.
  MapArrays arrays{costs.is_none() ? nb::handle{mask} : nb::none(), nb::none(), costs, 2};
  Grid grid = arrays.use(movement, build_grid);
  add_arrows_and_portals(grid, state[6], state[7]);
  if (!costs.is_none()) {
    const auto open = mask.span<const std::uint8_t>();
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (open[i] == 0) grid.set_open(shape.cell(i), false);
    }
  }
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
  return text + ">";
}

SharedGrid grid_for_agent(const SharedGrid& self, const PyInt& size, const PyFloat& radius) {
  const Agent agent{to_int(size, "size"), to_number(radius, "radius")};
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
      "portals", [](const SharedGrid& self) { return self.get().portals(); },
      "A new list with the cells of each portal.");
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

>>> grid = lw.Grid(passable=[[1, 1, 1], [0, 0, 1]], moves=8)
>>> grid
<Grid 2x3, moves=8>
>>> grid.path((0, 0), (1, 2)).cost
3)"};
  // The positional argument exists only to be refused in plain words, so the signature hides it.
  grid.def("__init__", make_grid, "array"_a = nb::none(), nb::kw_only(), "passable"_a = nb::none(),
           "walls"_a = nb::none(), "cost"_a = nb::none(), LEEWAVE_MOVEMENT_ARGUMENTS,
           "one_way"_a = nb::none(), "portals"_a = nb::none(),
           nb::sig("def __init__(self, *, passable: numpy.typing.ArrayLike | None = None, "
                   "walls: numpy.typing.ArrayLike | None = None, "
                   "cost: numpy.typing.ArrayLike | None = None, moves: int = 4, "
                   "diagonal: leewave.typing.Diagonal = 'sqrt2', "
                   "corners: leewave.typing.Corners = 'never', "
                   "one_way: collections.abc.Mapping[tuple[int, int], str] | None = None, "
                   "portals: collections.abc.Iterable[leewave.typing.CellsLike] | None = None"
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
  grid.def("__getstate__", grid_state);
  grid.def("__setstate__", restore_grid);
  grid.def("__repr__", grid_repr);
  return grid;
}

}  // namespace leewave::python
