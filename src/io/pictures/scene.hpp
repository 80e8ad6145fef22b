// A picture in pixels: the cells, and figures on top that both SVG and the rasteriser can draw.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "io/pictures/sheet.hpp"

namespace leewave::io {

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }

/// With round ends and corners, so that a line of one point is a disc.
struct Line {
  std::vector<Point> points;
  double width = 1;
  bool dotted = false;
  /// Each two points are a line by themselves.
  bool in_pairs = false;
};

/// A convex polygon, grown by `rounding` on every side.
struct Area {
  std::vector<Point> corners;
  double rounding = 0;
};

enum class Align : std::uint8_t { left, centre, right };

struct Text {
  /// On the baseline.
  Point at;
  std::string text;
  double size = 14;
  Align align = Align::left;
  bool bold = false;
};

struct Figure {
  std::variant<Line, Area, Text> form;
  Colour colour = kInk;
  /// In an animation, from 0 to 1: when it appears, and when a line has been drawn to its end.
  double begin = 0;
  double end = 0;
};

struct Scene {
  const Sheet* sheet = nullptr;
  std::int32_t width = 0;
  std::int32_t height = 0;
  /// The top left corner of the cells, and the size of one.
  std::int32_t left = 0;
  std::int32_t top = 0;
  std::int32_t cell = 1;
  std::vector<Figure> figures;

  Point centre_of(Cell at) const {
    return {left + ((at.col + 0.5) * cell), top + ((at.row + 0.5) * cell)};
  }
};

/// The sheet must outlive the scene.
Scene lay_out(const Sheet& sheet);

/// Appends an icon that fills a square of side `size` around `centre`.
void draw_icon(const Mark& mark, Point centre, double size, std::vector<Figure>& figures);
/// Appends a number on a disc, at the top right of such a square.
void draw_badge(std::size_t number, Point centre, double size, std::vector<Figure>& figures);

void draw_walks(Scene& scene);
/// Draws none, and returns false, if there are too many to tell apart.
bool draw_thin_walls(Scene& scene);

}  // namespace leewave::io
