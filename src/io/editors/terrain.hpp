// Painting an editor's floors, walls, costs and arrows onto the cells.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "io/editors/layout.hpp"
#include "io/editors/thin_walls.hpp"

namespace leewave::io {

/// Tiles are painted from the bottom layer up, then collision layers, then objects. Nothing paints
/// over a fixed wall, and of the objects only floor, as a bridge, paints over any other.
class PaintedTerrain {
 public:
  /// Leaves out the walls that are guesses.
  explicit PaintedTerrain(MapLayout& layout);

  void add_walls(std::span<const CellRun> runs);

  Kind kind(Cell cell) const { return table_[cells_[shape_.index(cell)]].kind; }
  /// False outside the grid.
  bool is_open(Cell cell) const { return shape_.contains(cell) && kind(cell) != Kind::wall; }
  /// The open cells among the runs.
  std::vector<CellRun> open_part(std::span<const CellRun> runs) const;
  /// For a door or an arrow: cells such that no straight step crosses the piece without entering
  /// one. Where it has a choice, it keeps off those that are `taken`. Some may be walls.
  std::vector<CellRun> cells_to_guard(const Piece& piece, std::span<const CellRun> taken) const;

  Level make_level(LevelOptions options) &&;

 private:
  std::uint8_t paint_for(const Meaning& meaning);
  std::uint8_t paint_for(const Role& role);
  void paint_tiles(const MapLayout::Layer& layer);
  void paint_object(const Piece& piece);
  void paint(std::span<const CellRun> runs, std::uint8_t paint);
  void add_footprint(const Footprint& footprint, std::uint8_t paint);

  MapLayout* layout_;
  Shape shape_;
  std::vector<Meaning> table_;
  std::vector<std::uint8_t> cells_;
  ThinWalls thin_walls_;
};

}  // namespace leewave::io
