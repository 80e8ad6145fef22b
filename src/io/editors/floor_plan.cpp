#include "io/editors/floor_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "io/base/text.hpp"
#include "io/editors/coverage.hpp"
#include "io/editors/disjoint_sets.hpp"

namespace leewave::io {
namespace {

/// Planes stay in one row up to this width.
constexpr double kWidestSingleRow = 256;
/// Dividing pixels by a tile's size leaves errors far smaller than this.
constexpr double kTouching = 1e-6;

/// Calls `visit(a, b, overlap)` for each two floors of a plane that meet, if only at a corner.
template <class Visit>
void for_each_meeting(std::span<const EditorFloor> floors, std::span<const Box> boxes,
                      Visit visit) {
  std::vector<std::size_t> order(floors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(
      order, {}, [&](std::size_t at) { return std::pair{floors[at].plane, boxes[at].low.x}; });
  for (auto a = order.begin(); a != order.end(); ++a) {
    const auto [low, high] = boxes[*a];
    for (auto b = a + 1; b != order.end() && floors[*b].plane == floors[*a].plane &&
                         boxes[*b].low.x - kTouching < high.x;
         ++b) {
      const Box& other = boxes[*b];
      const Point overlap{std::min(high.x, other.high.x) - other.low.x,
                          std::min(high.y, other.high.y) - std::max(low.y, other.low.y)};
      if (overlap.y > -kTouching) visit(*a, *b, overlap);
    }
  }
}

void refuse_overlapping(std::span<const EditorFloor> floors, std::span<const Box> boxes) {
  for_each_meeting(floors, boxes, [&](std::size_t a, std::size_t b, Point overlap) {
    if (std::min(overlap.x, overlap.y) <= kTouching) return;
    throw Error{fmt::format("{} and {} overlap in their world; move one of them{}",
                            in_quotes(floors[a].name), in_quotes(floors[b].name),
                            floors[a].file.empty() ? ", or choose levels with `levels`" : "")};
  });
}

std::int32_t whole_cells(double length) {
  return static_cast<std::int32_t>(std::clamp<double>(std::round(length), -kMaxSide, kMaxSide));
}

}  // namespace

std::vector<std::size_t> touching_groups(std::span<const EditorFloor> floors,
                                         std::span<const Box> boxes) {
  DisjointSets groups{floors.size()};
  for_each_meeting(floors, boxes, [&](std::size_t a, std::size_t b, Point overlap) {
    if (std::max(overlap.x, overlap.y) > kTouching) groups.join(a, b);
  });
  std::vector<std::size_t> firsts(floors.size());
  for (std::size_t at = 0; at < floors.size(); ++at) firsts[at] = groups.first_of(at);
  return firsts;
}

FloorPlan::FloorPlan(std::span<const EditorFloor> floors, std::span<const Box> boxes,
                     double cell_size)
    : cell_size_{cell_size} {
  refuse_overlapping(floors, boxes);
  for (std::size_t at = 0; at < floors.size(); ++at) {
    plane_of_.push_back(floors[at].plane);
    if (floors[at].plane == planes_.size()) planes_.push_back({boxes[at]});
    Box& all = planes_[floors[at].plane].box;
    all = box_around(std::array{all.low, all.high, boxes[at].low, boxes[at].high});
  }
  arrange_planes();
  for (std::size_t at = 0; at < floors.size(); ++at) {
    const auto cell_from = [&](Point point) {
      point = in_cells(point, at);
      return Cell{first_centre_from(point.y, shape_.rows), first_centre_from(point.x, shape_.cols)};
    };
    const Cell first = cell_from(boxes[at].low);
    const Cell size = cell_from(boxes[at].high) - first;
    const Cell origin{whole_cells(in_cells(boxes[at].low.y - floors[at].corner.y)),
                      whole_cells(in_cells(boxes[at].low.x - floors[at].corner.x))};
    if (size.row <= 0 || size.col <= 0) continue;
    floors_.push_back({as_utf8(floors[at].name), first, {size.row, size.col}, origin});
  }
}

std::string FloorPlan::describe(Cell cell) const {
  for (const Floor& floor : floors_) {
    if (!needs_floors() || !floor.size.contains(cell - floor.at)) continue;
    const Cell shown = cell - floor.at + floor.origin;
    return fmt::format("{} (x {}, y {})", to_string(cell), shown.col, shown.row);
  }
  return to_string(cell);
}

void FloorPlan::arrange_planes() {
  double area = 0;
  for (auto& [box, window] : planes_) {
    window.size = editor_shape(std::ceil(in_cells(box.high.y - box.low.y) - kTouching),
                               std::ceil(in_cells(box.high.x - box.low.x) - kTouching));
    area += static_cast<double>(window.size.size());
  }
  const double widest = std::max(kWidestSingleRow, 1.5 * std::sqrt(area));
  Cell next;
  for (auto& [box, window] : planes_) {
    if (next.col > 0 && next.col + window.size.cols > widest) next = {shape_.rows + 1, 0};
    window.at = next;
    shape_ = editor_shape(std::max(shape_.rows, next.row + window.size.rows),
                          std::max(shape_.cols, next.col + window.size.cols));
    next.col += window.size.cols + 1;
  }
}

}  // namespace leewave::io
