// The parts of a sheet that are shown, and where they go: each floor by itself, less its empty
// margins.
#pragma once

#include <functional>
#include <vector>

#include "io/pictures/sheet.hpp"

namespace leewave::io {

/// Floors that one can walk between, which keep their places to each other. The `origin` of each
/// is what its rulers show for its first cell.
using Storey = std::vector<Floor>;

/// The ground of one of a floor's rows.
std::span<const std::uint8_t> fills_in(const Sheet& sheet, const Floor& floor, std::int32_t row);

/// A sheet whose floors overlap, leave something out or are very many is one part with no name.
std::vector<Storey> storeys_of(const Sheet& sheet);

/// A part of the sheet, with the place of its first cell's top left corner on the page.
struct Panel : Floor {
  std::int32_t left = 0;
  std::int32_t top = 0;
};

/// In pixels or in characters.
struct Spacing {
  /// The size of a part's cells together, or of its name if that is wider.
  std::function<Shape(const Floor&)> size_of;
  /// The size of one cell.
  Shape cell;
  /// The room above and to the left of each panel, for its name and its rulers.
  Shape lead;
  /// Between panels, beside that.
  Shape gap;
};

struct Arrangement {
  std::vector<Panel> panels;
  Shape size;
};

/// Sets the storeys side by side, in rows that are no longer than `width` if that can be helped.
Arrangement arrange(std::span<const Storey> storeys, const Spacing& spacing, std::int32_t width);

/// 1, 2, 5, 10, 20 and so on: the first that is at least `least`.
std::int32_t ruler_step(double least);

/// The most characters in a number on its rulers, for rows and for columns.
Shape ruler_digits(const Floor& floor);
/// The same for the rows of all floors.
std::int32_t left_ruler_digits(std::span<const Storey> storeys);

}  // namespace leewave::io
