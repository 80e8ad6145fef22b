// Each icon is drawn in a square from -0.5 to 0.5, with y downwards.
#pragma once

#include <cmath>

#include "io/pictures/scene.hpp"

namespace leewave::io {

/// A white rim keeps an icon apart from walls, routes and heat.
inline constexpr double kRim = 0.09;

class Pen {
 public:
  Pen(Point centre, double size, std::vector<Figure>& figures)
      : centre_{centre}, size_{size}, figures_{&figures} {}

  void line(std::vector<Point> points, double width, Colour colour) const {
    figures_->push_back({Line{placed(std::move(points)), width * size_}, colour});
  }
  void disc(Point centre, double diameter, Colour colour) const {
    line({centre}, diameter, colour);
  }
  void area(std::vector<Point> corners, double rounding, Colour colour) const {
    figures_->push_back({Area{placed(std::move(corners)), rounding * size_}, colour});
  }
  /// Around the middle, with round corners.
  void square(double side, Colour colour) const {
    const double half = (side / 2) - 0.06;
    area({{-half, -half}, {half, -half}, {half, half}, {-half, half}}, 0.06, colour);
  }
  /// The edge of such a square.
  void frame(double side, double width, Colour colour) const {
    const double half = (side - width) / 2;
    line({{-half, -half}, {half, -half}, {half, half}, {-half, half}, {-half, -half}}, width,
         colour);
  }
  /// Longer text is set smaller, to fit the same room.
  void label(Point centre, const std::string& text, double height, Colour colour) const {
    if (text.empty()) return;
    const double size = height * size_ * std::min(1.0, 2.6 / static_cast<double>(text.size() + 1));
    const bool is_small_letter =
        text[0] >= 'a' && text.find_first_of("bdfhiklt") == std::string::npos;
    const Point baseline = placed({centre})[0] + Point{0, size * (is_small_letter ? 0.26 : 0.35)};
    figures_->push_back({Text{baseline, text, size, Align::centre, true}, colour});
  }

 private:
  std::vector<Point> placed(std::vector<Point> points) const {
    for (Point& point : points) point = centre_ + (point * size_);
    return points;
  }

  Point centre_;
  double size_;
  std::vector<Figure>* figures_;
};

/// Draws `shape(growth, colour)` as a rim, and then in `colour`.
template <class Shape>
void with_rim(Colour colour, Shape shape) {
  shape(kRim, kPaper);
  shape(0.0, colour);
}

/// For the icons from Icon::hatching to Icon::arrow.
void draw_pattern(const Pen& pen, const Mark& mark);

}  // namespace leewave::io
