// A picture in pixels: the cells, and figures on top that both SVG and the rasteriser can draw.
#pragma once

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "io/pictures/panels.hpp"
#include "io/pictures/sheet.hpp"

namespace leewave::io {

/// Lengths are in pixels on a page of this side, and grow with a larger one.
inline constexpr double kUsualSide = 960;
/// A viewer of an SVG picks its own font, such as DejaVu Sans, which is this much wider than ours.
inline constexpr double kWidestFont = 1.15;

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
  /// The size of one cell.
  std::int32_t cell = 1;
  /// How much larger than usual text and icons are, on a very large page.
  double zoom = 1;
  /// Never empty.
  std::vector<Panel> panels;
  std::vector<Figure> figures;

  /// The one that shows the cell, or else the first.
  const Panel& panel_of(Cell at) const {
    const auto shows = [&](const Panel& panel) { return panel.size.contains(at - panel.at); };
    const auto found = std::ranges::find_if(panels, shows);
    return found == panels.end() ? panels.front() : *found;
  }
  /// The top left corner of a cell, which may lie outside the panel.
  Point corner_of(Cell at, const Panel& panel) const {
    return {panel.left + (1.0 * (at.col - panel.at.col) * cell),
            panel.top + (1.0 * (at.row - panel.at.row) * cell)};
  }
  Point centre_of(Cell at) const { return corner_of(at, panel_of(at)) + (Point{0.5, 0.5} * cell); }
};

/// The sheet must outlive the scene.
Scene lay_out(const Sheet& sheet);

/// Appends an icon that fills a square of side `size` around `centre`.
void draw_icon(const Mark& mark, Point centre, double size, std::vector<Figure>& figures);
/// The same for a caption, where what is drawn at a cell's corner stands by itself.
void draw_caption_icon(const Mark& mark, Point centre, double size, std::vector<Figure>& figures);
/// Appends a number on a disc, at the top right of such a square.
void draw_badge(std::size_t number, Point centre, double size, std::vector<Figure>& figures);

/// Chooses the zoom and the size of a cell, and places the panels from the top left corner. Returns
/// the size of them all, with the room for their names and rulers.
Shape place_panels(Scene& scene);
void draw_names_and_rulers(Scene& scene);

/// All but the bold ones.
void draw_walks(Scene& scene);
/// Those of one colour.
void draw_bold_walks(Scene& scene, Colour colour);
void draw_pushes(Scene& scene);
void draw_wires(Scene& scene);
/// Draws none, and returns false, if there are too many to tell apart.
bool draw_thin_walls(Scene& scene);

}  // namespace leewave::io
