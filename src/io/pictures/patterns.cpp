// The icons that are part of the ground.
#include "io/pictures/pen.hpp"

namespace leewave::io {
namespace {

void draw_arrow(const Pen& pen, const Mark& mark) {
  const Cell step = offset(mark.direction);
  const Point ahead = Point{1.0 * step.col, 1.0 * step.row} * (1 / std::hypot(step.col, step.row));
  const Point side{-ahead.y, ahead.x};
  const Point tip = ahead * 0.25;
  const Point neck = ahead * 0.04;
  pen.line({ahead * -0.25, tip, neck + (side * 0.16), tip, neck - (side * 0.16)}, 0.08,
           mark.colour);
}

void draw_belt(const Pen& pen, const Mark& mark) {
  const Cell step = offset(mark.direction);
  const Point ahead{1.0 * step.col, 1.0 * step.row};
  const Point side{-ahead.y, ahead.x};
  for (const double tip : {-0.04, 0.28}) {
    const Point back = ahead * (tip - 0.22);
    pen.line({back + (side * 0.26), ahead * tip, back - (side * 0.26)}, 0.09, mark.colour);
  }
}

}  // namespace

void draw_pattern(const Pen& pen, const Mark& mark) {
  switch (mark.icon) {
    case Icon::hatching:
      pen.line({{-0.5, 0.5}, {0.5, -0.5}}, 0.04, mix(mark.colour, kPaper, 0.3));
      break;
    case Icon::wave:
      pen.line({{-0.3, 0.03}, {-0.2, -0.05}, {-0.1, -0.05}, {0.1, 0.05}, {0.2, 0.05}, {0.3, -0.03}},
               0.07, mark.colour);
      break;
    case Icon::glint:
      pen.line({{-0.24, 0.08}, {0.08, -0.24}}, 0.05, mark.colour);
      pen.line({{0, 0.2}, {0.2, 0}}, 0.05, mark.colour);
      break;
    case Icon::crack:
      pen.line({{-0.34, -0.28}, {-0.06, -0.12}, {-0.1, 0.08}, {0.14, 0.16}, {0.26, 0.36}}, 0.05,
               mark.colour);
      pen.line({{-0.06, -0.12}, {0.14, -0.18}, {0.3, -0.34}}, 0.05, mark.colour);
      pen.line({{-0.1, 0.08}, {-0.3, 0.28}}, 0.05, mark.colour);
      break;
    case Icon::belt:
      draw_belt(pen, mark);
      break;
    case Icon::stage:
      pen.label({}, mark.tag, 0.68, mix(mark.colour, kPaper, 0.2));
      break;
    default:
      draw_arrow(pen, mark);
  }
}

}  // namespace leewave::io
