// An occupancy map as ROS's map_server reads it: a YAML file that names an image.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/formats/colour_legend.hpp"
#include "io/formats/readers.hpp"
#include "io/formats/ros_settings.hpp"
#include "leewave/io/files.hpp"

namespace leewave::io {
namespace {

/// Map savers write unknown cells in this grey.
constexpr float kUnknownGrey = 205;
/// A partly occupied cell is one of this many steps between free and occupied.
constexpr int kCostSteps = 100;

enum Occupancy : std::uint8_t { free_cell, occupied_cell, unknown_cell, first_cost };

/// As in Nav2, each threshold includes its own value, in single precision, and free wins a tie.
std::uint8_t occupancy_of(Pixel pixel, const RosSettings& settings, const LoadOptions& options) {
  const bool trinary = settings.mode == RosMode::trinary;
  const bool raw = settings.mode == RosMode::raw;
  const auto free = static_cast<float>(settings.free_thresh);
  const auto occupied = static_cast<float>(settings.occupied_thresh);
  const float grey = static_cast<float>(pixel.red + pixel.green + pixel.blue) / 3;
  float occupancy = settings.negate ? grey / 255 : 1 - (grey / 255);
  if (raw) occupancy = std::round(grey) / 100;
  if (occupancy > 1) return unknown_cell;

  const bool is_opaque = raw || pixel.alpha == 255;
  if (occupancy >= occupied && occupancy > free && (is_opaque || trinary)) return occupied_cell;
  const bool is_savers_grey = (settings.negate ? 255 - grey : grey) == kUnknownGrey;
  if (!is_opaque || (trinary && is_savers_grey && !options.exact_thresholds)) return unknown_cell;
  if (occupancy <= free) return free_cell;
  if (trinary || !options.costs) return unknown_cell;
  return first_cost + std::lround((occupancy - free) / (occupied - free) * kCostSteps);
}

/// `decode(classify)` gives the image.
template <class Decode>
Map read_ros_map(const RosYaml& yaml, const LoadOptions& options, Decode decode) {
  const RosSettings& settings = yaml.settings;
  const bool trinary = settings.mode == RosMode::trinary;
  if (options.costs && trinary) {
    throw Error{"`costs` needs a map in scale or raw mode, and this one is trinary"};
  }

  const Meaning unknown = options.open_unknown ? Meaning::floor() : Meaning::wall();
  std::vector<Meaning> meanings{Meaning::floor(), Meaning::wall(), unknown};
  for (int step = 0; options.costs && step <= kCostSteps; ++step) {
    meanings.push_back(Meaning::costing((10 + step) / 10.0));
  }
  const ColourLegend legend{options.legend, meanings};

  auto [shape, cells] = decode([&](Pixel pixel) {
    return legend.find(pixel).value_or(occupancy_of(pixel, settings, options));
  });
  std::vector<std::uint8_t> unknown_cells(options.open_unknown ? 0 : cells.size());
  std::transform(cells.data(), cells.data() + unknown_cells.size(), unknown_cells.data(),
                 [](std::uint8_t cell) { return cell == unknown_cell ? 1 : 0; });

  Map map = legend.to_map(shape, std::move(cells), Format::ros);
  map.frame = WorldFrame{shape, settings.resolution, settings.origin, settings.yaw};
  map.ignored.insert(map.ignored.end(), yaml.ignored.begin(), yaml.ignored.end());
  map.unknown = std::move(unknown_cells);
  map.readings.push_back({fmt::format("occupancy up to {}", settings.free_thresh), "floor"});
  map.readings.push_back({fmt::format("occupancy from {}", settings.occupied_thresh), "wall"});
  const std::string as_unknown = "unknown, so " + to_string(unknown);
  map.readings.push_back({"occupancy between", options.costs ? "cost 1 to 11" : as_unknown});
  if (trinary && !options.exact_thresholds) {
    map.readings.push_back({settings.negate ? "grey 50" : "grey 205", as_unknown});
  }
  return map;
}

}  // namespace

Map read_ros(Source& source) {
  const RosYaml yaml = parse_ros_yaml(source.bytes, source.path);
  return read_ros_map(yaml, *source.options, [&](const Classify& classify) {
    return source.with_companion(
        yaml.image, "image", [&](std::string_view bytes) { return decode_image(bytes, classify); });
  });
}

std::optional<Map> read_ros_image(Source& source) {
  const std::optional<RosYaml> yaml = find_ros_yaml(source.path);
  if (!yaml) return std::nullopt;
  const LoadOptions& options = *source.options;
  if (options.threshold || options.wall) {
    throw Error{fmt::format(
        "`{}` is for a plain image, and {} makes this one a ROS map; leave it out, or copy the "
        "image to another folder",
        options.wall ? "wall" : "threshold", display_name(yaml->file))};
  }
  source.companions.push_back(yaml->file);
  Map map = read_ros_map(*yaml, options, [&](const Classify& classify) {
    return decode_image(source.bytes, classify);
  });
  map.readings.insert(map.readings.begin(), {display_name(yaml->file), "the map's settings"});
  return map;
}

}  // namespace leewave::io
