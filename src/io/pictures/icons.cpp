// The icons of things, and of notes on them.
#include <cmath>
#include <numbers>

#include "io/pictures/pen.hpp"

namespace leewave::io {
namespace {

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

void draw_lever(const Pen& pen, const Mark& mark) {
  with_rim(mark.colour, [&](double growth, Colour colour) {
    pen.line({{0, -0.05}, {0.22, -0.35}}, 0.11 + growth, colour);
    pen.disc({0.23, -0.36}, 0.26 + growth, colour);
    pen.area({{-0.22, -0.05}, {0.22, -0.05}, {0.34, 0.27}, {-0.34, 0.27}}, 0.08 + (growth / 2),
             colour);
  });
  pen.label({0, 0.1}, mark.tag, 0.42, text_on(mark.colour));
}

void draw_shut_gate(const Pen& pen, const Mark& mark) {
  pen.square(1, kPaper);
  for (const double x : {-0.4, -0.133, 0.133, 0.4})
    pen.line({{x, -0.42}, {x, 0.42}}, 0.12, mark.colour);
  pen.area({{-0.43, -0.15}, {0.43, -0.15}, {0.43, 0.15}, {-0.43, 0.15}}, 0.05, mark.colour);
  pen.label({}, mark.tag, 0.42, text_on(mark.colour));
}

/// Only the corners of its frame.
void draw_open_gate(const Pen& pen, const Mark& mark) {
  for (const double x : {-0.42, 0.42}) {
    for (const double y : {-0.42, 0.42})
      pen.line({{x, y * 0.5}, {x, y}, {x * 0.5, y}}, 0.12, mark.colour);
  }
  pen.disc({}, 0.52, kPaper);
  pen.label({}, mark.tag, 0.44, mix(mark.colour, kInk, 0.35));
}

void draw_plate(const Pen& pen, const Mark& mark) {
  pen.disc({}, 0.98, mark.colour);
  pen.disc({}, 0.8, mix(kPaper, mark.colour, 0.3));
  pen.label({}, mark.tag, 0.46, kInk);
}

void draw_block(const Pen& pen, const Mark& mark) {
  const Colour light = mix(mark.colour, kPaper, 0.45);
  pen.square(0.72, light);
  pen.line({{-0.3, -0.3}, {0.3, 0.3}}, 0.08, mark.colour);
  pen.line({{-0.3, 0.3}, {0.3, -0.3}}, 0.08, mark.colour);
  pen.frame(0.74, 0.1, mix(mark.colour, kInk, 0.25));
}

void draw_ring(const Pen& pen, double diameter, double width, Colour colour) {
  constexpr int kSides = 32;
  std::vector<Point> points;
  for (int i = 0; i <= kSides; ++i) {
    const double angle = 2 * std::numbers::pi * i / kSides;
    points.push_back(Point{std::cos(angle), std::sin(angle)} * (diameter / 2));
  }
  with_rim(colour, [&](double growth, Colour fill) { pen.line(points, width + growth, fill); });
}

void draw_cross(const Pen& pen, Point centre, double diameter, Colour colour) {
  with_rim(colour, [&](double growth, Colour fill) { pen.disc(centre, diameter + growth, fill); });
  for (const Point arm : {Point{0.2, 0.2}, Point{0.2, -0.2}}) {
    pen.line({centre - (arm * diameter), centre + (arm * diameter)}, 0.15 * diameter, kPaper);
  }
}

/// Its cross is on the side that the last step, in the mark's direction, does not come from.
void draw_fault(const Pen& pen, const Mark& mark) {
  const Cell step = mark.direction == Direction::none ? Cell{} : offset(mark.direction);
  draw_ring(pen, 1.4, 0.09, kAlarm);
  draw_cross(pen, Point{step.col < 0 ? -1.0 : 1.0, step.row > 0 ? 1.0 : -1.0} * 0.56, 0.6, kAlarm);
}

}  // namespace

void draw_icon(const Mark& mark, Point centre, double size, std::vector<Figure>& figures) {
  const Pen pen{centre, size, figures};
  const auto disc = [&](double diameter, Colour colour) {
    with_rim(colour, [&](double growth, Colour fill) { pen.disc({}, diameter + growth, fill); });
  };
  switch (mark.icon) {
    case Icon::plate:
      draw_plate(pen, mark);
      break;
    case Icon::open_gate:
      draw_open_gate(pen, mark);
      break;
    case Icon::shut_gate:
      draw_shut_gate(pen, mark);
      break;
    case Icon::pushed_block:
      pen.frame(0.92, 0.1, mark.colour);
      break;
    case Icon::block:
      draw_block(pen, mark);
      break;
    case Icon::need:
      pen.square(0.7, kPaper);
      pen.label({}, mark.tag, 0.46, mix(mark.colour, kInk, 0.35));
      break;
    case Icon::pit:
      pen.square(0.92, kFaintInk);
      pen.square(0.76, 0);
      pen.label({}, mark.tag, 0.46, kPaper);
      break;
    case Icon::lever:
      draw_lever(pen, mark);
      break;
    case Icon::question:
      disc(0.72, mark.colour);
      pen.label({}, mark.tag, 0.52, kPaper);
      break;
    case Icon::shutting:
      pen.frame(1.2, 0.22, kPaper);
      pen.frame(1.13, 0.14, kAlarm);
      for (const double x : {-0.3, 0.3}) pen.line({{x, -0.48}, {x, 0.48}}, 0.08, kAlarm);
      break;
    case Icon::trail:
      pen.line({{-0.4, 0}, {0.4, 0}}, 0.14, mark.colour);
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
      pen.square(0.9, mark.colour);
      break;
    case Icon::unreached:
      draw_cross(pen, {0.36, -0.36}, 0.44, kFaintInk);
      break;
    case Icon::fault:
      draw_fault(pen, mark);
      break;
    default:
      draw_pattern(pen, mark);
  }
}

void draw_caption_icon(const Mark& mark, Point centre, double size, std::vector<Figure>& figures) {
  if (mark.icon == Icon::unreached || mark.icon == Icon::fault) {
    draw_cross({centre, size, figures}, {}, 0.7, mark.icon == Icon::fault ? kAlarm : kFaintInk);
  } else {
    draw_icon(mark, centre, size * (mark.icon == Icon::shutting ? 0.8 : 1), figures);
  }
}

void draw_badge(std::size_t number, Point centre, double size, std::vector<Figure>& figures) {
  const Pen pen{centre + (Point{0.38, -0.38} * size), std::max(size, 28.0), figures};
  with_rim(kInk, [&](double growth, Colour colour) { pen.disc({}, 0.5 + growth, colour); });
  pen.label({}, std::to_string(number), 0.36, kPaper);
}

}  // namespace leewave::io
