#include "io/editors/crossings.hpp"

#include <algorithm>
#include <cmath>

#include "io/editors/coverage.hpp"

namespace leewave::io {
namespace {

/// Shapes are mostly drawn on whole and half cells. Moved by this much, no corner of one lies on
/// the line of a step and no side on a centre, so each crossing belongs to exactly one step.
constexpr Point kNudge{-1e-6, -0.618e-6};
/// What comes this near counts as touching.
constexpr double kTouch = 1e-4;

/// Above 0 if `point` lies to one side of the line from `a` to `b`, and below if to the other.
double side_of(Point a, Point b, Point point) {
  return ((b.x - a.x) * (point.y - a.y)) - ((b.y - a.y) * (point.x - a.x));
}

template <class Visit>
void for_each_side(const Outline& outline, Visit visit) {
  const std::vector<Point>& points = outline.points;
  for (std::size_t i = 1; i < points.size(); ++i) visit(points[i - 1], points[i]);
  if (outline.closed) visit(points.back(), points.front());
}

bool is_point(const Outline& outline) {
  return std::ranges::all_of(outline.points, [&](Point p) { return p == outline.points.front(); });
}

bool has_area(const Outline& outline) {
  bool found = false;
  for_each_side(outline, [&](Point a, Point b) {
    found |= std::abs(side_of(a, b, outline.points.front())) > kTouch * kTouch;
  });
  return outline.closed && found;
}

/// The steps in one direction lie end to end on parallel lines. This numbers the lines, and the
/// centres along each, with whole numbers.
struct StepLines {
  Direction direction;

  /// Its `y` is the line, and its `x` the place on it.
  Point locate(Point point) const {
    const Point at{point.x - 0.5, point.y - 0.5};
    if (direction == Direction::right) return at;
    return {at.y, at.x - (offset(direction).col * at.y)};
  }
  Cell cell_at(std::int32_t line, std::int32_t place) const {
    if (direction == Direction::right) return {line, place};
    return {place, line + (offset(direction).col * place)};
  }
};

/// Each crossing of a step in `direction` that has an end in the grid, sorted.
std::vector<Crossing> crossings_in(Direction direction, const Outline& outline, Shape shape) {
  const StepLines lines{direction};
  const Box bounds = box_around(
      std::array{lines.locate(centre_of({0, 0})), lines.locate(centre_of({0, shape.cols - 1})),
                 lines.locate(centre_of({shape.rows - 1, 0})),
                 lines.locate(centre_of({shape.rows - 1, shape.cols - 1}))});
  const auto line_from = [&](double edge) {
    return static_cast<std::int32_t>(std::clamp(std::ceil(edge), bounds.low.y, bounds.high.y + 1));
  };
  std::vector<Crossing> found;
  for_each_side(outline, [&](Point from, Point to) {
    const Point a = lines.locate(from);
    const Point b = lines.locate(to);
    const std::int32_t end = line_from(std::max(a.y, b.y));
    for (std::int32_t line = line_from(std::min(a.y, b.y)); line < end; ++line) {
      const double place = a.x + ((line - a.y) / (b.y - a.y) * (b.x - a.x));
      if (!std::isfinite(place) || place < -1 || place >= bounds.high.x + 1) continue;
      const Cell cell = lines.cell_at(line, static_cast<std::int32_t>(std::floor(place)));
      found.push_back({{cell, direction}, place - std::floor(place)});
    }
  });
  std::ranges::sort(found, {}, [](const Crossing& c) { return std::pair{c.step.from, c.place}; });
  return found;
}

/// Makes one crossing of all those of a step. An area that a diagonal only touches is none: it is
/// for the corner rule to say whether a step may pass the corner of a wall.
void add_once_each(std::span<const Crossing> sorted, bool is_area, std::vector<Crossing>& out) {
  for (auto first = sorted.begin(); first != sorted.end();) {
    const auto end = std::find_if(first, sorted.end(),
                                  [&](const Crossing& other) { return other.step != first->step; });
    const double last = std::prev(end)->place;
    if (!is_area || !is_diagonal(first->step.direction) || last - first->place > kTouch) {
      out.push_back({first->step, (first->place + last) / 2});
    }
    first = end;
  }
}

/// The cells whose centres a line runs through or ends on.
std::vector<CellRun> centres_on(const Outline& line, std::span<const Crossing> crossings,
                                Shape shape) {
  std::vector<CellRun> runs;
  const auto add_if_centre = [&](Point point) {
    const Point centre{std::floor(point.x) + 0.5, std::floor(point.y) + 0.5};
    if (std::abs(point.x - centre.x) + std::abs(point.y - centre.y) > kTouch) return;
    std::ranges::copy(cell_under(centre, shape), std::back_inserter(runs));
  };
  std::ranges::for_each(line.points, add_if_centre);
  for (const auto& [step, place] : crossings) {
    const Point from = centre_of(step.from);
    const Cell along = offset(step.direction);
    add_if_centre({from.x + (place * along.col), from.y + (place * along.row)});
  }
  merge_runs(runs);
  return runs;
}

}  // namespace

Blockage blockage_of(const Outline& outline, Shape shape) {
  Outline nudged = outline;
  for (Point& point : nudged.points) point = {point.x + kNudge.x, point.y + kNudge.y};
  const bool is_area = has_area(outline);
  Blockage blocked;
  bool meets_straight_step = false;
  for (const Direction direction :
       {Direction::right, Direction::down, Direction::down_right, Direction::down_left}) {
    const std::vector<Crossing> found = crossings_in(direction, nudged, shape);
    meets_straight_step |= !is_diagonal(direction) && !found.empty();
    add_once_each(found, is_area, blocked.crossings);
  }
  blocked.cells =
      is_area ? cells_inside(nudged.points, shape) : centres_on(nudged, blocked.crossings, shape);
  blocked.is_tiny = (is_area || is_point(outline)) && blocked.cells.empty() && !meets_straight_step;
  const auto is_free = [&](Cell cell) {
    return shape.contains(cell) && !covers(blocked.cells, cell);
  };
  std::erase_if(blocked.crossings, [&](const Crossing& crossing) {
    const auto [from, direction] = crossing.step;
    return !is_free(from) || !is_free(from + offset(direction));
  });
  return blocked;
}

bool crosses(const Outline& outline, Point a, Point b) {
  bool found = false;
  for_each_side(outline, [&](Point from, Point to) {
    found |= side_of(from, to, a) * side_of(from, to, b) < 0 &&
             side_of(a, b, from) * side_of(a, b, to) <= 0;
  });
  return found;
}

}  // namespace leewave::io
