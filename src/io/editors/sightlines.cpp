#include "io/editors/sightlines.hpp"

#include <algorithm>
#include <numeric>

#include "io/editors/coverage.hpp"

namespace leewave::io {

Sightlines::Sightlines(std::vector<Sightline> lines)
    : lines_{std::move(lines)}, order_(lines_.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::sort(order_, {}, [&](std::size_t index) { return lines_[index].to; });
}

std::vector<std::size_t> Sightlines::cut_by(const Piece& piece, const Outline& outline,
                                            MapLayout& layout) const {
  const Shape shape = layout.shape();
  const auto [low, high] = box_around(outline.points);
  const std::int32_t first_col = first_centre_from(low.x - 1, shape.cols);
  const std::int32_t end_col = first_centre_from(high.x + 1.5, shape.cols);
  const std::int32_t end_row = first_centre_from(high.y + 1.5, shape.rows);
  const auto cell_of = [&](std::size_t index) { return lines_[index].to; };
  std::vector<std::size_t> cut;
  for (std::int32_t row = first_centre_from(low.y - 1, shape.rows); row < end_row; ++row) {
    auto at = std::ranges::lower_bound(order_, Cell{row, first_col}, {}, cell_of);
    for (; at != order_.end() && cell_of(*at) < Cell{row, end_col}; ++at) {
      layout.spend(std::ssize(outline.points));
      if (!layout.window_of(piece).contains(cell_of(*at))) continue;
      if (crosses(outline, lines_[*at].from, centre_of(cell_of(*at)))) cut.push_back(*at);
    }
  }
  return cut;
}

}  // namespace leewave::io
