#include "io/editors/tiled_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/editors/coverage.hpp"

namespace leewave::io {
namespace {

constexpr std::uint32_t kFlippedSideways = 1U << 31U;
constexpr std::uint32_t kFlippedUpsideDown = 1U << 30U;
constexpr std::uint32_t kAxesSwapped = 1U << 29U;

/// A rectangle whose corners are quarters of an ellipse with these radii.
Outline rounded_outline(Point size, Point radii) {
  constexpr int kSidesInAQuarter = 16;
  Outline outline;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Point centre{quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                       quarter < 2 ? size.y - radii.y : radii.y};
    for (int corner = 0; corner <= kSidesInAQuarter; ++corner) {
      const double angle = (quarter + (1.0 * corner / kSidesInAQuarter)) * std::numbers::pi / 2;
      outline.points.push_back(
          {centre.x + (radii.x * std::cos(angle)), centre.y + (radii.y * std::sin(angle))});
    }
  }
  return outline;
}

/// Where a tile object is held, as shares of its width and height.
Point anchor_of(std::string_view alignment, bool isometric) {
  if (alignment.empty() || alignment == "unspecified") return {isometric ? 0.5 : 0, 1};
  Point anchor{0.5, 0.5};
  if (alignment.ends_with("left")) anchor.x = 0;
  if (alignment.ends_with("right")) anchor.x = 1;
  if (alignment.starts_with("top")) anchor.y = 0;
  if (alignment.starts_with("bottom")) anchor.y = 1;
  return anchor;
}

Point image_size(const TiledTileset& tileset, const TiledTile& tile) {
  const Point size = tile.size.x > 0 && tile.size.y > 0 ? tile.size : tileset.tile_size;
  return {std::max(size.x, 1.0), std::max(size.y, 1.0)};
}

/// The tile's shapes when its picture is drawn in `frame`, flipped as `id` says.
std::vector<Outline> solid_parts_in(const Box& frame, const TiledTile& tile, Point image,
                                    std::uint32_t id) {
  std::vector<Outline> parts;
  for (const TiledObject& shape : tile.shapes) {
    const bool is_marker = shape.points.empty() && shape.width.value_or(0) == 0 &&
                           shape.height.value_or(0) == 0 && shape.template_file.empty();
    if (is_marker) continue;
    // A shape that is left to a template is taken for the whole tile.
    const bool is_whole = !shape.template_file.empty();
    Outline& part = parts.emplace_back(is_whole ? outline_of({{}, image}) : plain_outline(shape));
    for (Point& point : part.points) {
      if (!is_whole) {
        point = turned(point, shape);
        point = {shape.at.x + point.x, shape.at.y + point.y};
      }
      Point share{point.x / image.x, point.y / image.y};
      if ((id & kAxesSwapped) != 0) share = {share.y, share.x};
      if ((id & kFlippedSideways) != 0) share.x = 1 - share.x;
      if ((id & kFlippedUpsideDown) != 0) share.y = 1 - share.y;
      point = {frame.low.x + (share.x * (frame.high.x - frame.low.x)),
               frame.low.y + (share.y * (frame.high.y - frame.low.y))};
    }
  }
  return parts;
}

/// Where a picture is drawn at `size`. The tileset's offset grows with the picture.
Box frame_of(const TiledTileset& tileset, Point image, Point size, Point top_left) {
  const Point low{top_left.x + (tileset.tile_offset.x * size.x / image.x),
                  top_left.y + (tileset.tile_offset.y * size.y / image.y)};
  return {low, {low.x + size.x, low.y + size.y}};
}

}  // namespace

Outline plain_outline(const TiledObject& object) {
  if (!object.points.empty()) {
    return {object.points, object.form != ObjectForm::polyline || object.points.size() < 2};
  }
  const Point size{object.width.value_or(0), object.height.value_or(0)};
  if (object.form == ObjectForm::ellipse) return rounded_outline(size, {size.x / 2, size.y / 2});
  const double radius = std::min(size.x, size.y) / 2;
  if (object.form == ObjectForm::capsule) return rounded_outline(size, {radius, radius});
  return outline_of({{}, size});
}

Point turned(Point point, const TiledObject& object) {
  const double angle = object.rotation.value_or(0) * std::numbers::pi / 180;
  return {(point.x * std::cos(angle)) - (point.y * std::sin(angle)),
          (point.x * std::sin(angle)) + (point.y * std::cos(angle))};
}

TileObjectShapes shapes_of_tile_object(const TiledObject& object, const TiledTileset& tileset,
                                       const TiledTile& tile, bool isometric) {
  const Point image = image_size(tileset, tile);
  const Point size{object.width.value_or(0) == 0 ? image.x : *object.width,
                   object.height.value_or(0) == 0 ? image.y : *object.height};
  const Point anchor = anchor_of(tileset.alignment, isometric);
  const Box frame = frame_of(tileset, image, size, {-anchor.x * size.x, -anchor.y * size.y});
  return {outline_of(frame), solid_parts_in(frame, tile, image, *object.tile & ~kAxesSwapped)};
}

std::vector<Outline> solid_parts_in_layer(const TiledTileset& tileset, const TiledTile& tile,
                                          std::uint32_t id, Point cell_size) {
  const Point image = image_size(tileset, tile);
  const Point size = tileset.fits_grid ? cell_size : image;
  // The picture stands on the bottom left corner of its cell.
  Box frame = frame_of(tileset, image, size, {0, cell_size.y - size.y});
  if ((id & kAxesSwapped) != 0) {
    frame = {{frame.low.x, frame.high.y - size.x}, {frame.low.x + size.y, frame.high.y}};
  }
  frame = {{frame.low.x / cell_size.x, frame.low.y / cell_size.y},
           {frame.high.x / cell_size.x, frame.high.y / cell_size.y}};
  return solid_parts_in(frame, tile, image, id);
}

}  // namespace leewave::io
