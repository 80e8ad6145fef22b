// A scene as SVG. Every attribute holds the finished picture, and animations only override them,
// so a viewer that plays none still shows the answer.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/base/base64.hpp"
#include "io/base/xml_text.hpp"
#include "io/pictures/render.hpp"

namespace leewave::io {
namespace {

/// With more runs of like cells than this, an embedded image is far smaller than paths.
constexpr std::size_t kMostRuns = 20'000;
constexpr double kLoopSeconds = 10;
/// For the rest of the loop, the finished picture stays.
constexpr double kMovingShare = 0.8;
/// The wave of an embedded image moves this many shades at a time.
constexpr int kShadesPerImage = 4;

double to_tenths(double value) { return (std::round(value * 10) / 10) + 0.0; }

/// Each point after the first is given from the one before, which is shorter.
std::string path_through(std::span<const Point> points) {
  std::string path;
  Point last;
  for (const Point& exact : points) {
    const Point point{to_tenths(exact.x), to_tenths(exact.y)};
    const Point step{to_tenths(point.x - last.x), to_tenths(point.y - last.y)};
    if (!path.empty() && (step.x == 0 || step.y == 0)) {
      path += fmt::format("{}{}", step.x == 0 ? 'v' : 'h', step.x + step.y);
    } else {
      path += fmt::format("{}{} {}", path.empty() ? 'M' : 'l', step.x, step.y);
    }
    last = point;
  }
  return path;
}

std::string path_of(const Line& line) {
  if (!line.in_pairs) return path_through(line.points);
  std::string path;
  for (std::size_t i = 0; i < line.points.size(); i += 2) {
    path += path_through(std::span{line.points}.subspan(i, 2));
  }
  return path;
}

std::string animation(std::string_view attribute, std::string_view values, std::string_view times,
                      bool discrete) {
  return fmt::format(
      R"(<animate attributeName="{}" values="{}" keyTimes="{}"{} dur="{}s" repeatCount="indefinite"/>)",
      attribute, values, times, discrete ? R"( calcMode="discrete")" : "", kLoopSeconds);
}

std::string appearing_at(double time) {
  return time == 0
             ? ""
             : animation("opacity", "0;1", fmt::format("0;{:.4f}", time * kMovingShare), true);
}

std::string element(std::string_view name, const std::string& attributes,
                    const std::string& inside) {
  if (inside.empty()) return fmt::format("<{} {}/>\n", name, attributes);
  return fmt::format("<{0} {1}>{2}</{0}>\n", name, attributes, inside);
}

std::string form_svg(const Line& line, const Figure& figure, const std::string& motion) {
  const Point first = line.points.front();
  if (line.points.size() == 1) {
    return element("circle",
                   fmt::format(R"(cx="{}" cy="{}" r="{}" fill="#{:06x}")", to_tenths(first.x),
                               to_tenths(first.y), to_tenths(line.width / 2), figure.colour),
                   motion);
  }
  std::string attributes = fmt::format(R"(d="{}" fill="none" stroke="#{:06x}" stroke-width="{}")",
                                       path_of(line), figure.colour, to_tenths(line.width));
  if (line.dotted)
    attributes += fmt::format(R"( stroke-dasharray="0.1 {}")", to_tenths(line.width * 2.2));
  return element("path", attributes, motion);
}

std::string form_svg(const Area& area, const Figure& figure, const std::string& motion) {
  return element(
      "path",
      fmt::format(R"(d="{0}z" fill="#{1:06x}" stroke="#{1:06x}" stroke-width="{2}")",
                  path_through(area.corners), figure.colour, to_tenths(area.rounding * 2)),
      motion);
}

std::string form_svg(const Text& text, const Figure& figure, const std::string& motion) {
  constexpr std::array<std::string_view, 3> kAnchors{"start", "middle", "end"};
  return element("text",
                 fmt::format(R"(x="{}" y="{}" font-size="{}" fill="#{:06x}" text-anchor="{}"{})",
                             to_tenths(text.at.x), to_tenths(text.at.y), to_tenths(text.size),
                             figure.colour, kAnchors.at(static_cast<std::size_t>(text.align)),
                             text.bold ? R"( font-weight="bold")" : ""),
                 xml_text(text.text) + motion);
}

/// A line is walked by growing one dash along it.
std::string motion_of(const Figure& figure) {
  const auto* line = std::get_if<Line>(&figure.form);
  if (line == nullptr || line->dotted || figure.end == figure.begin)
    return appearing_at(figure.begin);
  double length = 1;
  for (std::size_t i = 1; i < line->points.size(); ++i) {
    const Point step = line->points[i] - line->points[i - 1];
    length += std::hypot(step.x, step.y);
  }
  return appearing_at(figure.begin) +
         animation("stroke-dasharray",
                   fmt::format("0 {0};0 {0};{0} {0};{0} {0}", std::ceil(length)),
                   fmt::format("0;{:.4f};{:.4f};1", figure.begin * kMovingShare,
                               figure.end * kMovingShare),
                   false);
}

std::string wave_reaching(int fill, Motion motion) {
  if (motion == Motion::still || fill < ground::kHeats) return "";
  return appearing_at(1.0 * (fill - ground::kHeats) / ground::kHeatCount);
}

/// A path for each fill, of the runs of cells that have it; nothing if there are more of them than
/// `runs_left`, which it counts down.
std::optional<std::string> ground_as_paths(const Sheet& sheet, const Panel& panel, Motion motion,
                                           std::size_t& runs_left) {
  std::map<std::uint8_t, std::string> paths;
  for (std::int32_t row = 0; row < panel.size.rows; ++row) {
    const std::span<const std::uint8_t> fills = fills_in(sheet, panel, row);
    for (std::int32_t col = 0, end = 0; col < panel.size.cols; col = end) {
      while (end < panel.size.cols && fills[end] == fills[col]) ++end;
      if (fills[col] == ground::kFloor) continue;
      if (runs_left == 0) return std::nullopt;
      --runs_left;
      paths[fills[col]] += fmt::format("M{0} {1}h{2}v1h-{2}z", col, row, end - col);
    }
  }
  std::string svg;
  for (const auto& [fill, path] : paths) {
    svg += element("path", fmt::format(R"(fill="#{:06x}" d="{}")", ground_palette().at(fill), path),
                   wave_reaching(fill, motion));
  }
  return svg;
}

/// The cells whose fills are from `first` up to `end`, as an image that is otherwise clear.
std::string ground_as_image(const Sheet& sheet, const Panel& panel, int first, int end,
                            Motion motion) {
  std::vector<std::uint8_t> fills(panel.size.size());
  for (std::int32_t row = 0; row < panel.size.rows; ++row) {
    std::ranges::transform(
        fills_in(sheet, panel, row), &fills[panel.size.index({row, 0})],
        [&](std::uint8_t fill) { return fill >= first && fill < end ? fill : ground::kFloor; });
  }
  return element("image",
                 fmt::format(R"(width="{}" height="{}" image-rendering="optimizeSpeed" )"
                             R"(style="image-rendering:pixelated" href="data:image/png;base64,{}")",
                             panel.size.cols, panel.size.rows,
                             encode_base64(encode_png(panel.size, fills, ground_palette(), true))),
                 wave_reaching(first, motion));
}

std::string ground_svg(const Sheet& sheet, const Panel& panel, Motion motion,
                       std::size_t& runs_left) {
  if (auto paths = ground_as_paths(sheet, panel, motion, runs_left)) return std::move(*paths);
  constexpr int kEnd = ground::kHeats + ground::kHeatCount;
  if (motion == Motion::still || !sheet.heat)
    return ground_as_image(sheet, panel, 0, kEnd, Motion::still);
  std::string svg = ground_as_image(sheet, panel, 0, ground::kHeats, motion);
  for (int first = ground::kHeats; first < kEnd; first += kShadesPerImage) {
    svg += ground_as_image(sheet, panel, first, first + kShadesPerImage, motion);
  }
  return svg;
}

}  // namespace

std::string to_svg(const Scene& scene, Motion motion) {
  const Sheet& sheet = *scene.sheet;
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
      R"(font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">)"
      "\n<title>{2}</title>\n"
      R"(<rect width="{0}" height="{1}" fill="#{3:06x}"/>)"
      "\n",
      scene.width, scene.height, sheet.title.empty() ? "A map" : xml_text(sheet.title), kPaper);
  std::size_t runs_left = kMostRuns;
  for (const Panel& panel : scene.panels) {
    const std::string floor =
        element("rect",
                fmt::format(R"(width="{}" height="{}" fill="#{:06x}")", panel.size.cols,
                            panel.size.rows, ground_palette()[ground::kFloor]),
                "");
    svg += element(
        "g",
        fmt::format(R"x(transform="translate({} {}) scale({})" shape-rendering="crispEdges")x",
                    panel.left, panel.top, scene.cell),
        floor + ground_svg(sheet, panel, motion, runs_left));
  }
  for (const Figure& figure : scene.figures) {
    const std::string moves = motion == Motion::animated ? motion_of(figure) : "";
    svg += std::visit([&](const auto& form) { return form_svg(form, figure, moves); }, figure.form);
  }
  return svg + "</svg>\n";
}

}  // namespace leewave::io
