#include "io/pictures/panels.hpp"

#include <algorithm>
#include <numeric>
#include <string>

namespace leewave::io {
namespace {

constexpr std::size_t kMostPanels = 256;
/// A margin keeps one ring of cells, and is not worth cropping unless it is this wide somewhere.
constexpr std::int32_t kLeastCroppedMargin = 3;

Cell end_of(const Floor& floor) { return floor.at + Cell{floor.size.rows, floor.size.cols}; }

/// Calls `visit` with each cell that has an icon or a line on it.
template <class Visit>
void for_each_used_cell(const Sheet& sheet, Visit visit) {
  for (const Mark& mark : sheet.marks) visit(mark.cell);
  for (const auto* walks : {&sheet.walks, &sheet.pushes}) {
    for (const Walk& walk : *walks) std::ranges::for_each(walk.cells, visit);
  }
}

/// Without the margin that has the fill of the first cell, if that fill is blank.
Floor cropped(const Sheet& sheet, Floor floor) {
  const std::uint8_t blank = fills_in(sheet, floor, 0).front();
  const bool is_open = blank == ground::kFloor || blank == ground::kUnreached;
  if (is_open ? !sheet.has_open_margins || !sheet.thin_walls.empty()
              : blank != ground::kWall && blank != ground::kUnknown)
    return floor;
  const Cell last = Cell{floor.size.rows - 1, floor.size.cols - 1};
  Cell low = last;
  Cell high;
  const auto keep = [&](Cell cell) {
    if (!floor.size.contains(cell)) return;
    low = {std::min(low.row, cell.row), std::min(low.col, cell.col)};
    high = {std::max(high.row, cell.row), std::max(high.col, cell.col)};
  };
  const auto is_filled = [&](std::uint8_t fill) { return fill != blank; };
  for (std::int32_t row = 0; row <= last.row; ++row) {
    const auto fills = fills_in(sheet, floor, row);
    const auto first = std::ranges::find_if(fills, is_filled);
    if (first == fills.end()) continue;
    const auto after = std::ranges::find_if(fills.rbegin(), fills.rend(), is_filled).base();
    keep({row, static_cast<std::int32_t>(first - fills.begin())});
    keep({row, static_cast<std::int32_t>(after - fills.begin() - 1)});
  }
  for_each_used_cell(sheet, [&](Cell cell) { keep(cell - floor.at); });
  const std::int32_t margin =
      std::max({low.row, low.col, last.row - high.row, last.col - high.col});
  if (high < low || margin < kLeastCroppedMargin) return floor;
  low = {std::max(0, low.row - 1), std::max(0, low.col - 1)};
  high = {std::min(last.row, high.row + 1), std::min(last.col, high.col + 1)};
  return {floor.name,
          floor.at + low,
          {high.row - low.row + 1, high.col - low.col + 1},
          floor.origin + low};
}

/// Calls `visit` with each cell of `a` that `b`, moved back by `shift`, holds too, until it says
/// true.
template <class Visit>
bool any_shared_cell(const Floor& a, const Floor& b, Cell shift, Visit visit) {
  const Cell begin = b.at - shift;
  const Cell end = end_of(b) - shift;
  const std::int32_t first_col = std::max(a.at.col, begin.col);
  const std::int32_t end_col = std::min(end_of(a).col, end.col);
  for (std::int32_t row = std::max(a.at.row, begin.row);
       first_col < end_col && row < std::min(end_of(a).row, end.row); ++row) {
    for (std::int32_t col = first_col; col < end_col; ++col) {
      if (visit(Cell{row, col})) return true;
    }
  }
  return false;
}

bool can_be_shown_apart(const Sheet& sheet) {
  if (sheet.floors.empty() || sheet.floors.size() > kMostPanels) return false;
  auto left_out = std::ssize(sheet.ground) - std::ranges::count(sheet.ground, ground::kWall);
  for (const Floor& floor : sheet.floors) {
    const auto overlaps = [&](const Floor& other) {
      return &other != &floor && any_shared_cell(floor, other, {}, [](Cell) { return true; });
    };
    if (std::ranges::any_of(sheet.floors, overlaps)) return false;
    for (std::int32_t row = 0; row < floor.size.rows; ++row)
      left_out -= floor.size.cols - std::ranges::count(fills_in(sheet, floor, row), ground::kWall);
  }
  return left_out == 0;
}

bool can_walk_between(const Sheet& sheet, const Floor& a, const Floor& b) {
  const auto is_open = [&](Cell cell) {
    return sheet.ground[sheet.shape.index(cell)] != ground::kWall;
  };
  return std::ranges::any_of(
      std::array<Cell, 4>{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}}, [&](Cell step) {
        return any_shared_cell(a, b, step,
                               [&](Cell cell) { return is_open(cell) && is_open(cell + step); });
      });
}

/// Along one axis, places the panels as their floors lie, but with room before each.
void spread(std::span<Panel> panels, std::span<const Shape> sizes, const Spacing& spacing,
            std::int32_t Cell::* place, std::int32_t Shape::* length, std::int32_t Panel::* edge) {
  std::vector<std::size_t> order(panels.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return panels[i].at.*place; });
  const std::int32_t cell = spacing.cell.*length;
  const std::int32_t room = spacing.gap.*length + spacing.lead.*length;
  for (const std::size_t i : order) {
    Panel& panel = panels[i];
    panel.*edge = spacing.lead.*length + ((panel.at.*place - panels[order[0]].at.*place) * cell);
    for (const std::size_t before : order) {
      const std::int32_t between = panel.at.*place - end_of(panels[before]).*place;
      if (between < 0) continue;
      const std::int32_t end = panels[before].*edge + sizes[before].*length;
      panel.*edge = std::max(panel.*edge, end + room + (between * cell));
    }
  }
}

Arrangement arrange_storey(const Storey& storey, const Spacing& spacing) {
  Arrangement placed;
  std::vector<Shape> sizes;
  for (const Floor& floor : storey) {
    placed.panels.push_back({floor});
    sizes.push_back(spacing.size_of(floor));
  }
  spread(placed.panels, sizes, spacing, &Cell::col, &Shape::cols, &Panel::left);
  spread(placed.panels, sizes, spacing, &Cell::row, &Shape::rows, &Panel::top);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    placed.size = {std::max(placed.size.rows, placed.panels[i].top + sizes[i].rows),
                   std::max(placed.size.cols, placed.panels[i].left + sizes[i].cols)};
  }
  return placed;
}

}  // namespace

std::span<const std::uint8_t> fills_in(const Sheet& sheet, const Floor& floor, std::int32_t row) {
  return std::span{sheet.ground}.subspan(sheet.shape.index(floor.at + Cell{row, 0}),
                                         floor.size.cols);
}

std::vector<Storey> storeys_of(const Sheet& sheet) {
  if (!can_be_shown_apart(sheet)) return {{cropped(sheet, {"", {}, sheet.shape})}};
  std::vector<Storey> storeys;
  for (Storey waiting = sheet.floors; !waiting.empty();) {
    Storey& storey = storeys.emplace_back(1, waiting.front());
    waiting.erase(waiting.begin());
    for (std::size_t i = 0; i < storey.size(); ++i) {
      const auto joined = std::ranges::stable_partition(
          waiting, [&](const Floor& floor) { return !can_walk_between(sheet, storey[i], floor); });
      storey.insert(storey.end(), joined.begin(), joined.end());
      waiting.erase(joined.begin(), joined.end());
    }
    if (storey.size() == 1) storey.front() = cropped(sheet, storey.front());
  }
  return storeys;
}

Arrangement arrange(std::span<const Storey> storeys, const Spacing& spacing, std::int32_t width) {
  Arrangement all;
  Cell corner;
  for (const Storey& storey : storeys) {
    Arrangement own = arrange_storey(storey, spacing);
    if (corner.col > 0 && corner.col + own.size.cols > width)
      corner = {all.size.rows + spacing.gap.rows, 0};
    for (Panel& panel : own.panels) {
      panel.left += corner.col;
      panel.top += corner.row;
      all.panels.push_back(std::move(panel));
    }
    all.size = {std::max(all.size.rows, corner.row + own.size.rows),
                std::max(all.size.cols, corner.col + own.size.cols)};
    corner.col += own.size.cols + spacing.gap.cols;
  }
  return all;
}

std::int32_t ruler_step(double least) {
  for (std::int32_t power = 1;; power *= 10) {
    for (const std::int32_t step : {power, 2 * power, 5 * power}) {
      if (step >= least) return step;
    }
  }
}

Shape ruler_digits(const Floor& floor) {
  const auto digits = [](std::int64_t first, std::int32_t count) {
    return static_cast<std::int32_t>(
        std::max(std::to_string(first).size(), std::to_string(first + count - 1).size()));
  };
  return {digits(floor.origin.row, floor.size.rows), digits(floor.origin.col, floor.size.cols)};
}

std::int32_t left_ruler_digits(std::span<const Storey> storeys) {
  std::int32_t most = 0;
  for (const Storey& storey : storeys) {
    for (const Floor& floor : storey) most = std::max(most, ruler_digits(floor).rows);
  }
  return most;
}

}  // namespace leewave::io
