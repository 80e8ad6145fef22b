// The edits of a Grid.
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "bits/packing.hpp"
#include "grid/terrain.hpp"
#include "leewave/grid.hpp"

namespace leewave {

void Grid::set_open(Cell cell, bool open) {
  if (is_open(cell) == open) return;
  const std::uint32_t* tile = terrain_->open.tile(detail::tile_of(cell));
  terrain_->texture.add(detail::measure_texture(tile, 1), -1);
  terrain_->open.set(cell, open);
  terrain_->texture.add(detail::measure_texture(tile, 1));
  terrain_->costs.note_open(cell, open);
  terrain_->note_edit_at(cell);
  terrain_->provide_jump_points();
}

void Grid::set_cost(Cell cell, double cost) { set_cost({&cell, 1}, {&cost, 1}); }

void Grid::set_cost(std::span<const Cell> cells, std::span<const double> costs) {
  detail::require_size("cost", costs.size(), cells.size(), "cells");
  for (std::size_t i = 0; i < cells.size(); ++i) {
    shape().require(cells[i], "cell");
    detail::require_valid_cost(cells[i], costs[i]);
  }
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!std::isinf(costs[i])) terrain_->costs.set(cells[i], costs[i], is_open(cells[i]));
    set_open(cells[i], !std::isinf(costs[i]));
  }
  terrain_->provide_jump_points();
}

void Grid::set_costs(Costs costs) {
  detail::BitPlane open = terrain_->open;
  terrain_->costs = std::visit(
      [&](auto values) {
        detail::require_size("cost", values.size(), shape().size(), "cells");
        return detail::CostPlane::from_array(shape(), values.data(), open);
      },
      costs);
  terrain_->open = std::move(open);
  terrain_->measure();
  ++terrain_->revision;
}

void Grid::set_one_way(Cell cell, Direction arrow) {
  shape().require(cell, "one-way cell");
  if (arrow != Direction::none) parse_arrow(to_string(arrow));
  if (terrain_->arrow(cell) == arrow) return;
  terrain_->barred.allocate();
  for (int i = 0; i < 4; ++i) terrain_->arrows.set(i, cell, arrow == static_cast<Direction>(i));
  terrain_->bar_steps_at(cell);
}

void Grid::set_thin_wall(Cell cell, Direction side, bool wall) {
  shape().require(cell, "thin wall's cell");
  terrain_->set_wall(terrain_->thin_walls, {cell, parse_side(to_string(side))}, wall);
}

void Grid::add_portal(std::span<const Cell> cells) {
  for (const Cell cell : cells) shape().require(cell, "portal cell");
  terrain_->links.add_portal(cells);
  for (const Cell cell : cells) {
    terrain_->note_edit_at(cell);
    if (!terrain_->links.are_few()) break;  // The jump points know only of a few.
  }
}

void Grid::add_link(Link link) {
  shape().require(link.from, "link's start");
  shape().require(link.to, "link's end");
  terrain_->links.add_link(link);
  terrain_->note_edit_at(link.from);
}

}  // namespace leewave
