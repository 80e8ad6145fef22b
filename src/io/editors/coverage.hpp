// The cells that an object's outline takes.
#pragma once

#include <span>
#include <vector>

#include "io/editors/editor_map.hpp"

namespace leewave::io {

/// The cells of a row from column `begin` up to `end`.
struct CellRun {
  std::int32_t row;
  std::int32_t begin;
  std::int32_t end;
};

Box box_around(std::span<const Point> points);

// Here points are in cell widths from the grid's top left corner, and cells outside are left out.

/// The one cell under the middle of the outline.
std::vector<CellRun> cell_under(std::span<const Point> outline, Shape shape);
/// Each cell whose centre the polygon covers, or else the one under its middle.
std::vector<CellRun> cells_inside(std::span<const Point> polygon, Shape shape);
/// Each cell that the line passes through.
std::vector<CellRun> cells_along(std::span<const Point> line, Shape shape);

/// How many rows the sides of the outline cross, all told.
std::int64_t rows_crossed(std::span<const Point> outline, Shape shape);

/// The first of `count` rows or columns whose centre lies at `edge` or beyond it.
std::int32_t first_centre_from(double edge, std::int32_t count);

}  // namespace leewave::io
