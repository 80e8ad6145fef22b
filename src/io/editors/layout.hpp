// An editor's map laid over a grid: where each tile and object lies, in cells, and its role.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "io/editors/crossings.hpp"
#include "io/editors/editor_legend.hpp"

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

class MapLayout {
 public:
  struct Layer {
    const EditorLayer* editor;
    /// Of the tiles that occur in it.
    std::map<std::uint32_t, Role> tiles;
    std::vector<Role> objects;
  };

  /// Asks the legend about each object, and about each kind of tile in each layer.
  MapLayout(const EditorMap& editor, EditorLegend& legend);

  Shape shape() const { return shape_; }
  /// From the bottom up.
  const std::vector<Layer>& layers() const { return layers_; }
  /// What is floor unless a layer says otherwise.
  std::vector<CellRun> areas();
  double in_cells(double length) const { return length / cell_size_; }
  Point in_cells(Point point) const {
    return {in_cells(point.x - origin_.x), in_cells(point.y - origin_.y)};
  }

  /// From the bottom layer up.
  void for_each_piece(const RoleFilter& wanted, const std::function<void(const Piece&)>& visit);

  // Outlines are in cell widths.

  Outline outline(const Piece& piece) const;
  std::vector<Outline> solid_parts(const Piece& piece) const;
  /// The cells whose centres it covers, or that it passes through if it is a line. May be none.
  std::vector<CellRun> cells_covered(const Piece& piece);
  /// The same, or else the cell under its middle.
  std::vector<CellRun> cells_taken(const Piece& piece);
  Blockage blockage(const Outline& outline);
  /// What the whole piece blocks as a wall: at least a step or a cell.
  Footprint footprint(const Piece& piece);

  /// Counts work towards kMaxCoveredCells, and throws Error past it.
  void spend(std::int64_t cells);

 private:
  double choose_cell_size() const;
  Box box_around_everything() const;
  std::vector<CellRun> cells_covered(const Outline& outline);

  std::vector<Layer> layers_;
  std::vector<Box> areas_;
  double cell_size_ = 1;
  Point origin_;
  Shape shape_;
  std::int64_t spent_ = 0;
};

Footprint footprint_of(Blockage blockage);

}  // namespace leewave::io
