// An editor's map laid over a grid: where each tile and object lies, in cells, and its role.
#pragma once

#include <functional>
#include <vector>

#include "io/editors/crossings.hpp"
#include "io/editors/floor_plan.hpp"
#include "io/editors/role.hpp"

namespace leewave::io {

/// An object, or a tile at one of its places.
struct Piece {
  const Role* role;
  /// Of a tile, in cell widths from the grid's top left corner.
  Box box;

  const EditorObject* object() const { return role->thing.object; }
  /// Printable.
  std::string label() const;
};

using RoleFilter = std::function<bool(const Role&)>;

/// Of each floor, in the editor's unit.
std::vector<Box> areas_of(const EditorMap& editor, std::span<const LayerRoles> layers);

class MapLayout {
 public:
  using Layer = LayerRoles;

  MapLayout(const EditorMap& editor, std::vector<Layer> layers);

  Shape shape() const { return plan_.shape(); }
  const FloorPlan& plan() const { return plan_; }
  /// From the bottom up.
  const std::vector<Layer>& layers() const { return layers_; }
  Window window_of(const Piece& piece) const {
    return plan_.window_of(piece.role->thing.layer->floor);
  }

  void for_each_piece(const Layer& layer, const RoleFilter& wanted,
                      const std::function<void(const Piece&)>& visit) const;
  /// From the bottom layer up.
  void for_each_piece(const RoleFilter& wanted,
                      const std::function<void(const Piece&)>& visit) const;

  // Outlines are in cell widths. A piece takes no cell outside its window.

  Outline outline(const Piece& piece) const;
  std::vector<Outline> solid_parts(const Piece& piece) const;
  /// The cells whose centres it covers, or that it passes through if it is a line. May be none.
  std::vector<CellRun> cells_covered(const Piece& piece);
  /// The same, or else the cell under its middle.
  std::vector<CellRun> cells_taken(const Piece& piece);
  /// One cell, or none.
  std::vector<CellRun> cell_under_middle(const Piece& piece) const;
  /// Of its outline, or of one of its solid parts.
  Blockage blockage(const Piece& piece, const Outline& outline);
  /// What the whole piece blocks as a wall: at least a step or a cell.
  Footprint footprint(const Piece& piece);

  /// Counts work towards kMaxCoveredCells, and throws Error past it.
  void spend(std::int64_t cells);

 private:
  std::vector<Layer> layers_;
  FloorPlan plan_;
  std::int64_t spent_ = 0;
};

Footprint footprint_of(Blockage blockage);

}  // namespace leewave::io
