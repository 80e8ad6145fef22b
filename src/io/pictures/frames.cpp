// How large the cells are, and what stands around each panel: its name and its rulers.
#include <algorithm>
#include <cmath>

#include "io/pictures/font.hpp"
#include "io/pictures/scene.hpp"

namespace leewave::io {
namespace {

constexpr std::int32_t kLargestCell = 40;
constexpr std::int32_t kLargestCellOfFloors = 32;
/// With this, icons in neighbouring cells do not overlap.
constexpr std::int32_t kRoomyCell = 20;
/// With more icons than this, a picture grows to give its cells that size.
constexpr std::ptrdiff_t kMostIconsOnSmallCells = 24;
/// With thin walls, a cell needs room for one and for a trail beside it.
constexpr std::int32_t kLeastWalledCell = 5;
constexpr double kMostEnlargedSide = 512;
constexpr Shape kUsualRoomForFloors{1200, 1500};
constexpr Shape kMostRoom{2400, 2200};

constexpr double kRulerSize = 10;
constexpr double kDigitWidth = 0.64 * kRulerSize;
constexpr double kFloorNameSize = 15;
constexpr std::size_t kMostFloorsOutlined = 1000;

std::int32_t in_pixels(double length) { return static_cast<std::int32_t>(std::lround(length)); }

std::int32_t cell_for_one_panel(const Sheet& sheet, Shape size) {
  const double side = std::max(size.rows, size.cols);
  std::int32_t cell = std::clamp(in_pixels(kUsualSide / side), 1, kLargestCell);
  if (!sheet.thin_walls.empty() && side <= kMostEnlargedSide)
    cell = std::max(cell, kLeastWalledCell);
  const auto is_thing = [](const Mark& mark) {
    return mark.icon >= Icon::plate && mark.icon <= Icon::key;
  };
  if (std::ranges::count_if(sheet.marks, is_thing) <= kMostIconsOnSmallCells) return cell;
  return std::max(cell, std::min(kRoomyCell, static_cast<std::int32_t>(kMostRoom.cols / side)));
}

Spacing spacing_for(std::span<const Storey> storeys, std::int32_t cell, double zoom) {
  const auto size_of = [=](const Floor& floor) {
    const double name = text_width(floor.name, kFloorNameSize * zoom) * kWidestFont;
    return Shape{floor.size.rows * cell, std::max(floor.size.cols * cell, in_pixels(name))};
  };
  const bool has_names = storeys.size() > 1 || !storeys[0][0].name.empty();
  return {size_of,
          {cell, cell},
          {in_pixels((has_names ? 36 : 15) * zoom),
           in_pixels(((left_ruler_digits(storeys) * kDigitWidth) + 6) * zoom)},
          {in_pixels(10 * zoom), in_pixels(12 * zoom)}};
}

/// One row of floors is best, then a page that fits a screen, and then one that can still be read.
Arrangement arrange_floors(Scene& scene, std::span<const Storey> storeys) {
  struct Attempt {
    std::int32_t largest;
    std::int32_t least;
    Shape room;
    bool wraps;
  };
  Arrangement placed;
  for (const auto& [largest, least, room, wraps] :
       {Attempt{kLargestCellOfFloors, kRoomyCell + 4, kUsualRoomForFloors, false},
        {kLargestCellOfFloors, kRoomyCell, kUsualRoomForFloors, true},
        {kRoomyCell, 1, kMostRoom, true}}) {
    for (std::int32_t cell = largest; cell >= least; --cell) {
      scene.cell = cell;
      placed =
          arrange(storeys, spacing_for(storeys, cell, scene.zoom), wraps ? room.cols : INT32_MAX);
      if (placed.size.rows <= room.rows && placed.size.cols <= room.cols) return placed;
    }
  }
  return placed;
}

void draw_rulers(Scene& scene, const Panel& panel) {
  const double zoom = scene.zoom;
  const double size = kRulerSize * zoom;
  const auto add = [&](bool is_top, double least_gap) {
    const std::int64_t first = is_top ? panel.origin.col : panel.origin.row;
    const std::int32_t step = ruler_step(least_gap * zoom / scene.cell);
    for (std::int32_t i = 0; i < (is_top ? panel.size.cols : panel.size.rows); ++i) {
      if ((first + i) % step != 0) continue;
      const double along = (i + 0.5) * scene.cell;
      const Point at = is_top ? Point{panel.left + along, panel.top - (4 * zoom)}
                              : Point{panel.left - (4 * zoom), panel.top + along + (0.35 * size)};
      scene.figures.push_back(
          {Text{at, std::to_string(first + i), size, is_top ? Align::centre : Align::right},
           kFaintInk});
    }
  };
  const double sparse = scene.cell < 10 ? 40 : 0;
  add(true, std::max(sparse, (ruler_digits(panel).cols * kDigitWidth) + 7));
  add(false, std::max(sparse, 16.0));
}

/// For floors that are not shown apart.
void outline_floors(Scene& scene) {
  const double zoom = scene.zoom;
  const Panel& panel = scene.panels.front();
  const auto inside = [&](Cell cell) {
    return scene.corner_of({std::clamp(cell.row, panel.at.row, panel.at.row + panel.size.rows),
                            std::clamp(cell.col, panel.at.col, panel.at.col + panel.size.cols)},
                           panel);
  };
  for (const Floor& floor : scene.sheet->floors) {
    const Point low = inside(floor.at);
    const Point high = inside(floor.at + Cell{floor.size.rows, floor.size.cols});
    scene.figures.push_back(
        {Line{{low, {high.x, low.y}, high, {low.x, high.y}, low}, 1.5 * zoom}, kTrail});
    const Point end = low + Point{(text_width(floor.name, 12) * kWidestFont) + 6, 16} * zoom;
    if (end.x > high.x) continue;
    scene.figures.push_back({Area{{low, {end.x, low.y}, end, {low.x, end.y}}}, kPaper});
    scene.figures.push_back({Text{low + (Point{3, 12} * zoom), floor.name, 12 * zoom}});
  }
}

}  // namespace

Shape place_panels(Scene& scene) {
  const std::vector<Storey> storeys = storeys_of(*scene.sheet);
  // A long thin map keeps small margins, or they would be most of the picture.
  for (const Storey& storey : storeys) {
    for (const Floor& floor : storey)
      scene.zoom = std::max(scene.zoom, std::min(floor.size.rows, floor.size.cols) / kUsualSide);
  }
  Arrangement placed;
  if (storeys.size() == 1 && storeys[0].size() == 1) {
    scene.cell = cell_for_one_panel(*scene.sheet, storeys[0][0].size);
    placed = arrange(storeys, spacing_for(storeys, scene.cell, scene.zoom), 0);
  } else {
    placed = arrange_floors(scene, storeys);
  }
  scene.panels = std::move(placed.panels);
  return placed.size;
}

void draw_names_and_rulers(Scene& scene) {
  const double zoom = scene.zoom;
  for (const Panel& panel : scene.panels) {
    draw_rulers(scene, panel);
    if (panel.name.empty()) continue;
    const Point at{1.0 * panel.left, panel.top - (20 * zoom)};
    scene.figures.push_back({Text{at, panel.name, kFloorNameSize * zoom, Align::left, true}});
  }
  const bool is_whole = scene.panels.size() == 1 && scene.panels[0].name.empty();
  if (is_whole && scene.sheet->floors.size() <= kMostFloorsOutlined) outline_floors(scene);
}

}  // namespace leewave::io
