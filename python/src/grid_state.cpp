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
  const bool whole = grid.has_integer_costs();
  if (whole && !grid.has_costs()) return nb::none();
  const Array costs = costs_of(grid);
  const double most = std::ranges::max(costs.span<const double>());
  if (whole && most <= std::numeric_limits<std::uint8_t>::max()) return costs.as(Element::uint8);
  if (whole && most <= std::numeric_limits<std::int32_t>::max()) return costs.as(Element::int32);
  return costs.as(whole && most < 0x1p63 ? Element::int64 : Element::float64);
}

nb::object packed_bits(const Array& mask) {
  return nb::module_::import_("numpy").attr("packbits")(mask);
}

Array unpacked_bits(nb::handle packed, Shape shape) {
  const nb::object bits =
      nb::module_::import_("numpy").attr("unpackbits")(packed, "count"_a = shape.size());
  return Array::of_numbers(bits.attr("reshape")(shape), "state").as(Element::uint8);
}

nb::dict sides_by_cell(std::span<const ThinWall> walls) {
  const nb::dict sides;
  for (const auto& [cell, side] : walls)
    sides.attr("setdefault")(cell, nb::list{}).attr("append")(side);
  return sides;
}

std::vector<ThinWall> to_thin_walls(nb::handle value, Shape shape) {
  if (!nb::hasattr(value, "items")) refuse_type("thin_walls", "a dict of cells to sides", value);
  std::vector<ThinWall> walls;
  for (const nb::handle item : value.attr("items")()) {
    const Cell cell = to_cell(item[0], "thin_walls", shape);
    for (const Direction side : to_sides(item[1], "a value of thin_walls"))
      walls.push_back({cell, side});
  }
  return walls;
}

nb::object packed_margin(const Grid& grid) {
  const std::optional<Margin> margin = grid.margin();
  if (!margin) return nb::none();
  const Array cells = Array::empty(Element::uint8, {std::ssize(margin->cells)});
  std::ranges::copy(margin->cells, cells.span<std::uint8_t>().data());
  return nb::make_tuple(packed_bits(cells), sides_by_cell(margin->walls));
}

void restore_margin(Grid& grid, nb::handle packed) {
  if (packed.is_none()) return;
  grid.set_margin({unpacked_bits(packed[0], grid.shape()).to_vector<std::uint8_t>(Element::uint8),
                   to_thin_walls(packed[1], grid.shape())});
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

Hinted<"dict[tuple[int, int], list[str]]"> thin_walls_of(const Grid& grid) {
  return sides_by_cell(grid.thin_walls());
}

void add_thin_walls(Grid& grid, nb::handle thin_walls) {
  if (thin_walls.is_none()) return;
  for (const auto [cell, side] : to_thin_walls(thin_walls, grid.shape()))
    grid.set_thin_wall(cell, side);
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

Hinted<"list[tuple[tuple[int, int], tuple[int, int], float]]"> links_of(const Grid& grid) {
  nb::list links;
  for (const auto& [from, to, length] : grid.links())
    links.append(nb::make_tuple(from, to, length));
  return links;
}

void add_links(Grid& grid, nb::handle links) {
  if (links.is_none()) return;
  for (const nb::handle link : to_items(links, "links", "a list of (from, to, length)")) {
    const nb::tuple parts = to_items(link, "an item of links", "(from, to, length)");
    if (parts.size() != 2 && parts.size() != 3) {
      throw Error{
          "each item of links is (from, to) or (from, to, length), as in "
          "[((0, 0), (5, 7), 2.5)]"};
    }
    grid.add_link({to_cell(parts[0], "a link's start", grid.shape()),
                   to_cell(parts[1], "a link's end", grid.shape()),
                   parts.size() == 3 ? to_number(parts[2], "a link's length") : 1});
  }
}

PyState grid_state(const SharedGrid& self) {
  const SharedGrid copy{self.get()};  // Another thread may edit while NumPy packs the mask.
  const Grid& grid = copy.get();
  const nb::object bits = packed_bits(mask_of(grid));
  const auto [moves, diagonal, corners] = grid.movement();
  return nb::make_tuple(grid.shape(), bits, packed_costs(grid), static_cast<int>(moves), diagonal,
                        corners, arrows_of(grid), grid.portals(), thin_walls_of(grid),
                        packed_margin(grid), links_of(grid));
}

void restore_grid(SharedGrid* self, const PyState& state) {
  const auto shape = nb::cast<Shape>(state[0]);
  const Array mask = unpacked_bits(state[1], shape);
  const nb::object costs = state[2];
  const Movement movement = to_movement(state[3], state[4], state[5]);
  // A wall keeps its cost for the day that it opens, so the costs go in first.
  MapArrays arrays{costs.is_none() ? nb::handle{mask} : nb::none(), nb::none(), costs, 2};
  Grid grid = arrays.grid(movement);
  add_arrows_and_portals(grid, state[6], state[7]);
  if (nb::len(state) > 8) {  // The first version's state ends here.
    add_thin_walls(grid, state[8]);
    restore_margin(grid, state[9]);
    add_links(grid, state[10]);
  }
  if (!costs.is_none()) {
    const auto open = mask.span<const std::uint8_t>();
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (open[i] == 0) grid.set_open(shape.cell(i), false);
    }
  }
  new (self) SharedGrid{std::move(grid)};
}

}  // namespace leewave::python
