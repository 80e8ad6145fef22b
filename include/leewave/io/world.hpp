// Metres and cells, for a robot's map.
#pragma once

#include "leewave/cell.hpp"

namespace leewave::io {

/// A place in the world, in metres.
struct Point {
  double x = 0;
  double y = 0;

  friend bool operator==(const Point&, const Point&) = default;
};

/// Where a grid lies in the world. With no yaw, x grows with the column and y towards row 0.
struct WorldFrame {
  Shape shape;
  /// The width of a cell, in metres.
  double resolution = 1;
  /// The outer corner of the bottom left cell.
  Point origin;
  /// How far the grid is turned about that corner, counter-clockwise, in radians.
  double yaw = 0;

  Point centre_of(Cell cell) const;
  /// Throws Error, giving the map's extent, for a point outside it.
  Cell cell_at(Point point) const;
  /// A length in cell widths, such as Agent::radius.
  double to_cells(double metres) const;
};

}  // namespace leewave::io
