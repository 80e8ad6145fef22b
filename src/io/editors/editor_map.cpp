#include "io/editors/editor_map.hpp"

#include <fmt/core.h>

namespace leewave::io {

Shape editor_shape(double rows, double cols) {
  if (rows >= 0 && cols >= 0 && rows <= kMaxSide && cols <= kMaxSide &&
      rows * cols <= kMaxEditorCells) {
    return Shape::checked(static_cast<std::int64_t>(rows), static_cast<std::int64_t>(cols));
  }
  throw Error{
      fmt::format("a map of {} by {} tiles is past the limits, which are {} a side and {} in all",
                  cols, rows, kMaxSide, kMaxEditorCells)};
}

void count_tiles(Shape patch, std::int64_t& total) {
  total += static_cast<std::int64_t>(patch.size());
  if (total > kMaxEditorTiles) {
    throw Error{
        fmt::format("the layers hold more than the limit of {} tiles in all", kMaxEditorTiles)};
  }
}

}  // namespace leewave::io
