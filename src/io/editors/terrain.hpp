// Painting an editor's floors, walls, water and other ground onto the cells.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "io/editors/layout.hpp"
#include "io/editors/thin_walls.hpp"

namespace leewave::io {

/// Tiles are painted from the bottom layer up, then collision layers, then objects. Nothing paints
/// over a fixed wall, and of the objects only floor, as a bridge, paints over any other. Floor
/// covers the rules of the ground under it, and all other terrain adds to them.
class PaintedTerrain {
 public:
  /// Leaves out the walls that are guesses. Throws Error for two rules that cannot share a cell.
  explicit PaintedTerrain(MapLayout& layout);

  void add_walls(std::span<const CellRun> runs);
  /// Makes floor of a wall, with thin walls on those sides.
  void cut(Cell cell, Sides sides);

  const FloorPlan& plan() const { return layout_->plan(); }
  const Meaning& meaning(Cell cell) const { return table_[cells_[shape_.index(cell)]]; }
  Kind kind(Cell cell) const { return meaning(cell).kind; }
  /// False outside the grid.
  bool is_open(Cell cell) const { return shape_.contains(cell) && kind(cell) != Kind::wall; }
  /// The open cells among the runs.
  std::vector<CellRun> open_part(std::span<const CellRun> runs) const;
  /// For a door, an arrow or the like: cells such that no straight step crosses the piece without
  /// entering one. Where it has a choice, it keeps off those that are `taken`. Some may be walls.
  std::vector<CellRun> cells_to_guard(const Piece& piece, std::span<const CellRun> taken) const;

  Level make_level(LevelOptions options) &&;

 private:
  /// Where a thing lies on a rule that it cannot share a cell with.
  struct Clash {
    Meaning lost;
    std::vector<CellRun> cells;
  };

  /// True if its paint depends on what it goes over.
  bool is_blended_tile(const Role& role) const;
  void refuse_clashes() const;
  std::uint8_t paint_for(const Meaning& meaning);
  std::uint8_t paint_for(const Role& role);
  void paint_tiles(const MapLayout::Layer& layer);
  void paint_object(const Piece& piece);
  void paint(std::span<const CellRun> runs, std::uint8_t paint);
  /// For a role whose paint depends on what it goes over.
  void blend(std::span<const CellRun> runs, const Role& role);
  void add_footprint(const Footprint& footprint, std::uint8_t paint);

  MapLayout* layout_;
  Shape shape_;
  std::vector<Meaning> table_;
  std::vector<std::uint8_t> cells_;
  ThinWalls thin_walls_;
  /// Whether the layer that is being painted may lie on water, ice or the like.
  bool may_cover_rules_ = false;
  /// By the thing's label, and the paint under it.
  std::map<std::pair<std::string, std::uint8_t>, Clash> clashes_;
};

}  // namespace leewave::io
