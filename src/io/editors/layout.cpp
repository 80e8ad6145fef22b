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
/// A map has few kinds of tile, so most are found in a table of the last ones with their low bits.
constexpr std::size_t kRecentTiles = 512;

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

std::map<std::uint32_t, Role> roles_of_tiles(const EditorLayer& layer, EditorLegend& legend) {
  static const Traits kPlain;
  std::map<std::uint32_t, Role> roles;
  std::array<std::uint32_t, kRecentTiles> recent{};
  for (const TilePatch& patch : layer.patches) {
    for (const std::uint32_t tile : patch.tiles) {
      if (recent[tile % kRecentTiles] == tile) continue;
      recent[tile % kRecentTiles] = tile;
      if (tile == 0 || roles.contains(tile)) continue;
      const auto found = layer.tile_traits->find(tile);
      const Traits* traits = found == layer.tile_traits->end() ? &kPlain : &found->second;
      roles.emplace(tile, legend.role_of({&layer, traits, nullptr, tile}));
    }
  }
  return roles;
}

bool has_tile(const MapLayout::Layer& layer, const RoleFilter& wanted) {
  return std::ranges::any_of(layer.tiles, [&](const auto& tile) { return wanted(tile.second); });
}

}  // namespace

std::string Piece::label() const { return printable(role->thing.label()); }

Footprint footprint_of(Blockage blockage) {
  Footprint footprint{std::move(blockage.cells)};
  for (const Crossing& crossing : blockage.crossings) footprint.steps.push_back(crossing.step);
  return footprint;
}

MapLayout::MapLayout(const EditorMap& editor, EditorLegend& legend) : areas_{editor.areas} {
  for (const EditorLayer& layer : editor.layers) {
    layers_.push_back({&layer, roles_of_tiles(layer, legend)});
    for (const EditorObject& object : layer.objects) {
      layers_.back().objects.push_back(legend.role_of({&layer, &object.traits, &object}));
    }
  }
  cell_size_ = choose_cell_size();
  if (areas_.empty()) areas_.push_back(box_around_everything());
  std::vector<Point> corners;
  for (const Box& area : areas_) corners.insert(corners.end(), {area.low, area.high});
  const Box all = box_around(corners);
  origin_ = all.low;
  const Point size = in_cells(all.high);
  shape_ = editor_shape(std::ceil(size.y), std::ceil(size.x));
}

/// A cell is as large as the smallest tiles that mean anything.
double MapLayout::choose_cell_size() const {
  const auto order = [](const Layer& layer) {
    return std::pair{!has_tile(layer, &Role::has_effect), layer.editor->tile_size};
  };
  return layers_.empty() ? 1 : std::ranges::min_element(layers_, {}, order)->editor->tile_size;
}

/// The box around every tile, and every object that means something, out to whole tiles.
Box MapLayout::box_around_everything() const {
  constexpr double kFar = std::numeric_limits<double>::infinity();
  Box all{{kFar, kFar}, {-kFar, -kFar}};
  const auto take_in = [&](const Box& box) {
    const Point middle{(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
    all = {{std::min(all.low.x, std::floor(std::min(box.low.x + 0.5, middle.x))),
            std::min(all.low.y, std::floor(std::min(box.low.y + 0.5, middle.y)))},
           {std::max(all.high.x, std::floor(std::max(box.high.x - 0.5, middle.x)) + 1),
            std::max(all.high.y, std::floor(std::max(box.high.y - 0.5, middle.y)) + 1)}};
  };
  for (const Layer& layer : layers_) {
    for_each_tile(*layer.editor, [&](std::uint32_t, const Box& box) { take_in(box); });
    for (const Role& role : layer.objects) {
      if (role.has_effect()) take_in(box_around(role.thing.object->outline.points));
    }
  }
  return all.low.x == kFar ? Box{{0, 0}, {1, 1}} : all;
}

std::vector<CellRun> MapLayout::areas() {
  std::vector<CellRun> runs;
  for (const Box& area : areas_) {
    std::ranges::copy(cells_covered(outline_of({in_cells(area.low), in_cells(area.high)})),
                      std::back_inserter(runs));
  }
  return runs;
}

void MapLayout::for_each_piece(const RoleFilter& wanted,
                               const std::function<void(const Piece&)>& visit) {
  for (const Layer& layer : layers_) {
    if (has_tile(layer, wanted)) {
      std::array<std::pair<std::uint32_t, const Role*>, kRecentTiles> recent{};
      for_each_tile(*layer.editor, [&](std::uint32_t tile, const Box& box) {
        auto& [known, role] = recent[tile % kRecentTiles];
        if (known != tile) {
          known = tile;
          role = &layer.tiles.at(tile);
          if (!wanted(*role)) role = nullptr;
        }
        if (role != nullptr) visit({role, {in_cells(box.low), in_cells(box.high)}});
      });
    }
    for (const Role& role : layer.objects) {
      if (wanted(role)) visit({&role});
    }
  }
}

Outline MapLayout::outline(const Piece& piece) const {
  if (piece.object() == nullptr) return outline_of(piece.box);
  Outline outline = piece.object()->outline;
  for (Point& point : outline.points) point = in_cells(point);
  return outline;
}

std::vector<Outline> MapLayout::solid_parts(const Piece& piece) const {
  std::vector<Outline> parts = piece.role->thing.traits->solid_parts;
  for (Outline& part : parts) {
    for (Point& point : part.points) {
      point = piece.object() == nullptr
                  ? Point{piece.box.low.x + in_cells(point.x), piece.box.low.y + in_cells(point.y)}
                  : in_cells(point);
    }
  }
  return parts;
}

std::vector<CellRun> MapLayout::cells_covered(const Outline& outline) {
  spend(kCellsForACrossing * lines_crossed(outline.points, shape_));
  std::vector<CellRun> runs = (outline.closed ? cells_inside : cells_along)(outline.points, shape_);
  for (const CellRun& run : runs) spend(run.end - run.begin);
  merge_runs(runs);
  return runs;
}

std::vector<CellRun> MapLayout::cells_covered(const Piece& piece) {
  if (piece.object() != nullptr) return cells_covered(outline(piece));
  const auto [low, high] = piece.box;
  CellRun run{first_centre_from(low.y, shape_.rows), first_centre_from(low.x, shape_.cols),
              first_centre_from(high.x, shape_.cols)};
  std::vector<CellRun> runs;
  for (; run.begin < run.end && run.row < first_centre_from(high.y, shape_.rows); ++run.row) {
    spend(run.end - run.begin);
    runs.push_back(run);
  }
  return runs;
}

std::vector<CellRun> MapLayout::cells_taken(const Piece& piece) {
  std::vector<CellRun> runs = cells_covered(piece);
  return runs.empty() ? cell_under(middle_of(outline(piece).points), shape_) : runs;
}

Blockage MapLayout::blockage(const Outline& outline) {
  spend(std::ssize(outline.points) + (kCellsForACrossing * lines_crossed(outline.points, shape_)));
  Blockage blocked = blockage_of(outline, shape_);
  for (const CellRun& run : blocked.cells) spend(run.end - run.begin);
  return blocked;
}

Footprint MapLayout::footprint(const Piece& piece) {
  if (piece.object() == nullptr) return {cells_taken(piece)};
  Blockage blocked = blockage(outline(piece));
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
