// An occupancy map as ROS's map_server reads it: a YAML file that names an image.
#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>

#include "io/base/text.hpp"
#include "io/formats/colour_legend.hpp"
#include "io/formats/readers.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

/// Map savers write unknown cells in this grey.
constexpr double kUnknownGrey = 205;
/// A partly occupied cell is one of this many steps between free and occupied.
constexpr int kCostSteps = 100;

constexpr std::array<std::string_view, 7> kRosFields{
    "image", "mode", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"};

enum Occupancy : std::uint8_t { free_cell, occupied_cell, unknown_cell, first_cost };

struct RosSettings {
  std::string image;
  std::string mode;
  bool negate = false;
  double occupied_thresh = 0;
  double free_thresh = 0;
  WorldFrame frame;
  std::vector<std::string> unknown_fields;
};

std::string scalar_field(const YAML::Node& root, const std::string& name) {
  if (!root[name] || !root[name].IsScalar()) {
    throw Error{fmt::format("a ROS map needs a value for \"{}\"; add it", name)};
  }
  return root[name].Scalar();
}

double finite_number(const std::string& text, std::string_view name) {
  const auto value = parse_number(text);
  if (!value || !std::isfinite(*value)) {
    throw Error{fmt::format("\"{}\" must be a number, but is {}", name, in_quotes(text))};
  }
  return *value;
}

RosSettings read_ros_settings(const YAML::Node& root) {
  if (!root.IsMap())
    throw Error{R"(a ROS map is YAML with fields such as "image" and "resolution")"};
  const auto number = [&](const std::string& name) {
    return finite_number(scalar_field(root, name), name);
  };
  RosSettings settings{.image = scalar_field(root, "image"),
                       .mode = root["mode"] ? lower_case(scalar_field(root, "mode")) : "trinary",
                       .occupied_thresh = number("occupied_thresh"),
                       .free_thresh = number("free_thresh"),
                       .frame = {.resolution = number("resolution")}};
  if (settings.mode != "trinary" && settings.mode != "scale" && settings.mode != "raw") {
    throw Error{
        fmt::format("unknown mode {}; use trinary, scale or raw", in_quotes(settings.mode))};
  }
  if (settings.frame.resolution <= 0) throw Error{"\"resolution\" must be above 0"};
  if (settings.free_thresh < 0 || settings.free_thresh > settings.occupied_thresh ||
      settings.occupied_thresh > 1) {
    throw Error{R"("free_thresh" and "occupied_thresh" must rise in that order, from 0 to 1)"};
  }
  if (root["negate"] && !YAML::convert<bool>::decode(root["negate"], settings.negate)) {
    settings.negate = number("negate") != 0;
  }
  const YAML::Node origin = root["origin"];
  if (!origin || !origin.IsSequence() || origin.size() != 3) {
    throw Error{"a ROS map needs \"origin\" as [x, y, yaw]"};
  }
  const auto part = [&](int index) { return finite_number(origin[index].Scalar(), "origin"); };
  settings.frame.origin = {part(0), part(1)};
  settings.frame.yaw = part(2);
  for (const auto& field : root) {
    if (std::ranges::count(kRosFields, field.first.Scalar()) > 0) continue;
    settings.unknown_fields.push_back("field " + in_quotes(field.first.Scalar()));
  }
  return settings;
}

std::uint8_t occupancy_of(Pixel pixel, const RosSettings& settings, const LoadOptions& options) {
  const bool trinary = settings.mode == "trinary";
  const double grey = (pixel.red + pixel.green + pixel.blue) / 3.0;
  const double lightness = settings.negate ? 255 - grey : grey;
  double occupancy = 1 - (lightness / 255);
  if (settings.mode == "raw") {
    occupancy = std::round(grey) / 100;
    if (occupancy > 1) return unknown_cell;
  } else if (pixel.alpha != 255) {
    return trinary && occupancy > settings.occupied_thresh ? occupied_cell : unknown_cell;
  }
  if (occupancy > settings.occupied_thresh) return occupied_cell;
  if (trinary && lightness == kUnknownGrey && !options.exact_thresholds) return unknown_cell;
  if (occupancy < settings.free_thresh || occupancy == 0) return free_cell;
  if (trinary || !options.costs) return unknown_cell;
  const double range = std::max(settings.occupied_thresh - settings.free_thresh, 1e-9);
  return first_cost + std::lround((occupancy - settings.free_thresh) / range * kCostSteps);
}

}  // namespace

bool is_ros(const Source& source) {
  const std::string_view head = head_of(source.bytes, 2000);
  return has_extension(source.path, ".yaml") || has_extension(source.path, ".yml") ||
         (head.find("image:") != std::string_view::npos &&
          head.find("resolution:") != std::string_view::npos);
}

Map read_ros(Source& source) {
  if (source.bytes.size() > 1U << 20U)
    throw Error{"this is past the limit of 1 MiB for the YAML of a ROS map"};
  const LoadOptions& options = *source.options;
  RosSettings settings;
  try {
    std::string yaml;  // yaml-cpp takes no lone carriage return for a line end
    Lines lines{source.bytes};
    while (const auto line = lines.next()) yaml.append(*line) += '\n';
    settings = read_ros_settings(YAML::Load(yaml));
  } catch (const YAML::DeepRecursion&) {
    throw Error{"this YAML nests deeper than the limit; a ROS map needs only one list"};
  } catch (const YAML::Exception& error) {
    throw TextError{error.mark.line + 1, error.mark.column + 1,
                    "this is not valid YAML: " + printable(error.msg)};
  }
  if (options.costs && settings.mode == "trinary") {
    throw Error{"`costs` needs a map in scale or raw mode, and this one is trinary"};
  }

  const Meaning unknown = options.open_unknown ? Meaning::floor() : Meaning::wall();
  std::vector<Meaning> meanings{Meaning::floor(), Meaning::wall(), unknown};
  for (int step = 0; options.costs && step <= kCostSteps; ++step) {
    meanings.push_back(Meaning::costing((10 + step) / 10.0));
  }
  const ColourLegend legend{options.legend, meanings};

  const auto classify = [&](Pixel pixel) {
    return legend.find(pixel).value_or(occupancy_of(pixel, settings, options));
  };
  auto [shape, cells] =
      source.with_companion(source.path.parent_path() / path_from_utf8(settings.image), "image",
                            [&](std::string_view bytes) { return decode_image(bytes, classify); });
  settings.frame.shape = shape;
  std::vector<std::uint8_t> unknown_cells(options.open_unknown ? 0 : cells.size());
  std::transform(cells.data(), cells.data() + unknown_cells.size(), unknown_cells.data(),
                 [](std::uint8_t cell) { return cell == unknown_cell ? 1 : 0; });

  Map map = legend.to_map(shape, std::move(cells), Format::ros);
  map.frame = settings.frame;
  map.ignored.insert(map.ignored.end(), settings.unknown_fields.begin(),
                     settings.unknown_fields.end());
  map.unknown = std::move(unknown_cells);
  map.readings.push_back({fmt::format("occupancy below {}", settings.free_thresh), "floor"});
  map.readings.push_back({fmt::format("occupancy above {}", settings.occupied_thresh), "wall"});
  const std::string as_unknown = "unknown, so " + to_string(unknown);
  map.readings.push_back({"occupancy between", options.costs ? "cost 1 to 11" : as_unknown});
  if (settings.mode == "trinary" && !options.exact_thresholds) {
    map.readings.push_back({settings.negate ? "grey 50" : "grey 205", as_unknown});
  }
  return map;
}

}  // namespace leewave::io
