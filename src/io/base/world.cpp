#include "leewave/io/world.hpp"

#include <fmt/format.h>

#include <cmath>

#include "leewave/error.hpp"

namespace leewave::io {
namespace {

/// Decimal lengths are not exact in binary: 0.15 / 0.05 falls just short of 3.
double without_noise(double value) { return (std::round(value * 1e9) / 1e9) + 0.0; }

/// The point that lies so many cells along the grid's rows and up its columns from its origin.
Point point_in(const WorldFrame& frame, double along, double up) {
  const double cos = std::cos(frame.yaw) * frame.resolution;
  const double sin = std::sin(frame.yaw) * frame.resolution;
  return {without_noise(frame.origin.x + (along * cos) - (up * sin)),
          without_noise(frame.origin.y + (along * sin) + (up * cos))};
}

}  // namespace

Point WorldFrame::centre_of(Cell cell) const {
  return point_in(*this, cell.col + 0.5, shape.rows - cell.row - 0.5);
}

Cell WorldFrame::cell_at(Point point) const {
  const double dx = point.x - origin.x;
  const double dy = point.y - origin.y;
  const double along = std::floor(to_cells((dx * std::cos(yaw)) + (dy * std::sin(yaw))));
  const double up = std::floor(to_cells((dy * std::cos(yaw)) - (dx * std::sin(yaw))));
  if (along >= 0 && along < shape.cols && up >= 0 && up < shape.rows) {
    return {shape.rows - 1 - static_cast<std::int32_t>(up), static_cast<std::int32_t>(along)};
  }
  const Point opposite = point_in(*this, shape.cols, shape.rows);
  throw Error{
      fmt::format("{:g}m,{:g}m is outside the map, whose corners are {:g}m,{:g}m and "
                  "{:g}m,{:g}m",
                  point.x, point.y, origin.x, origin.y, opposite.x, opposite.y)};
}

double WorldFrame::to_cells(double metres) const { return without_noise(metres / resolution); }

}  // namespace leewave::io
