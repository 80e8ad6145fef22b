#include "leewave/grid.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "bits/packing.hpp"
#include "grid/masks.hpp"
#include "grid/terrain.hpp"
#include "leewave/error.hpp"

namespace leewave {
namespace {

using detail::kTileSide;
using detail::Terrain;

/// Packs the rows of `mask`, at most a band of them, from `first_row` on.
void pack_rows(Terrain& terrain, std::int32_t first_row, std::span<const std::uint8_t> mask,
               Mask meaning) {
  const Shape band{std::min(kTileSide, terrain.shape.rows - first_row), terrain.shape.cols};
  if (!detail::pack_band(band, mask.data(), meaning, terrain.open.band(first_row / kTileSide))) {
    detail::refuse_mask(band, mask, first_row);
  }
}

}  // namespace

Grid::Grid(std::unique_ptr<Terrain> terrain) : terrain_{std::move(terrain)} { terrain_->measure(); }

Grid Grid::from_mask(Shape shape, std::span<const std::uint8_t> mask, Movement movement,
                     Mask meaning) {
  auto terrain = std::make_unique<Terrain>(shape, movement);
  detail::require_size("the mask", mask.size(), shape.size(), "cells");
  for (std::int32_t row = 0; row < shape.rows; row += kTileSide) {
    pack_rows(*terrain, row, mask.subspan(shape.index({row, 0})), meaning);
  }
  return Grid{std::move(terrain)};
}

Grid Grid::from_rows(Shape shape,
                     const std::function<void(std::int32_t, std::span<std::uint8_t>)>& fill,
                     Movement movement) {
  auto terrain = std::make_unique<Terrain>(shape, movement);
  std::vector<std::uint8_t> band(shape.index({std::min(kTileSide, shape.rows), 0}));
  for (std::int32_t first = 0; first < shape.rows; first += kTileSide) {
    for (std::int32_t row = 0; row < std::min(kTileSide, shape.rows - first); ++row) {
      fill(first + row, std::span{band}.subspan(shape.index({row, 0}), shape.cols));
    }
    pack_rows(*terrain, first, band, Mask::passable);
  }
  return Grid{std::move(terrain)};
}

Grid Grid::from_matrix(const std::vector<std::vector<int>>& rows, Movement movement) {
  const Shape shape = Shape::checked(std::ssize(rows), rows.empty() ? 0 : std::ssize(rows[0]));
  const auto fill = [&](std::int32_t row, std::span<std::uint8_t> open) {
    const std::vector<int>& values = rows[row];
    if (values.size() != open.size()) {
      detail::require_size("row " + std::to_string(row), values.size(), open.size(), "columns");
    }
    for (std::int32_t col = 0; col < shape.cols; ++col) {
      if ((values[col] & ~1) != 0) detail::refuse_mask_value({row, col}, values[col]);
      open[col] = static_cast<std::uint8_t>(values[col]);
    }
  };
  return from_rows(shape, fill, movement);
}

Grid Grid::from_costs(Shape shape, Costs costs, Movement movement) {
  const auto fill = [](std::int32_t, std::span<std::uint8_t> open) { std::ranges::fill(open, 1); };
  Grid grid = from_rows(shape, fill, movement);
  grid.set_costs(costs);
  return grid;
}

Grid::Grid(const Grid& other) : terrain_{std::make_unique<Terrain>(*other.terrain_)} {}

Grid& Grid::operator=(const Grid& other) {
  if (this != &other) *this = Grid{other};
  return *this;
}

Grid::Grid(Grid&& other) noexcept = default;

// The terrain keeps its address, so that searchers see the assignment as an edit.
Grid& Grid::operator=(Grid&& other) noexcept {
  if (!terrain_ || !other.terrain_) {
    terrain_.swap(other.terrain_);
  } else if (this != &other) {
    const std::uint64_t revision = std::max(terrain_->revision, other.terrain_->revision) + 1;
    std::swap(*terrain_, *other.terrain_);
    terrain_->revision = other.terrain_->revision = revision;
  }
  return *this;
}

Grid::~Grid() = default;

Shape Grid::shape() const { return terrain_->shape; }
Movement Grid::movement() const { return terrain_->movement; }
bool Grid::has_costs() const { return !terrain_->costs.is_all_ones(); }

bool Grid::has_integer_costs() const { return terrain_->costs.whole(); }

bool Grid::has_integer_distances() const {
  return has_integer_costs() && terrain_->has_whole_steps();
}

bool Grid::is_open(Cell cell) const {
  shape().require(cell, "cell");
  return terrain_->open.test(cell);
}

double Grid::cost(Cell cell) const {
  return is_open(cell) ? terrain_->costs.at(cell) : std::numeric_limits<double>::infinity();
}

Direction Grid::arrow(Cell cell) const {
  shape().require(cell, "cell");
  return terrain_->arrow(cell);
}

bool Grid::has_thin_wall(Cell cell, Direction side) const {
  shape().require(cell, "cell");
  return terrain_->thin_walls.has(cell, parse_side(to_string(side)));
}

void Grid::copy_mask(std::span<std::uint8_t> out) const {
  detail::require_size("the output", out.size(), shape().size(), "cells");
  for (std::int32_t row = 0; row < shape().rows; ++row) {
    detail::unpack_row(terrain_->open, row, out.subspan(shape().index({row, 0}), shape().cols));
  }
}

void Grid::copy_costs(std::span<double> out) const {
  detail::require_size("the output", out.size(), shape().size(), "cells");
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = terrain_->costs.at(shape().cell(i));
}

std::vector<OneWay> Grid::one_way_cells() const {
  std::vector<OneWay> cells;
  terrain_->arrows.for_each(
      [&](int arrow, Cell cell) { cells.push_back({cell, static_cast<Direction>(arrow)}); });
  std::ranges::sort(cells, {}, &OneWay::cell);
  return cells;
}

std::vector<ThinWall> Grid::thin_walls() const { return terrain_->thin_walls.list(); }

const std::vector<std::vector<Cell>>& Grid::portals() const { return terrain_->links.portals(); }
const std::vector<Link>& Grid::links() const { return terrain_->links.one_way(); }

std::size_t Grid::memory() const {
  return sizeof(Terrain) + terrain_->open.memory() + terrain_->jump_points.memory() +
         terrain_->costs.memory() + terrain_->barred.memory() + terrain_->arrows.memory() +
         terrain_->thin_walls.memory() + terrain_->margin_cells.memory() +
         terrain_->margin_walls.memory() + terrain_->links.memory();
}

bool Grid::operator==(const Grid& other) const {
  const auto parts = [](const Terrain& of) {
    return std::tie(of.shape, of.movement, of.open, of.arrows, of.thin_walls, of.links.portals(),
                    of.links.one_way(), of.margin_cells, of.margin_walls, of.costs);
  };
  return parts(*terrain_) == parts(*other.terrain_);
}

}  // namespace leewave
