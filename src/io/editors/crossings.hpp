// What a solid shape blocks. A step runs from the centre of one cell to that of the next, so a
// shape blocks the cells whose centres it covers, and each other step that crosses its outline.
#pragma once

#include <vector>

#include "io/editors/editor_map.hpp"

namespace leewave::io {

struct Crossing {
  CellPair step;
  /// Where along the step the shape lies, from 0 to 1.
  double place = 0;
};

struct Blockage {
  std::vector<CellRun> cells;
  /// The steps between cells that are not among those.
  std::vector<Crossing> crossings;
  /// It has an area or is a point, and is too small to meet any centre or straight step.
  bool is_tiny = false;
};

/// Points are in cell widths from the grid's top left corner.
Blockage blockage_of(const Outline& outline, Shape shape);

/// True if the line from `a` to `b` passes from one side of the outline to the other, anywhere.
bool crosses(const Outline& outline, Point a, Point b);

}  // namespace leewave::io
