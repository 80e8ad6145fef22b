// The YAML file of a ROS map, and finding it from the map's image.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "leewave/io/world.hpp"

namespace leewave::io {

enum class RosMode : std::uint8_t { trinary, scale, raw };

/// How an image is to be read, and where it lies.
struct RosSettings {
  RosMode mode = RosMode::trinary;
  bool negate = false;
  double occupied_thresh = 0;
  double free_thresh = 0;
  double resolution = 1;
  Point origin;
  double yaw = 0;

  friend bool operator==(const RosSettings&, const RosSettings&) = default;
};

struct RosYaml {
  std::filesystem::path file;
  std::filesystem::path image;
  RosSettings settings;
  /// For Map::ignored.
  std::vector<std::string> ignored;
};

/// `text` is the contents of `file`.
RosYaml parse_ros_yaml(std::string_view text, const std::filesystem::path& file);

/// The YAML file in the folder of `image` that makes a ROS map of it, if there is one. Throws Error
/// if it is faulty, or if there are several with different settings.
std::optional<RosYaml> find_ros_yaml(const std::filesystem::path& image);

}  // namespace leewave::io
