// Routes as lines. One that passes a cell again keeps to a lane, so that no stretch hides another.
#include <algorithm>
#include <bit>
#include <cmath>

#include "io/pictures/scene.hpp"

namespace leewave::io {
namespace {

/// Narrower cells have no room for lanes.
constexpr std::int32_t kLeastCellForLanes = 12;
constexpr std::size_t kMostLanes = 3;

Point unit(Point vector) {
  const double length = std::hypot(vector.x, vector.y);
  return length == 0 ? vector : vector * (1 / length);
}

Point to_the_right(Point ahead) { return {-ahead.y, ahead.x}; }

/// The centres of a walk's ends, and of the cells where it turns.
std::vector<Point> corners_of(const Walk& walk, const Scene& scene) {
  const std::vector<Cell>& cells = walk.cells;
  std::vector<Point> corners;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const bool straight =
        i > 0 && i + 1 < cells.size() && cells[i] - cells[i - 1] == cells[i + 1] - cells[i];
    if (!straight) corners.push_back(scene.centre_of(cells[i]));
  }
  return corners;
}

/// The line moved `shift` to the right of its direction, but for its two ends.
std::vector<Point> keep_right(const std::vector<Point>& line, double shift) {
  if (shift == 0) return line;
  std::vector<Point> lane;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Point in = i == 0 ? Point{} : to_the_right(unit(line[i] - line[i - 1]));
    const Point out = i + 1 == line.size() ? Point{} : to_the_right(unit(line[i + 1] - line[i]));
    const double bend = 1 + (in.x * out.x) + (in.y * out.y);
    if (i == 0) lane.push_back(line[i]);
    if (bend < 0.5) {  // too sharp for the two sides to meet nearby
      lane.insert(lane.end(), {line[i] + (in * shift), line[i] + (out * shift)});
    } else {
      lane.push_back(line[i] + ((in + out) * (shift / bend)));
    }
  }
  lane.push_back(line.back());
  return lane;
}

/// For each walk, the lowest lane that no earlier one uses for any of its steps. Empty if no step
/// is ever taken twice or taken back.
std::vector<std::size_t> choose_lanes(const std::vector<Walk>& walks) {
  std::map<std::pair<Cell, Cell>, unsigned> taken;
  std::vector<std::size_t> lanes;
  bool crowded = false;
  for (const Walk& walk : walks) {
    unsigned used = 0;
    for (std::size_t i = 1; i < walk.cells.size(); ++i) {
      used |= taken[{walk.cells[i - 1], walk.cells[i]}];
      crowded |= used != 0 || taken.contains({walk.cells[i], walk.cells[i - 1]});
    }
    lanes.push_back(std::countr_one(used) % kMostLanes);
    for (std::size_t i = 1; i < walk.cells.size(); ++i) {
      taken[{walk.cells[i - 1], walk.cells[i]}] |= 1U << lanes.back();
    }
  }
  return crowded ? lanes : std::vector<std::size_t>{};
}

}  // namespace

void draw_walks(Scene& scene) {
  const Sheet& sheet = *scene.sheet;
  const std::vector<std::size_t> lanes =
      scene.cell >= kLeastCellForLanes ? choose_lanes(sheet.walks) : std::vector<std::size_t>{};
  const double lane_count = lanes.empty() ? 0 : 1.0 + static_cast<double>(std::ranges::max(lanes));
  const double pitch = scene.cell * std::min(0.2, 0.46 / std::max(lane_count, 1.0));
  const double least = std::max(2.5, std::max(scene.width, scene.height) / 400.0);
  const double width = lanes.empty() ? std::max(least, pitch) : pitch * 0.72;
  const auto duration = static_cast<double>(sheet.duration);
  for (std::size_t i = 0; i < sheet.walks.size(); ++i) {
    const Walk& walk = sheet.walks[i];
    const double shift = lanes.empty() ? 0 : pitch * (static_cast<double>(lanes[i]) + 0.5);
    scene.figures.push_back({Line{keep_right(corners_of(walk, scene), shift),
                                  width * (walk.is_jump ? 0.7 : 1), walk.is_jump},
                             walk.colour, static_cast<double>(walk.time) / duration,
                             static_cast<double>(walk.time + walk.cells.size() - 1) / duration});
  }
}

}  // namespace leewave::io
