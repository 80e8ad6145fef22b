// The cells that an outline takes.
#pragma once

#include <span>
#include <vector>

#include "io/editors/editor_map.hpp"

namespace leewave::io {

Box box_around(std::span<const Point> points);
Point middle_of(std::span<const Point> points);
Outline outline_of(const Box& box);

// Here points are in cell widths from the grid's top left corner, and cells outside are left out.
// Runs of cells come in reading order.

constexpr Point centre_of(Cell cell) { return {cell.col + 0.5, cell.row + 0.5}; }

/// The cell that holds the point; on a border, the one after it.
std::vector<CellRun> cell_under(Point point, Shape shape);
/// Each cell whose centre the polygon covers.
std::vector<CellRun> cells_inside(std::span<const Point> polygon, Shape shape);
/// Each cell that the line passes through, in the order of the line.
std::vector<CellRun> cells_along(std::span<const Point> line, Shape shape);

bool covers(std::span<const CellRun> runs, Cell cell);
/// Lengthens the last run by the cell if it can.
inline void append_cell(std::vector<CellRun>& runs, Cell cell) {
  if (runs.empty() || runs.back().row != cell.row || runs.back().end != cell.col) {
    runs.push_back({cell.row, cell.col, cell.col});
  }
  ++runs.back().end;
}
/// Sorts the runs, and joins those that overlap or touch.
void merge_runs(std::vector<CellRun>& runs);

template <class Visit>
void for_each_cell(std::span<const CellRun> runs, Visit visit) {
  for (const CellRun& run : runs) {
    for (Cell cell{run.row, run.begin}; cell.col < run.end; ++cell.col) visit(cell);
  }
}

/// How many rows and columns the sides of the outline cross, all told.
std::int64_t lines_crossed(std::span<const Point> outline, Shape shape);

/// The first of `count` rows or columns whose centre lies at `edge` or beyond it.
std::int32_t first_centre_from(double edge, std::int32_t count);

}  // namespace leewave::io
