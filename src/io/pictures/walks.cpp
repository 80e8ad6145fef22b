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
/// For a jump that is to be followed across other things, in pixels.
constexpr double kFineLine = 2;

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
    const bool straight = i > 0 && i + 1 < cells.size() &&
                          cells[i] - cells[i - 1] == cells[i + 1] - cells[i] &&
                          &scene.panel_of(cells[i - 1]) == &scene.panel_of(cells[i + 1]);
    if (!straight) corners.push_back(scene.centre_of(cells[i]));
  }
  return corners;
}

/// The line moved `shift` to the right of its direction, but for its two ends. Where it turns
/// back, it first goes on by `overshoot`.
std::vector<Point> keep_right(const std::vector<Point>& line, double shift, double overshoot = 0) {
  if (shift == 0) return line;
  std::vector<Point> lane;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Point in = i == 0 ? Point{} : to_the_right(unit(line[i] - line[i - 1]));
    const Point out = i + 1 == line.size() ? Point{} : to_the_right(unit(line[i + 1] - line[i]));
    const double bend = 1 + (in.x * out.x) + (in.y * out.y);
    if (i == 0) lane.push_back(line[i]);
    if (bend < 0.5) {  // too sharp for the two sides to meet nearby
      const Point turn = line[i] + (unit(line[i] - line[i - 1]) * overshoot);
      lane.insert(lane.end(), {turn + (in * shift), turn + (out * shift)});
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

/// A stretch of the walk gets an arrow's head if it is this many cells long.
constexpr double kLeastHeadedStretch = 2.5;

Area arrow_head(Point tip, Point ahead, double length) {
  const Point back = tip - (ahead * length);
  const Point side = to_the_right(ahead) * (length * 0.55);
  return {{tip, back + side, back - side}, length / 12};
}

/// The same line, less `length` at each end.
std::vector<Point> with_ends_cut(std::span<const Point> line, double length) {
  const Point cut = unit(line.back() - line.front()) * length;
  return {line.front() + cut, line.back() - cut};
}

/// The heads that show which way a line runs.
std::vector<Area> heads_along(std::span<const Point> line, double least_stretch, double length) {
  std::vector<Area> heads;
  for (std::size_t i = 1; i < line.size() && line.size() < kMostIcons; ++i) {
    const Point along = line[i] - line[i - 1];
    if (std::hypot(along.x, along.y) >= least_stretch)
      heads.push_back(arrow_head(line[i] - (along * 0.45), unit(along), length));
  }
  return heads;
}

/// With a rim, and far enough from the middles of cells to leave their letters free. Only before
/// the losing step does it end in the middle of one.
void draw_bold_walk(Scene& scene, const Walk& walk, double width, bool ends_in_middle) {
  const auto duration = static_cast<double>(scene.sheet->duration);
  const double begin = static_cast<double>(walk.time) / duration;
  const double end = static_cast<double>(walk.time + walk.cells.size() - 1) / duration;
  std::vector<Point> points = corners_of(walk, scene);
  std::vector<Area> heads;
  if (walk.colour == kAlarm && points.back() != points.front()) {
    // The losing step points at its cell, and leaves what is there to be seen.
    const Point ahead = unit(points.back() - points.front());
    width *= 1.4;
    heads.push_back(arrow_head(points.back() - (ahead * (0.3 * scene.cell)), ahead, 2.3 * width));
    points.back() = points.back() - (ahead * (0.55 * scene.cell));
  } else if (walk.is_jump) {
    points = with_ends_cut(points, 0.45 * scene.cell);
  } else if (scene.cell >= kLeastCellForLanes) {
    points = keep_right(points, 0.32 * scene.cell, 0.42 * scene.cell);
    points.erase(points.begin());
    if (!ends_in_middle) points.pop_back();
  }
  if (heads.empty() && !walk.is_jump)
    heads = heads_along(points, kLeastHeadedStretch * std::max(scene.cell, 16), 2.8 * width);
  scene.figures.push_back({Line{points, width + (walk.is_jump ? 0 : 2)}, kPaper, begin, end});
  scene.figures.push_back({Line{points, width, walk.is_jump}, walk.colour, begin, end});
  for (Area& head : heads) scene.figures.push_back({std::move(head), walk.colour, end, end});
}

/// A jump crosses things that it has nothing to do with, and should not cover them.
bool lies_over_icons(const Walk& walk) {
  return walk.is_bold && (!walk.is_jump || walk.colour == kAlarm);
}

/// The least width of a line that can be seen on the whole page.
double least_width(const Scene& scene) {
  return std::max(2.5, std::max(scene.width, scene.height) / 400.0);
}

}  // namespace

void draw_pushes(Scene& scene) {
  for (const Walk& push : scene.sheet->pushes) {
    const double time = static_cast<double>(push.time) / static_cast<double>(scene.sheet->duration);
    scene.figures.push_back({Line{corners_of(push, scene), std::max(3.0, 0.5 * scene.cell)},
                             mix(push.colour, kPaper, 0.6), time, time});
  }
}

// A wire is bent, which sets it apart from every route. It bends towards its panel's middle.
void draw_wires(Scene& scene) {
  constexpr int kPieces = 20;
  for (const Wire& wire : scene.sheet->wires) {
    const Point from = scene.centre_of(wire.from);
    const Point along = scene.centre_of(wire.to) - from;
    const double sag = std::min(0.14 * std::hypot(along.x, along.y), 50.0);
    const Panel& panel = scene.panel_of(wire.from);
    const Point inwards =
        scene.centre_of(panel.at + Cell{panel.size.rows / 2, panel.size.cols / 2}) - from;
    const Point right = to_the_right(unit(along));
    const Point bend = right * ((right.x * inwards.x) + (right.y * inwards.y) < 0 ? -sag : sag);
    Line line{.width = std::max(1.5, scene.cell / 18.0)};
    for (int i = 0; i <= kPieces; ++i) {
      const double share = 1.0 * i / kPieces;
      line.points.push_back(from + (along * share) + (bend * (4 * share * (1 - share))));
    }
    scene.figures.push_back({std::move(line), wire.colour});
  }
}

void draw_bold_walks(Scene& scene, Colour colour) {
  const std::vector<Walk>& walks = scene.sheet->walks;
  const double width =
      scene.cell < kLeastCellForLanes ? least_width(scene) : std::max(3.0, scene.cell / 9.0);
  for (std::size_t i = 0; i < walks.size(); ++i) {
    const bool is_before_loss = i + 1 < walks.size() && walks[i + 1].colour == kAlarm;
    if (lies_over_icons(walks[i]) && walks[i].colour == colour)
      draw_bold_walk(scene, walks[i], width, is_before_loss);
  }
}

void draw_walks(Scene& scene) {
  const Sheet& sheet = *scene.sheet;
  const std::vector<std::size_t> lanes =
      scene.cell >= kLeastCellForLanes ? choose_lanes(sheet.walks) : std::vector<std::size_t>{};
  const double lane_count = lanes.empty() ? 0 : 1.0 + static_cast<double>(std::ranges::max(lanes));
  const double pitch = scene.cell * std::min(0.2, 0.46 / std::max(lane_count, 1.0));
  const double width = lanes.empty() ? std::max(least_width(scene), pitch) : pitch * 0.72;
  const auto duration = static_cast<double>(sheet.duration);
  for (std::size_t i = 0; i < sheet.walks.size(); ++i) {
    const Walk& walk = sheet.walks[i];
    if (lies_over_icons(walk)) continue;
    if (walk.is_bold) {
      draw_bold_walk(scene, walk, kFineLine, false);
      continue;
    }
    const bool leaves_panel = &scene.panel_of(walk.cells[0]) != &scene.panel_of(walk.cells.back());
    const double jump_width = leaves_panel ? kFineLine : 0.7 * width;
    const double shift = lanes.empty() ? 0 : pitch * (static_cast<double>(lanes[i]) + 0.5);
    scene.figures.push_back({Line{keep_right(corners_of(walk, scene), shift),
                                  walk.is_jump ? jump_width : width, walk.is_jump},
                             walk.colour, static_cast<double>(walk.time) / duration,
                             static_cast<double>(walk.time + walk.cells.size() - 1) / duration});
  }
}

}  // namespace leewave::io
