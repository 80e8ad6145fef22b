#include "grid_state.hpp"

#include <algorithm>
#include <limits>
#include <new>

#include "arguments.hpp"
#include "cells.hpp"
#include "map_arrays.hpp"

namespace leewave::python {
namespace {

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

}  // namespace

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
  Grid grid = arrays.grid(movement);
  add_arrows_and_portals(grid, state[6], state[7]);
  if (!costs.is_none()) {
    const auto open = mask.span<const std::uint8_t>();
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (open[i] == 0) grid.set_open(shape.cell(i), false);
    }
  }
  new (self) SharedGrid{std::move(grid)};
}

}  // namespace leewave::python
