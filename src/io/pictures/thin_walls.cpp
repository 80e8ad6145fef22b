// Thin walls, as lines along the borders of cells.
#include <algorithm>

#include "io/pictures/scene.hpp"

namespace leewave::io {
namespace {

/// More than a maze of 512 by 512 has.
constexpr std::size_t kMostThinWallLines = 200'000;

/// Appends both ends of each straight stretch that runs `along`.
void add_stretches(const Scene& scene, Direction along, std::vector<Point>& ends) {
  const Shape shape = scene.sheet->shape;
  const bool is_level = along == Direction::right;
  for (std::int32_t border = 0; border <= (is_level ? shape.rows : shape.cols); ++border) {
    bool is_inside = false;
    for (std::int32_t at = 0; at <= (is_level ? shape.cols : shape.rows); ++at) {
      const Cell corner = is_level ? Cell{border, at} : Cell{at, border};
      if (has_thin_wall(*scene.sheet, corner, along) == is_inside) continue;
      is_inside = !is_inside;
      ends.push_back(scene.centre_of(corner) - (Point{0.5, 0.5} * scene.cell));
    }
    if (ends.size() > 2 * kMostThinWallLines) return;
  }
}

}  // namespace

bool draw_thin_walls(Scene& scene) {
  if (scene.sheet->thin_walls.empty()) return true;
  const std::int32_t width = std::max(1, (scene.cell + 2) / 7);
  Line line{.width = static_cast<double>(width), .in_pairs = true};
  add_stretches(scene, Direction::right, line.points);
  add_stretches(scene, Direction::down, line.points);
  if (line.points.size() > 2 * kMostThinWallLines) return false;
  // A line of odd width is sharp only through the middle of a pixel.
  for (Point& point : line.points) point = point + (Point{0.5, 0.5} * (width % 2));
  scene.figures.push_back({std::move(line), ground_palette().at(ground::kWall)});
  return true;
}

}  // namespace leewave::io
