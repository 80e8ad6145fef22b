#include "io/editors/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "io/base/limits.hpp"
#include "io/editors/coverage.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

/// Following an outline across a row or a column takes about as long as painting this many cells.
constexpr std::int64_t kCellsForACrossing = 32;

template <class Visit>
void for_each_tile(const EditorLayer& layer, Visit visit) {
  for (const TilePatch& patch : layer.patches) {
    const std::uint32_t* tile = patch.tiles.data();
    for (std::int32_t row = 0; row < patch.shape.rows; ++row) {
      for (std::int32_t col = 0; col < patch.shape.cols; ++col, ++tile) {
        if (*tile == 0) continue;
        const Point low{patch.corner.x + (col * layer.tile_size),
                        patch.corner.y + (row * layer.tile_size)};
        visit(*tile, Box{low, {low.x + layer.tile_size, low.y + layer.tile_size}});
      }
    }
  }
}

bool has_tile(const MapLayout::Layer& layer, const RoleFilter& wanted) {
  return std::ranges::any_of(layer.tiles, [&](const auto& tile) { return wanted(tile.second); });
}

/// A cell is as large as the smallest tiles that mean anything.
double choose_cell_size(std::span<const LayerRoles> layers) {
  const auto order = [](const LayerRoles& layer) {
    return std::pair{!has_tile(layer, &Role::has_effect), layer.editor->tile_size};
  };
  return layers.empty() ? 1 : std::ranges::min_element(layers, {}, order)->editor->tile_size;
}

/// The box around a floor's tiles, and its objects that mean something, out to whole tiles. It is
/// measured from `corner`.
Box box_around_everything(std::span<const LayerRoles> layers, std::size_t floor, Point corner) {
  constexpr double kFar = std::numeric_limits<double>::infinity();
  Box all{{kFar, kFar}, {-kFar, -kFar}};
  const auto take_in = [&](const Box& box) {
    const Point low{box.low.x - corner.x, box.low.y - corner.y};
    const Point high{box.high.x - corner.x, box.high.y - corner.y};
    const Point middle{(low.x + high.x) / 2, (low.y + high.y) / 2};
    all = {{std::min(all.low.x, std::floor(std::min(low.x + 0.5, middle.x))),
            std::min(all.low.y, std::floor(std::min(low.y + 0.5, middle.y)))},
           {std::max(all.high.x, std::floor(std::max(high.x - 0.5, middle.x)) + 1),
            std::max(all.high.y, std::floor(std::max(high.y - 0.5, middle.y)) + 1)}};
  };
  for (const LayerRoles& layer : layers) {
    if (layer.editor->floor != floor) continue;
    for_each_tile(*layer.editor, [&](std::uint32_t, const Box& box) { take_in(box); });
    for (const Role& role : layer.objects) {
      if (role.has_effect()) take_in(box_around(role.thing.object->outline.points));
    }
  }
  return all.low.x == kFar ? Box{{0, 0}, {1, 1}} : all;
}

std::vector<CellRun> clipped(std::vector<CellRun> runs, Window window) {
  for (CellRun& run : runs) {
    run.begin = std::max(run.begin, window.at.col);
    run.end = std::min(run.end, window.at.col + window.size.cols);
  }
  std::erase_if(runs, [&](const CellRun& run) {
    return run.begin >= run.end || !window.contains({run.row, run.begin});
  });
  return runs;
}

}  // namespace

std::vector<Box> areas_of(const EditorMap& editor, std::span<const LayerRoles> layers) {
  std::vector<Box> areas;
  for (const EditorFloor& floor : editor.floors) {
    const Point corner = floor.corner;
    const auto [low, high] =
        floor.size ? Box{{}, *floor.size} : box_around_everything(layers, areas.size(), corner);
    areas.push_back({{corner.x + low.x, corner.y + low.y}, {corner.x + high.x, corner.y + high.y}});
  }
  return areas;
}

std::string Piece::label() const { return printable(role->thing.label()); }

Footprint footprint_of(Blockage blockage) {
  Footprint footprint{std::move(blockage.cells)};
  for (const Crossing& crossing : blockage.crossings) footprint.steps.push_back(crossing.step);
  return footprint;
}

MapLayout::MapLayout(const EditorMap& editor, std::vector<Layer> layers)
    : layers_{std::move(layers)},
      plan_{editor.floors, areas_of(editor, layers_), choose_cell_size(layers_)} {}

void MapLayout::for_each_piece(const Layer& layer, const RoleFilter& wanted,
                               const std::function<void(const Piece&)>& visit) const {
  if (has_tile(layer, wanted)) {
    const std::size_t floor = layer.editor->floor;
    std::array<std::pair<std::uint32_t, const Role*>, kRecentTiles> recent{};
    for_each_tile(*layer.editor, [&](std::uint32_t tile, const Box& box) {
      auto& [known, role] = recent[tile % kRecentTiles];
      if (known != tile) {
        known = tile;
        role = &layer.tiles.at(tile);
        if (!wanted(*role)) role = nullptr;
      }
      if (role == nullptr) return;
      visit({role, {plan_.in_cells(box.low, floor), plan_.in_cells(box.high, floor)}});
    });
  }
  for (const Role& role : layer.objects) {
    if (wanted(role)) visit({&role});
  }
}

void MapLayout::for_each_piece(const RoleFilter& wanted,
                               const std::function<void(const Piece&)>& visit) const {
  for (const Layer& layer : layers_) for_each_piece(layer, wanted, visit);
}

Outline MapLayout::outline(const Piece& piece) const {
  if (piece.object() == nullptr) return outline_of(piece.box);
  Outline outline = piece.object()->outline;
  for (Point& point : outline.points) point = plan_.in_cells(point, piece.role->thing.layer->floor);
  return outline;
}

std::vector<Outline> MapLayout::solid_parts(const Piece& piece) const {
  std::vector<Outline> parts = piece.role->thing.traits->solid_parts;
  const Point corner = piece.box.low;
  for (Outline& part : parts) {
    for (Point& point : part.points) {
      point = piece.object() == nullptr
                  ? Point{corner.x + plan_.in_cells(point.x), corner.y + plan_.in_cells(point.y)}
                  : plan_.in_cells(point, piece.role->thing.layer->floor);
    }
  }
  return parts;
}

std::vector<CellRun> MapLayout::cells_covered(const Piece& piece) {
  const Shape grid = shape();
  std::vector<CellRun> runs;
  if (piece.object() != nullptr) {
    const auto [points, closed] = outline(piece);
    spend(kCellsForACrossing * lines_crossed(points, grid));
    runs = (closed ? cells_inside : cells_along)(points, grid);
    merge_runs(runs);
  } else {
    const auto [low, high] = piece.box;
    CellRun run{first_centre_from(low.y, grid.rows), first_centre_from(low.x, grid.cols),
                first_centre_from(high.x, grid.cols)};
    for (; run.row < first_centre_from(high.y, grid.rows); ++run.row) runs.push_back(run);
  }
  for (const CellRun& run : runs) spend(run.end - run.begin);
  return clipped(std::move(runs), window_of(piece));
}

std::vector<CellRun> MapLayout::cells_taken(const Piece& piece) {
  std::vector<CellRun> runs = cells_covered(piece);
  return runs.empty() ? cell_under_middle(piece) : runs;
}

std::vector<CellRun> MapLayout::cell_under_middle(const Piece& piece) const {
  return clipped(cell_under(middle_of(outline(piece).points), shape()), window_of(piece));
}

Blockage MapLayout::blockage(const Piece& piece, const Outline& outline) {
  spend(std::ssize(outline.points) + (kCellsForACrossing * lines_crossed(outline.points, shape())));
  Blockage blocked = blockage_of(outline, shape());
  for (const CellRun& run : blocked.cells) spend(run.end - run.begin);
  const Window window = window_of(piece);
  blocked.cells = clipped(std::move(blocked.cells), window);
  std::erase_if(blocked.crossings, [&](const Crossing& crossing) {
    const auto [from, direction] = crossing.step;
    return !window.contains(from) || !window.contains(from + offset(direction));
  });
  return blocked;
}

Footprint MapLayout::footprint(const Piece& piece) {
  if (piece.object() == nullptr) return {cells_taken(piece)};
  Blockage blocked = blockage(piece, outline(piece));
  if (blocked.is_tiny) blocked.cells = cells_taken(piece);
  return footprint_of(std::move(blocked));
}

void MapLayout::spend(std::int64_t cells) {
  spent_ += cells;
  if (spent_ > kMaxCoveredCells) {
    throw Error{fmt::format("the layers and objects cover more than the limit of {} cells in all",
                            kMaxCoveredCells)};
  }
}

}  // namespace leewave::io
