// The grid on which a point moves as a large agent does.
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "bits/packing.hpp"
#include "grid/clearance.hpp"
#include "grid/terrain.hpp"
#include "leewave/error.hpp"
#include "leewave/grid.hpp"

namespace leewave {
namespace {

void require_agent(Agent agent) {
  if (agent.size < 1) {
    throw Error{"the agent's size is " + std::to_string(agent.size) + "; give 1 or more"};
  }
  if (!std::isfinite(agent.radius) || agent.radius < 0) {
    throw Error{"the agent's radius is " + detail::number_text(agent.radius) + "; give 0 or more"};
  }
  if (agent.size > 1 && agent.radius > 0) {
    throw Error{"an agent has a size or a radius, and this one has both; give one of them"};
  }
}

/// Where an agent is clear of all thin walls, on a lattice of half cells: each cell's centre,
/// corners and the middles of its sides. The point of a thin wall that is nearest to one of those
/// is another, so the wall can be taken for its ends and its middle. Likewise an agent that is
/// clear at both ends of a straight step, and half way, is clear all along it.
class ThinWallClearance {
 public:
  ThinWallClearance(const detail::Terrain& terrain, Agent agent) {
    if (terrain.thin_walls.empty()) return;
    const Shape shape{(2 * terrain.shape.rows) + 1, (2 * terrain.shape.cols) + 1};
    detail::BitPlane free{shape};
    std::fill_n(free.band(0), free.tiles().size() * detail::kTileSide, ~0U);
    for (const auto [cell, side] : terrain.thin_walls.list()) {
      const Cell middle = centre_of(cell) + offset(side);
      const Cell along{offset(side).col, offset(side).row};
      for (const Cell point : {middle - along, middle, middle + along}) free.set(point, false);
    }
    // A square may have a thin wall along its border, so only its inside counts.
    const Agent doubled{(2 * std::min(agent.size, shape.rows)) - 1, 2 * agent.radius};
    detail::Clearance clearance{free, shape, doubled, 0};
    clear_ = detail::BitPlane{shape};
    std::vector<std::uint8_t> fits(shape.cols);
    for (std::int32_t row = 0; row < shape.rows; ++row) {
      clearance.fill(row, fits);
      for (std::int32_t col = 0; col < shape.cols; ++col) clear_.set({row, col}, fits[col] != 0);
    }
  }

  /// Closes the cells of a row at which the agent lies across a thin wall.
  void narrow(std::int32_t row, std::span<std::uint8_t> fits) const {
    for (std::int32_t col = 0; col < std::ssize(fits) && !clear_.empty(); ++col) {
      if (!clear_.test(centre_of({row, col}))) fits[col] = 0;
    }
  }

  /// Walls off the steps that would brush a thin wall. Beside a closed cell that matters only to a
  /// diagonal that cuts its corner.
  void wall_off_steps(detail::Terrain& terrain) const {
    const int least_open = terrain.movement.corners == Corners::never ? 2 : 1;
    for (std::size_t i = 0; i < terrain.shape.size() && !clear_.empty(); ++i) {
      const Cell cell = terrain.shape.cell(i);
      for (const Direction side : {Direction::down, Direction::right}) {
        const Cell next = cell + offset(side);
        if (!terrain.shape.contains(next) || is_clear(cell, side)) continue;
        const int open = (terrain.open.test(cell) ? 1 : 0) + (terrain.open.test(next) ? 1 : 0);
        if (open >= least_open) terrain.set_wall(terrain.margin_walls, {cell, side}, true);
      }
    }
  }

 private:
  static Cell centre_of(Cell cell) { return cell + cell + Cell{1, 1}; }

  bool is_clear(Cell from, Direction step) const {
    const Cell middle = centre_of(from) + offset(step);
    return clear_.test(middle - offset(step)) && clear_.test(middle) &&
           clear_.test(middle + offset(step));
  }

  detail::BitPlane clear_;
};

/// Closes the open cells that are not among `fits`, and adds them to the margin.
void keep_only(const detail::BitPlane& fits, detail::Terrain& terrain) {
  if (terrain.margin_cells.empty()) terrain.margin_cells = detail::BitPlane{terrain.shape};
  for (std::int32_t band = 0; band < fits.tiles().rows; ++band) {
    for (std::int32_t col = 0; col < terrain.shape.cols; ++col) {
      std::uint32_t lost = terrain.open.band(band)[col] & ~fits.band(band)[col];
      terrain.margin_cells.band(band)[col] |= lost;
      for (; lost != 0 && !terrain.costs.empty(); lost &= lost - 1) {
        terrain.costs.note_open({(band * detail::kTileSide) + std::countr_zero(lost), col}, false);
      }
    }
  }
  terrain.open = fits;
}

}  // namespace

Grid Grid::for_agent(Agent agent) const {
  require_agent(agent);
  if (agent.size == 1 && agent.radius == 0) return *this;
  detail::Clearance walls{terrain_->open, shape(), agent, 1};
  const ThinWallClearance thin{*terrain_, agent};
  const Grid fits = from_rows(shape(), [&](std::int32_t row, std::span<std::uint8_t> open) {
    walls.fill(row, open);
    thin.narrow(row, open);
  });
  auto terrain = std::make_unique<detail::Terrain>(*terrain_);
  keep_only(fits.terrain_->open, *terrain);
  thin.wall_off_steps(*terrain);
  return Grid{std::move(terrain)};
}

std::optional<Margin> Grid::margin() const {
  if (terrain_->margin_cells.empty()) return std::nullopt;
  Margin margin{std::vector<std::uint8_t>(shape().size()), terrain_->margin_walls.list()};
  for (std::int32_t row = 0; row < shape().rows; ++row) {
    detail::unpack_row(terrain_->margin_cells, row,
                       std::span{margin.cells}.subspan(shape().index({row, 0}), shape().cols));
  }
  return margin;
}

void Grid::set_margin(const Margin& margin) {
  for (const auto [cell, side] : margin.walls) {
    shape().require(cell, "thin wall's cell");
    parse_side(to_string(side));
  }
  terrain_->margin_cells = from_mask(shape(), margin.cells).terrain_->open;
  detail::ThinWalls& walls = terrain_->margin_walls;
  for (const ThinWall wall : walls.list()) terrain_->set_wall(walls, wall, false);
  for (const ThinWall wall : margin.walls) terrain_->set_wall(walls, wall, true);
}

}  // namespace leewave
