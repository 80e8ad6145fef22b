#include "io/editors/coverage.hpp"

#include <algorithm>
#include <cmath>

namespace leewave::io {
namespace {

/// Turning an outline by a right angle leaves errors far smaller than this.
constexpr double kRoundingSlack = 1e-9;

std::int32_t clamped(double value, std::int32_t count) {
  return value > 0 ? static_cast<std::int32_t>(std::min<double>(value, count)) : 0;
}

double x_at(Point a, Point b, double y) { return a.x + ((y - a.y) / (b.y - a.y) * (b.x - a.x)); }

}  // namespace

Box box_around(std::span<const Point> points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  return {{left.x, top.y}, {right.x, bottom.y}};
}

Point middle_of(std::span<const Point> points) {
  const auto [low, high] = box_around(points);
  return {(low.x + high.x) / 2, (low.y + high.y) / 2};
}

Outline outline_of(const Box& box) {
  return {{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}};
}

bool covers(std::span<const CellRun> runs, Cell cell) {
  const auto after = std::ranges::upper_bound(
      runs, cell, {}, [](const CellRun& run) { return Cell{run.row, run.begin}; });
  return after != runs.begin() && std::prev(after)->row == cell.row &&
         cell.col < std::prev(after)->end;
}

void merge_runs(std::vector<CellRun>& runs) {
  std::ranges::sort(runs);
  std::size_t kept = 0;
  for (const CellRun& run : runs) {
    CellRun* last = kept > 0 ? &runs[kept - 1] : nullptr;
    if (last != nullptr && last->row == run.row && run.begin <= last->end) {
      last->end = std::max(last->end, run.end);
    } else {
      runs[kept++] = run;
    }
  }
  runs.resize(kept);
}

std::int32_t first_centre_from(double edge, std::int32_t count) {
  return clamped(std::ceil(edge - 0.5 - kRoundingSlack), count);
}

std::int64_t lines_crossed(std::span<const Point> outline, Shape shape) {
  const auto cell_from = [&](Point point) {
    return Cell{first_centre_from(point.y, shape.rows), first_centre_from(point.x, shape.cols)};
  };
  std::int64_t lines = 0;
  Cell from = cell_from(outline.back());
  for (const Point point : outline) {
    const Cell to = cell_from(point);
    lines += std::abs(to.row - from.row) + std::abs(to.col - from.col);
    from = to;
  }
  return lines;
}

std::vector<CellRun> cell_under(Point point, Shape shape) {
  const double x = point.x + kRoundingSlack;
  const double y = point.y + kRoundingSlack;
  if (x >= 0 && x < shape.cols && y >= 0 && y < shape.rows) {
    const auto col = static_cast<std::int32_t>(x);
    return {{static_cast<std::int32_t>(y), col, col + 1}};
  }
  return {};
}

std::vector<CellRun> cells_inside(std::span<const Point> polygon, Shape shape) {
  // Along the middle of a row, the outline is crossed into and out of the polygon in turn.
  std::vector<Cell> crossings;
  Point from = polygon.back();
  for (const Point to : polygon) {
    const std::int32_t end = first_centre_from(std::max(from.y, to.y), shape.rows);
    for (std::int32_t row = first_centre_from(std::min(from.y, to.y), shape.rows); row < end;
         ++row) {
      crossings.push_back({row, first_centre_from(x_at(from, to, row + 0.5), shape.cols)});
    }
    from = to;
  }
  std::ranges::sort(crossings);
  std::vector<CellRun> runs;
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
    if (crossings[i].col == crossings[i + 1].col) continue;
    runs.push_back({crossings[i].row, crossings[i].col, crossings[i + 1].col});
  }
  return runs;
}

std::vector<CellRun> cells_along(std::span<const Point> line, Shape shape) {
  std::vector<CellRun> runs;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Point top = line[i - 1].y < line[i].y ? line[i - 1] : line[i];
    const Point bottom = line[i - 1].y < line[i].y ? line[i] : line[i - 1];
    const std::int32_t last = clamped(std::floor(bottom.y) + 1, shape.rows);
    for (std::int32_t row = clamped(top.y, shape.rows); row < last; ++row) {
      const double enters = row <= top.y ? top.x : x_at(top, bottom, row);
      const double leaves = row + 1 > bottom.y ? bottom.x : x_at(top, bottom, row + 1);
      const CellRun run{row, clamped(std::min(enters, leaves), shape.cols),
                        clamped(std::floor(std::max(enters, leaves)) + 1, shape.cols)};
      if (run.begin < run.end) runs.push_back(run);
    }
  }
  return runs;
}

}  // namespace leewave::io
