// Thin walls, as lines along the borders of cells.
#include <algorithm>

#include "io/pictures/scene.hpp"

namespace leewave::io {
namespace {

/// More than a maze of 512 by 512 has.
constexpr std::size_t kMostThinWallLines = 200'000;

/// Appends both ends of each straight stretch that runs `along`.
void add_stretches(const Scene& scene, const Panel& panel, Direction along,
                   std::vector<Point>& ends) {
  const bool is_level = along == Direction::right;
  const auto [borders, length] = is_level ? panel.size : Shape{panel.size.cols, panel.size.rows};
  for (std::int32_t border = 0; border <= borders; ++border) {
    bool is_inside = false;
    for (std::int32_t at = 0; at <= length; ++at) {
      const Cell corner = panel.at + (is_level ? Cell{border, at} : Cell{at, border});
      if ((at < length && has_thin_wall(*scene.sheet, corner, along)) == is_inside) continue;
      is_inside = !is_inside;
      ends.push_back(scene.corner_of(corner, panel));
    }
    if (ends.size() > 2 * kMostThinWallLines) return;
  }
}

}  // namespace

bool draw_thin_walls(Scene& scene) {
  if (scene.sheet->thin_walls.empty()) return true;
  const std::int32_t width = std::max(1, (scene.cell + 2) / 7);
  Line line{.width = static_cast<double>(width), .in_pairs = true};
  for (const Panel& panel : scene.panels) {
    add_stretches(scene, panel, Direction::right, line.points);
    add_stretches(scene, panel, Direction::down, line.points);
  }
  if (line.points.size() > 2 * kMostThinWallLines) return false;
  // A line of odd width is sharp only through the middle of a pixel.
  for (Point& point : line.points) point = point + (Point{0.5, 0.5} * (width % 2));
  scene.figures.push_back({std::move(line), ground_palette().at(ground::kWall)});
  return true;
}

}  // namespace leewave::io
