// Where an editor's floors lie in the one grid.
#pragma once

#include <span>
#include <vector>

#include "io/editors/editor_map.hpp"

namespace leewave::io {

/// A rectangle of cells.
struct Window {
  Cell at;
  Shape size;

  bool contains(Cell cell) const { return size.contains(cell - at); }
};

/// For each floor, the first of those that it touches along an edge, directly or through others.
std::vector<std::size_t> touching_groups(std::span<const EditorFloor> floors,
                                         std::span<const Box> boxes);

/// Planes lie side by side, in rows if they are many, with a wall between each two.
class FloorPlan {
 public:
  /// `boxes` has the area of each floor. Throws Error for two that overlap, and past the limits.
  FloorPlan(std::span<const EditorFloor> floors, std::span<const Box> boxes, double cell_size);

  Shape shape() const { return shape_; }
  double in_cells(double length) const { return length / cell_size_; }
  /// From the grid's top left corner.
  Point in_cells(Point point, std::size_t floor) const {
    const Plane& plane = planes_[plane_of_[floor]];
    return {in_cells(point.x - plane.box.low.x) + plane.window.at.col,
            in_cells(point.y - plane.box.low.y) + plane.window.at.row};
  }
  /// The floor's plane, outside which nothing of it counts.
  Window window_of(std::size_t floor) const { return planes_[plane_of_[floor]].window; }
  /// Those that have any cells.
  const std::vector<Floor>& floors() const { return floors_; }
  /// False for a lone map whose cells are its editor's own.
  bool needs_floors() const { return floors_.size() != 1 || floors_.front().origin != Cell{}; }
  /// For messages about a map that cannot be made a level: "2,15 (x 3, y 2)".
  std::string describe(Cell cell) const;

 private:
  struct Plane {
    Box box;
    Window window;
  };

  void arrange_planes();

  double cell_size_;
  std::vector<Plane> planes_;
  std::vector<std::size_t> plane_of_;
  std::vector<Floor> floors_;
  Shape shape_;
};

}  // namespace leewave::io
