// A scene as pixels. A pixel is covered by how far its centre lies inside a figure's edge.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "io/pictures/font.hpp"
#include "io/pictures/render.hpp"

namespace leewave::io {
namespace {

double distance_to_segment(Point point, Point from, Point to) {
  const Point along = to - from;
  const Point away = point - from;
  const double squared = (along.x * along.x) + (along.y * along.y);
  const double share =
      squared == 0 ? 0 : std::clamp(((away.x * along.x) + (away.y * along.y)) / squared, 0.0, 1.0);
  const Point gap = away - (along * share);
  return std::sqrt((gap.x * gap.x) + (gap.y * gap.y));
}

/// Negative inside a convex polygon.
double distance_to_polygon(Point point, const std::vector<Point>& corners) {
  double distance = std::numeric_limits<double>::infinity();
  std::size_t turns_left = 0;
  Point from = corners.back();
  for (const Point to : corners) {
    distance = std::min(distance, distance_to_segment(point, from, to));
    turns_left +=
        (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x) ? 1 : 0;
    from = to;
  }
  return turns_left % corners.size() == 0 ? -distance : distance;
}

class Canvas {
 public:
  explicit Canvas(const Scene& scene)
      : shape_{scene.height, scene.width}, pixels_(shape_.size() * 3, 255) {
    for (const Panel& panel : scene.panels) fill_cells(*scene.sheet, panel, scene.cell);
  }

  void draw(const Line& line, Colour colour) {
    // Coverage is gathered first, so that pixels where two segments meet are not painted twice.
    const double radius = line.width / 2;
    for (std::size_t i = line.points.size() == 1 ? 0 : 1; i < line.points.size();
         i += line.in_pairs ? 2 : 1) {
      const Point from = line.points[i == 0 ? 0 : i - 1];
      const Point along = line.points[i] - from;
      // A long line goes in pieces, whose boxes hold few pixels that it does not touch.
      const double piece = line.dotted ? line.width * 2.2 : std::max(16.0, line.width * 4);
      const int pieces = std::max(1, static_cast<int>(std::hypot(along.x, along.y) / piece));
      for (int k = 0; k < pieces; ++k) {
        const Point a = from + (along * (1.0 * k / pieces));
        const Point b = line.dotted ? a : from + (along * ((k + 1.0) / pieces));
        cover(std::array{a, b}, radius,
              [&](Point point) { return distance_to_segment(point, a, b); });
      }
    }
    paint(colour);
  }

  void draw(const Area& area, Colour colour) {
    cover(area.corners, area.rounding,
          [&](Point point) { return distance_to_polygon(point, area.corners); });
    paint(colour);
  }

  void draw(const Text& text, Colour colour) {
    for (const Line& stroke : strokes_of(text)) draw(stroke, colour);
  }

  std::string png() const { return encode_png(shape_, pixels_); }

 private:
  std::uint8_t* pixel(Cell at) { return &pixels_[shape_.index(at) * 3]; }

  void fill_cells(const Sheet& sheet, const Panel& panel, std::int32_t size) {
    std::array<std::array<std::uint8_t, 3>, std::tuple_size_v<GroundPalette>> colours{};
    std::ranges::transform(ground_palette(), colours.begin(), channels_of);
    for (std::int32_t row = 0; row < panel.size.rows; ++row) {
      std::uint8_t* first = pixel({panel.top + (row * size), panel.left});
      std::uint8_t* out = first;
      for (const std::uint8_t fill : fills_in(sheet, panel, row)) {
        for (std::int32_t i = 0; i < size; ++i, out += 3) std::memcpy(out, colours[fill].data(), 3);
      }
      for (std::int32_t i = 1; i < size; ++i)
        std::copy(first, out, pixel({panel.top + (row * size) + i, panel.left}));
    }
  }

  /// Covers what lies within `reach` of a form, which lies in the box around `points`.
  template <class Distance>
  void cover(std::span<const Point> points, double reach, Distance distance) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    const auto within = [](double value, std::int32_t count) {
      return static_cast<std::int32_t>(std::clamp<double>(value, 0, count));
    };
    const std::int32_t end_row = within(bottom.y + reach + 1, shape_.rows);
    const std::int32_t end_col = within(right.x + reach + 1, shape_.cols);
    for (std::int32_t row = within(top.y - reach, shape_.rows); row < end_row; ++row) {
      for (std::int32_t col = within(left.x - reach, shape_.cols); col < end_col; ++col) {
        const double inside = reach + 0.5 - distance({col + 0.5, row + 0.5});
        const auto share = static_cast<std::uint8_t>(std::clamp(inside, 0.0, 1.0) * 255);
        std::uint8_t& held = coverage_[shape_.index({row, col})];
        if (held == 0 && share > 0) covered_.push_back({row, col});
        held = std::max(held, share);
      }
    }
  }

  void paint(Colour colour) {
    for (const Cell at : covered_) {
      const int share = std::exchange(coverage_[shape_.index(at)], 0);
      std::uint8_t* channel = pixel(at);
      for (const int target : channels_of(colour)) {
        *channel = static_cast<std::uint8_t>(((target * share) + (*channel * (255 - share))) / 255);
        ++channel;
      }
    }
    covered_.clear();
  }

  Shape shape_;
  std::vector<std::uint8_t> pixels_;
  std::vector<std::uint8_t> coverage_ = std::vector<std::uint8_t>(shape_.size());
  std::vector<Cell> covered_;
};

}  // namespace

std::string to_png(const Scene& scene) {
  Canvas canvas{scene};
  for (const Figure& figure : scene.figures) {
    std::visit([&](const auto& form) { canvas.draw(form, figure.colour); }, figure.form);
  }
  return canvas.png();
}

}  // namespace leewave::io
