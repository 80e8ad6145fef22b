// A small item seldom lies on the centre of a cell, and a thin shape may pass between the two.
#pragma once

#include <cstddef>
#include <vector>

#include "io/editors/layout.hpp"

namespace leewave::io {

/// From an item to the centre of one of the four cells around it.
struct Sightline {
  Point from;
  Cell to;
};

class Sightlines {
 public:
  explicit Sightlines(std::vector<Sightline> lines = {});

  const Sightline& operator[](std::size_t index) const { return lines_[index]; }
  bool empty() const { return lines_.empty(); }
  /// The indices of the lines that cross an outline of the piece.
  std::vector<std::size_t> cut_by(const Piece& piece, const Outline& outline,
                                  MapLayout& layout) const;

 private:
  std::vector<Sightline> lines_;
  /// Sorted by `to`.
  std::vector<std::size_t> order_;
};

}  // namespace leewave::io
