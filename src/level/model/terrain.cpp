// A level as a Grid.
#include "level/model/terrain.hpp"

#include <algorithm>
#include <limits>

#include "base/directions.hpp"

namespace leewave {
namespace {

constexpr bool blocks_terrain(Kind kind, Locks locks) {
  return kind == Kind::wall || (kind == Kind::lock && locks == Locks::closed);
}

bool is_closed(const Level& level, Cell cell) {
  return level.starts_closed(cell) || level.erased(cell) > Kind::wall;
}

bool can_slip_past(const Level& level, Cell lock) {
  const auto is_open = [&](Cell cell) {
    return level.kind(cell) != Kind::wall && level.erased(cell) == Kind::floor &&
           !is_closed(level, cell);
  };
  return std::ranges::any_of(detail::kAllDirections, [&](Direction corner) {
    const Cell across = lock + offset(corner);
    return is_diagonal(corner) && level.shape().contains(across) && !is_open(across) &&
           is_open({lock.row, across.col}) && is_open({across.row, lock.col}) &&
           !level.thin_wall_met(lock, corner);
  });
}

void add_special_cells(const Level& level, Locks locks, Grid& grid) {
  for (const Cell cell : level.special_cells()) {
    const Meaning& is = level.given_meaning(cell);
    if (const Kind mover = detail::kind_that_dictates(is); mover != Kind::floor) {
      throw Error{"a path on a grid cannot follow the " + level.describe(cell, mover) +
                  ", which dictates a step; solve the level, or give that cell another meaning"};
    }
    if (is.link && is.link != cell) grid.add_link({cell, *is.link, 1});
    if (locks == Locks::closed && level.starts_closed(cell)) grid.set_open(cell, false);
  }
}

void add_thin_walls_and_portals(const Level& level, Grid& grid) {
  const Shape shape = level.shape();
  for (std::int32_t row = 0; level.has_thin_walls() && row < shape.rows; ++row) {
    for (std::int32_t col = 0; col < shape.cols; ++col) {
      // Both cells have each wall between them, so two sides of each are all of those.
      for (const Direction way : {Direction::down, Direction::right}) {
        if ((level.thin_walls({row, col}) & side(way)) != 0 &&
            shape.contains(Cell{row, col} + offset(way))) {
          grid.set_thin_wall({row, col}, way);
        }
      }
    }
  }
  for (const Portal& portal : level.portals()) {
    if (portal.cells.size() > 1) grid.add_portal(portal.cells);
  }
}

}  // namespace

std::optional<Cell> detail::lock_squeezed_past(const Level& level, Movement movement) {
  for (std::size_t at = 0; movement.corners == Corners::squeeze && at < level.shape().size();
       ++at) {
    const Cell cell = level.shape().cell(at);
    if (is_closed(level, cell) && can_slip_past(level, cell)) return cell;
  }
  return std::nullopt;
}

Grid detail::plain_ground(const Level& level, std::span<const Cell> left_out) {
  const Shape shape = level.shape();
  Grid ground = Grid::from_rows(shape, [&](std::int32_t row, std::span<std::uint8_t> open) {
    std::ranges::transform(level.kinds().subspan(shape.index({row, 0}), shape.cols), open.begin(),
                           [](Kind kind) { return kind != Kind::wall; });
    for (const Cell cell : std::ranges::equal_range(left_out, row, {}, &Cell::row))
      open[cell.col] = 0;
  });
  add_thin_walls_and_portals(level, ground);
  return ground;
}

template <class Cost>
void Level::give_costs_to(Grid& grid) const {
  std::vector<Cost> costs(shape_.size());
  if (object_of_.empty() && options_.costs.empty()) {
    std::vector<Cost> of_entry;
    for (const Legend::Entry& entry : legend_->entries()) {
      // A cost that no cell has may be too high for the type.
      of_entry.push_back(
          static_cast<Cost>(std::min(entry.meaning.cost, std::max(highest_cost_, 1.0))));
    }
    const auto look_up = [table = of_entry.data()](auto entry) { return table[entry]; };
    std::visit([&](const auto& cells) { std::ranges::transform(cells, costs.begin(), look_up); },
               entries_);
  } else {
    for (std::size_t at = 0; at < costs.size(); ++at)
      costs[at] = static_cast<Cost>(listed_cost(at));
  }
  grid.set_costs(std::span<const Cost>{costs});
}

Grid Level::grid(MovementOptions instead, Locks locks) const {
  const Movement chosen = movement(instead);
  if (const auto lock =
          locks == Locks::closed ? detail::lock_squeezed_past(*this, chosen) : std::nullopt) {
    throw Error{"with corners set to squeeze, a path could slip past the " +
                std::string{to_string(erased(*lock) == Kind::floor ? kind(*lock) : erased(*lock))} +
                " at " + to_string(*lock) + "; choose another corner rule, or solve the level"};
  }
  const auto fill = [&](std::int32_t row, std::span<std::uint8_t> open) {
    std::ranges::transform(kinds().subspan(shape_.index({row, 0}), shape_.cols), open.begin(),
                           [locks](Kind kind) { return blocks_terrain(kind, locks) ? 0 : 1; });
    for (std::int32_t col = 0; !erased_.empty() && col < shape_.cols; ++col) {
      const Kind under = erased({row, col});
      if (blocks_terrain(under == Kind::gate ? Kind::lock : under, locks)) open[col] = 0;
    }
  };
  Grid terrain = Grid::from_rows(shape_, fill, chosen);
  if (!has_integer_costs_) {
    give_costs_to<double>(terrain);
  } else if (highest_cost_ > std::numeric_limits<std::uint8_t>::max()) {
    give_costs_to<std::int32_t>(terrain);
  } else if (has_costs()) {
    give_costs_to<std::uint8_t>(terrain);
  }
  for (const auto& [cell, arrow] : one_way_cells_) terrain.set_one_way(cell, arrow);
  add_thin_walls_and_portals(*this, terrain);
  add_special_cells(*this, locks, terrain);
  return terrain;
}

}  // namespace leewave
