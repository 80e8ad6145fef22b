// Each icon is drawn in a square from -0.5 to 0.5, with y downwards.
#include <cmath>

#include "io/pictures/scene.hpp"

namespace leewave::io {
namespace {

/// A white rim keeps an icon apart from walls, routes and heat.
constexpr double kRim = 0.09;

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

void draw_key(const Pen& pen, const Mark& mark) {
  const Point bow{-0.14, -0.12};
  with_rim(mark.colour, [&](double growth, Colour colour) {
    pen.line({bow, {0.36, 0.34}, {0.26, 0.44}}, 0.13 + growth, colour);
    pen.line({{0.21, 0.2}, {0.11, 0.31}}, 0.12 + growth, colour);
    pen.disc(bow, 0.6 + growth, colour);
  });
  pen.label(bow, mark.tag, 0.46, text_on(mark.colour));
}

void draw_lock(const Pen& pen, const Mark& mark) {
  with_rim(mark.colour, [&](double growth, Colour colour) {
    pen.line({{-0.18, 0},
              {-0.18, -0.22},
              {-0.15, -0.31},
              {-0.07, -0.37},
              {0.07, -0.37},
              {0.15, -0.31},
              {0.18, -0.22},
              {0.18, 0}},
             0.1 + growth, colour);
    pen.area({{-0.26, -0.05}, {0.26, -0.05}, {0.26, 0.33}, {-0.26, 0.33}}, 0.08 + (growth / 2),
             colour);
  });
  pen.label({0, 0.14}, mark.tag, 0.44, text_on(mark.colour));
}

void draw_flag(const Pen& pen) {
  with_rim(kInk, [&](double growth, Colour colour) {
    pen.line({{-0.18, 0.36}, {-0.18, -0.36}}, 0.1 + growth, colour);
    pen.area({{-0.18, -0.36}, {0.34, -0.15}, {-0.18, 0.06}}, 0.03 + (growth / 2), colour);
  });
}

void draw_arrow(const Pen& pen, const Mark& mark) {
  const Cell step = offset(mark.direction);
  const Point ahead = Point{1.0 * step.col, 1.0 * step.row} * (1 / std::hypot(step.col, step.row));
  const Point side{-ahead.y, ahead.x};
  const Point tip = ahead * 0.25;
  const Point neck = ahead * 0.04;
  pen.line({ahead * -0.25, tip, neck + (side * 0.16), tip, neck - (side * 0.16)}, 0.08,
           mark.colour);
}

void draw_cross(const Pen& pen, Point centre, double diameter, Colour colour) {
  with_rim(colour, [&](double growth, Colour fill) { pen.disc(centre, diameter + growth, fill); });
  for (const Point arm : {Point{0.2, 0.2}, Point{0.2, -0.2}}) {
    pen.line({centre - (arm * diameter), centre + (arm * diameter)}, 0.15 * diameter, kPaper);
  }
}

}  // namespace

void draw_icon(const Mark& mark, Point centre, double size, std::vector<Figure>& figures) {
  const Pen pen{centre, size, figures};
  const auto disc = [&](double diameter, Colour colour) {
    with_rim(colour, [&](double growth, Colour fill) { pen.disc({}, diameter + growth, fill); });
  };
  switch (mark.icon) {
    case Icon::arrow:
      draw_arrow(pen, mark);
      break;
    case Icon::portal:
      disc(0.76, mark.colour);
      pen.disc({}, 0.56, kPaper);
      pen.label({}, mark.tag, 0.42, kInk);
      break;
    case Icon::landing:
      disc(0.66, mark.colour);
      pen.label({}, mark.tag, 0.42, kPaper);
      break;
    case Icon::lock:
      draw_lock(pen, mark);
      break;
    case Icon::exit:
      draw_flag(pen);
      break;
    case Icon::key:
      draw_key(pen, mark);
      break;
    case Icon::start:
      disc(0.7, kInk);
      pen.disc({}, 0.28, kPaper);
      break;
    case Icon::waypoint:
      disc(0.5, kAccents.front());
      break;
    case Icon::swatch:
      pen.area({{-0.25, -0.25}, {0.25, -0.25}, {0.25, 0.25}, {-0.25, 0.25}}, 0.08, mark.colour);
      break;
    case Icon::unreached:
      draw_cross(pen, {0.36, -0.36}, 0.44, kFaintInk);
      break;
    case Icon::fault:
      draw_cross(pen, {0.36, -0.36}, 0.6, kAlarm);
      break;
  }
}

void draw_badge(std::size_t number, Point centre, double size, std::vector<Figure>& figures) {
  const Pen pen{centre + (Point{0.38, -0.38} * size), std::max(size, 28.0), figures};
  with_rim(kInk, [&](double growth, Colour colour) { pen.disc({}, 0.5 + growth, colour); });
  pen.label({}, std::to_string(number), 0.36, kPaper);
}

}  // namespace leewave::io
