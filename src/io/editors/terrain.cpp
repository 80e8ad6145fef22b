#include "io/editors/terrain.hpp"

#include <algorithm>
#include <array>

#include "io/editors/common_names.hpp"
#include "io/editors/coverage.hpp"
#include "io/editors/paint_tiles.hpp"

namespace leewave::io {
namespace {

/// True if the tile's solid part is the tile itself, as most are.
bool fills_its_tile(const Role& role) {
  const std::vector<Outline>& parts = role.thing.traits->solid_parts;
  if (!role.has_solid_parts || role.thing.object != nullptr || parts.size() != 1) return false;
  const auto is_corner = [&](Point corner) {
    return std::ranges::count(parts.front().points, corner) == 1;
  };
  const std::vector<Point>& points = parts.front().points;
  const double size = role.thing.layer->tile_size;
  return parts.front().closed && points.size() == 4 &&
         std::ranges::all_of(outline_of({{0, 0}, {size, size}}).points, is_corner) &&
         points[0].x != points[2].x && points[0].y != points[2].y;
}

bool is_guessed_wall(const Role& role) { return role.is_guess && role.is(Kind::wall); }

/// True for terrain that no step may get across without entering it.
bool is_guarded(const Role& role) {
  return role.meaning.arrow != Direction::none || !role.meaning.needs.empty();
}

}  // namespace

PaintedTerrain::PaintedTerrain(MapLayout& layout)
    : layout_{&layout},
      shape_{layout.shape()},
      table_{Meaning::wall(), Meaning::floor()},
      cells_(shape_.size(), kFixedWall),
      thin_walls_{shape_} {
  for (const Floor& floor : layout.plan().floors()) {
    for (std::int32_t row = 0; row < floor.size.rows; ++row) {
      std::fill_n(&cells_[shape_.index(floor.at + Cell{row, 0})], floor.size.cols,
                  paint_for(Meaning::floor()));
    }
  }
  for (const bool collisions : {false, true}) {
    for (const MapLayout::Layer& layer : layout.layers()) {
      if (is_collision_layer(*layer.editor) == collisions) paint_tiles(layer);
    }
  }
  layout.for_each_piece(
      [](const Role& role) { return role.has_solid_parts && !fills_its_tile(role); },
      [&](const Piece& piece) {
        for (const Outline& part : layout.solid_parts(piece)) {
          add_footprint(footprint_of(layout.blockage(piece, part)),
                        piece.role->is(Kind::wall) ? paint_for(*piece.role) : kFixedWall);
        }
      });
  layout.for_each_piece([](const Role& role) { return role.thin_walls != 0; },
                        [&](const Piece& piece) {
                          for_each_cell(layout.cells_taken(piece), [&](Cell cell) {
                            thin_walls_.add(cell, piece.role->thin_walls);
                          });
                        });
  // Arrows come last, since where a thin one lies depends on the walls around it.
  for (const bool arrows : {false, true}) {
    layout.for_each_piece(
        [&](const Role& role) {
          return role.thing.object != nullptr && is_terrain(role.meaning) &&
                 role.is(Kind::one_way) == arrows;
        },
        [&](const Piece& piece) { paint_object(piece); });
  }
  refuse_clashes();
}

bool PaintedTerrain::is_blended_tile(const Role& role) const {
  return role.thing.object == nullptr && !fills_its_tile(role) &&
         (is_ruled_ground(role.meaning) || (role.is(Kind::cost) && may_cover_rules_));
}

std::uint8_t PaintedTerrain::paint_for(const Meaning& meaning) {
  const auto index = std::find(table_.begin() + 1, table_.end(), meaning) - table_.begin();
  if (index == kNoPaint) throw Error{"a map may have at most 254 kinds of terrain"};
  if (index == std::ssize(table_)) table_.push_back(meaning);
  return static_cast<std::uint8_t>(index);
}

std::uint8_t PaintedTerrain::paint_for(const Role& role) {
  if (role.is(Kind::wall) ? role.is_fixed && !role.is_guess : fills_its_tile(role))
    return kFixedWall;
  if (!is_terrain(role.meaning) || is_guessed_wall(role) || is_blended_tile(role)) return kNoPaint;
  return paint_for(role.meaning);
}

void PaintedTerrain::paint_tiles(const MapLayout::Layer& layer) {
  const auto paints = [&](const auto& tile) { return paint_for(tile.second) != kNoPaint; };
  // Only a layer of several patches can have one tile on another, and must be painted in order.
  const bool may_stack = layer.editor->patches.size() > 1;
  const auto has_rule = [](const auto& tile) { return is_ruled_ground(tile.second.meaning); };
  may_cover_rules_ = std::ranges::any_of(table_, is_ruled_ground) ||
                     (may_stack && std::ranges::any_of(layer.tiles, has_rule));
  const auto blends = [&](const auto& tile) { return is_blended_tile(tile.second); };
  const bool goes_tile_by_tile = may_stack && std::ranges::any_of(layer.tiles, blends);
  layout_->for_each_piece(
      layer,
      [&](const Role& role) {
        return is_blended_tile(role) || (goes_tile_by_tile && role.thing.object == nullptr);
      },
      [&](const Piece& piece) {
        const std::vector<CellRun> cells = layout_->cells_covered(piece);
        is_blended_tile(*piece.role) ? blend(cells, *piece.role)
                                     : paint(cells, paint_for(*piece.role));
      });
  if (goes_tile_by_tile || std::ranges::none_of(layer.tiles, paints)) return;
  const FloorPlan& plan = layout_->plan();
  const std::size_t floor = layer.editor->floor;
  TilePainter painter{shape_, cells_,
                      [&](std::uint32_t tile) { return paint_for(layer.tiles.at(tile)); }};
  for (const TilePatch& patch : layer.editor->patches) {
    layout_->spend(painter.paint(patch, plan.in_cells(patch.corner, floor),
                                 plan.in_cells(layer.editor->tile_size), plan.window_of(floor)));
  }
}

void PaintedTerrain::paint_object(const Piece& piece) {
  const Role& role = *piece.role;
  if (role.is(Kind::wall)) {
    add_footprint(layout_->footprint(piece), paint_for(role));
  } else if (role.is(Kind::floor)) {
    paint(layout_->cells_taken(piece), paint_for(role));
  } else {
    blend(open_part(is_guarded(role) ? cells_to_guard(piece, {}) : layout_->cells_taken(piece)),
          role);
  }
}

void PaintedTerrain::blend(std::span<const CellRun> runs, const Role& role) {
  // Water that is drawn over a wall leaves that standing.
  const bool spares_walls = !role.meaning.needs.empty();
  std::uint8_t under = kNoPaint;
  std::uint8_t result = kNoPaint;
  std::vector<CellRun>* clashing = nullptr;
  for_each_cell(runs, [&](Cell cell) {
    std::uint8_t& paint = cells_[shape_.index(cell)];
    if (paint == kFixedWall || (spares_walls && !is_open(cell))) return;
    if (paint != under) {
      under = paint;
      clashing = nullptr;
      if (const std::optional<Meaning> lost = rule_lost_under(role.meaning, table_[under])) {
        clashing =
            &clashes_.try_emplace({role.thing.label(), under}, Clash{*lost}).first->second.cells;
      }
      result = paint_for(laid_on(role.meaning, table_[under]));
    }
    if (clashing != nullptr) append_cell(*clashing, cell);
    paint = result;
  });
}

void PaintedTerrain::refuse_clashes() const {
  for (const auto& entry : clashes_) {
    const Clash& clash = entry.second;
    for_each_cell(clash.cells, [&](Cell cell) {
      if (!is_ruled_ground(meaning(cell))) return;  // a wall or a bridge has covered both
      throw Error{describe_lost_rule(entry.first.first, clash.lost, plan().describe(cell))};
    });
  }
}

void PaintedTerrain::paint(std::span<const CellRun> runs, std::uint8_t paint) {
  for (const CellRun& run : runs) {
    const std::span row{&cells_[shape_.index({run.row, run.begin})],
                        static_cast<std::size_t>(run.end - run.begin)};
    for (std::uint8_t& cell : row) cell = painted(cell, paint);
  }
}

void PaintedTerrain::add_footprint(const Footprint& footprint, std::uint8_t paint) {
  this->paint(footprint.cells, paint);
  thin_walls_.bar(footprint.steps);
}

void PaintedTerrain::add_walls(std::span<const CellRun> runs) { paint(runs, kFixedWall); }

void PaintedTerrain::cut(Cell cell, Sides sides) {
  cells_[shape_.index(cell)] = paint_for(Meaning::floor());
  if (sides != 0) thin_walls_.add(cell, sides);
}

std::vector<CellRun> PaintedTerrain::open_part(std::span<const CellRun> runs) const {
  std::vector<CellRun> open;
  for_each_cell(runs, [&](Cell cell) {
    if (is_open(cell)) append_cell(open, cell);
  });
  return open;
}

std::vector<CellRun> PaintedTerrain::cells_to_guard(const Piece& piece,
                                                    std::span<const CellRun> taken) const {
  if (piece.object() == nullptr) return layout_->cells_taken(piece);
  const Outline outline = layout_->outline(piece);
  auto [cells, crossings, is_tiny] = layout_->blockage(piece, outline);
  // A diagonal needs no guard: it is legal only where two straight steps could take its place.
  std::erase_if(crossings, [&](const Crossing& crossing) {
    const auto [from, direction] = crossing.step;
    return is_diagonal(direction) || !is_open(from) || !is_open(from + offset(direction)) ||
           thin_walls_.bars(crossing.step);
  });
  // Of the two ends of a step, the one in the doorway is in nobody else's way.
  const auto worth = [&](Cell cell, Direction along, double distance) {
    const Cell across{offset(along).col, offset(along).row};
    const int walls = (is_open(cell + across) ? 0 : 1) + (is_open(cell - across) ? 0 : 1);
    return walls - distance - (covers(taken, cell) ? 1e6 : 0);
  };
  for (const Direction along : {Direction::right, Direction::down}) {
    double lead = 0;
    for (const auto& [step, place] : crossings) {
      if (step.direction != along) continue;
      lead += worth(step.from + offset(along), along, 1 - place) - worth(step.from, along, place);
    }
    for (const Crossing& crossing : crossings) {
      if (crossing.step.direction != along) continue;
      append_cell(cells, crossing.step.from + (lead > 0 ? offset(along) : Cell{}));
    }
  }
  merge_runs(cells);
  return cells.empty() ? layout_->cell_under_middle(piece) : cells;
}

Level PaintedTerrain::make_level(LevelOptions options) && {
  return std::move(thin_walls_).make_level(std::move(cells_), table_, std::move(options));
}

}  // namespace leewave::io
