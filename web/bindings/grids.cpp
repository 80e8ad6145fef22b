// Making, reading and editing grids.
#include "held_grid.hpp"
#include "host.hpp"

namespace leewave::web {
namespace {

/// Takes an array of costs, in its own element type, and calls `use` with it.
template <class Use>
auto with_costs(Use use) {
  switch (host::next_element()) {
    case Element::uint8:
      return with_array<std::uint8_t>(use);
    case Element::int32:
      return with_array<std::int32_t>(use);
    case Element::float32:
      return with_array<float>(use);
    default:
      return with_array<double>(use);
  }
}

Grid& take_grid() { return take_held().grid(); }

/// Every cell is checked before the first is edited.
std::vector<Cell> take_cells_of(const Grid& grid) {
  auto cells = take_array<Cell>();
  for (const Cell cell : cells) grid.shape().require(cell, "cell");
  return cells;
}

}  // namespace

LEEWAVE_EXPORT(gridFromMask) {
  const Shape shape = take_shape();
  const Movement movement = take_movement().or_defaults();
  const Mask meaning = take_flag() ? Mask::walls : Mask::passable;
  Grid grid = with_array<std::uint8_t>(
      [&](auto mask) { return Grid::from_mask(shape, mask, movement, meaning); });
  if (!host::skip_absent()) with_costs([&](Costs costs) { grid.set_costs(costs); });
  give_grid(std::move(grid));
}

LEEWAVE_EXPORT(gridFromCosts) {
  const Shape shape = take_shape();
  const Movement movement = take_movement().or_defaults();
  give_grid(with_costs([&](Costs costs) { return Grid::from_costs(shape, costs, movement); }));
}

LEEWAVE_EXPORT(copyGrid) { give_grid(take_grid()); }

LEEWAVE_EXPORT(gridForAgent) {
  const Grid& grid = take_grid();
  give_grid(grid.for_agent({.size = take_integer(), .radius = take_number()}));
}

LEEWAVE_EXPORT(movement) {
  const Movement movement = take_grid().movement();
  give(movement.directions());
  give(to_string(movement.diagonal));
  give(to_string(movement.corners));
}

LEEWAVE_EXPORT(isOpen) {
  const Grid& grid = take_grid();
  give(grid.is_open(take_cell()) ? 1 : 0);
}

LEEWAVE_EXPORT(costAt) {
  const Grid& grid = take_grid();
  give(grid.cost(take_cell()));
}

LEEWAVE_EXPORT(passable) {
  const Grid& grid = take_grid();
  give_filled<std::uint8_t>(grid.shape().size(), [&](auto out) { grid.copy_mask(out); });
}

LEEWAVE_EXPORT(setOpen) {
  Grid& grid = take_grid();
  const bool open = take_flag();
  for (const Cell cell : take_cells_of(grid)) grid.set_open(cell, open);
}

LEEWAVE_EXPORT(setCost) {
  Grid& grid = take_grid();
  const double cost = take_number();
  for (const Cell cell : take_cells_of(grid)) grid.set_cost(cell, cost);
}

LEEWAVE_EXPORT(setOneWay) {
  Grid& grid = take_grid();
  const Direction arrow = host::skip_absent() ? Direction::none : parse_arrow(take_text());
  for (const Cell cell : take_cells_of(grid)) grid.set_one_way(cell, arrow);
}

LEEWAVE_EXPORT(setThinWall) {
  Grid& grid = take_grid();
  std::vector<Direction> sides(take_integer());
  for (Direction& side : sides) side = parse_side(take_text());
  const bool is_wall = take_flag();
  for (const Cell cell : take_cells_of(grid)) {
    for (const Direction side : sides) grid.set_thin_wall(cell, side, is_wall);
  }
}

LEEWAVE_EXPORT(addLink) {
  Grid& grid = take_grid();
  grid.add_link({take_cell(), take_cell(), take_number()});
}

LEEWAVE_EXPORT(addPortal) {
  Grid& grid = take_grid();
  grid.add_portal(take_array<Cell>());
}

}  // namespace leewave::web
