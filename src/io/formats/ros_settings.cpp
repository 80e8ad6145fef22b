#include "io/formats/ros_settings.hpp"

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "io/base/text.hpp"
#include "io/formats/readers.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxYamlBytes = std::size_t{1} << 20;
constexpr std::array<std::string_view, 3> kRosModes{"trinary", "scale", "raw"};
constexpr std::array<std::string_view, 7> kRosFields{
    "image", "mode", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"};

bool has_yaml_ending(const fs::path& path) {
  return has_extension(path, ".yaml") || has_extension(path, ".yml");
}

YAML::Node load_yaml(std::string_view text) {
  if (text.size() > kMaxYamlBytes)
    throw Error{"this is past the limit of 1 MiB for the YAML of a ROS map"};
  try {
    std::string yaml;  // yaml-cpp takes no lone carriage return for a line end
    Lines lines{text};
    while (const auto line = lines.next()) yaml.append(*line) += '\n';
    return YAML::Load(yaml);
  } catch (const YAML::DeepRecursion&) {
    throw Error{"this YAML nests deeper than the limit; a ROS map needs only one list"};
  } catch (const YAML::Exception& error) {
    throw TextError{error.mark.line + 1, error.mark.column + 1,
                    "this is not valid YAML: " + printable(error.msg)};
  }
}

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

RosMode read_mode(const YAML::Node& root) {
  if (!root["mode"]) return RosMode::trinary;
  const std::string name = lower_case(scalar_field(root, "mode"));
  const auto mode = std::ranges::find(kRosModes, name) - kRosModes.begin();
  if (mode == std::ssize(kRosModes)) {
    throw Error{fmt::format("unknown mode {}; use trinary, scale or raw", in_quotes(name))};
  }
  return static_cast<RosMode>(mode);
}

void read_origin(const YAML::Node& origin, RosYaml& yaml) {
  if (!origin || !origin.IsSequence() || origin.size() != 3) {
    throw Error{"a ROS map needs \"origin\" as [x, y, yaw]"};
  }
  const auto part = [&](int index) { return finite_number(origin[index].Scalar(), "origin"); };
  yaml.settings.origin = {part(0), part(1)};
  // A map saver writes this for a map whose orientation was never set.
  const std::string yaw = origin[2].Scalar();
  if (std::isnan(parse_number(trimmed(yaw, "-.")).value_or(0))) {
    yaml.ignored.push_back(fmt::format("the yaw {} (read as 0)", in_quotes(yaw)));
  } else {
    yaml.settings.yaw = part(2);
  }
}

RosYaml read_ros_yaml(const YAML::Node& root, const fs::path& file) {
  if (!root.IsMap())
    throw Error{R"(a ROS map is YAML with fields such as "image" and "resolution")"};
  const auto number = [&](const std::string& name) {
    return finite_number(scalar_field(root, name), name);
  };
  RosYaml yaml{.file = file,
               .image = file.parent_path() / path_from_utf8(scalar_field(root, "image")),
               .settings = {.mode = read_mode(root),
                            .occupied_thresh = number("occupied_thresh"),
                            .free_thresh = number("free_thresh"),
                            .resolution = number("resolution")}};
  RosSettings& settings = yaml.settings;
  if (settings.resolution <= 0) throw Error{"\"resolution\" must be above 0"};
  if (settings.free_thresh < 0 || settings.free_thresh > settings.occupied_thresh ||
      settings.occupied_thresh > 1) {
    throw Error{R"("free_thresh" and "occupied_thresh" must rise in that order, from 0 to 1)"};
  }
  if (root["negate"] && !YAML::convert<bool>::decode(root["negate"], settings.negate)) {
    settings.negate = number("negate") != 0;
  }
  read_origin(root["origin"], yaml);
  std::vector<std::string> given;
  for (const auto& field : root) {
    const std::string name = field.first.Scalar();
    if (std::ranges::count(kRosFields, name) == 0) {
      yaml.ignored.push_back("field " + in_quotes(name));
    } else if (std::ranges::count(given, name) == 0) {
      given.push_back(name);
    } else if (YAML::Dump(field.second) != YAML::Dump(root[name])) {
      throw TextError{field.first.Mark().line + 1, 1,
                      fmt::format("\"{}\" has two values; remove one", name)};
    }
  }
  return yaml;
}

/// The YAML files in `folder`, sorted. Opening each of many images must not list their folder each
/// time, so the last list is kept until the folder changes.
std::vector<fs::path> yaml_files_in(const fs::path& folder) {
  struct Listing {
    fs::path folder;
    fs::file_time_type changed;
    std::vector<fs::path> names;
  };
  thread_local Listing kept;
  std::error_code code;
  Listing now{fs::canonical(folder / ".", code), fs::last_write_time(folder / ".", code)};
  if (code) return {};
  if (now.folder == kept.folder && now.changed == kept.changed) return kept.names;
  // File systems keep coarse times, so a change soon after another may not show in them.
  const bool is_settled = fs::file_time_type::clock::now() - now.changed > std::chrono::seconds{3};
  for (fs::directory_iterator entry{now.folder, code}; entry != fs::end(entry);
       entry.increment(code)) {
    if (has_yaml_ending(entry->path())) now.names.push_back(entry->path().filename());
  }
  std::ranges::sort(now.names);
  if (is_settled && !code) kept = now;
  return now.names;
}

/// A map that was copied from a robot may still name its image by a path on that robot.
bool names_ros_image(const YAML::Node& root, const fs::path& file, const fs::path& image) {
  if (!root.IsMap() || !root["image"] || (!root["resolution"] && !root["origin"])) return false;
  const fs::path named = file.parent_path() / path_from_utf8(root["image"].Scalar());
  std::error_code code;
  return fs::exists(named, code) ? fs::equivalent(named, image, code)
                                 : named.filename() == image.filename();
}

/// Nothing if `file` is for another image, or for something else entirely.
std::optional<RosYaml> ros_yaml_for(const fs::path& image, const fs::path& file) {
  std::error_code code;
  if (!fs::is_regular_file(file, code) || fs::file_size(file, code) > kMaxYamlBytes) return {};
  // What counts of a file that cannot be parsed is whether it looks like the image's.
  bool is_ours = file.stem() == image.stem();
  try {
    const std::string text = read_file(file);
    is_ours = is_ours || text.find(utf8_of(image.filename())) != std::string::npos;
    const YAML::Node root = load_yaml(without_fence(without_byte_order_mark(text)));
    is_ours = names_ros_image(root, file, image);
    if (is_ours) return read_ros_yaml(root, file);
  } catch (const Error& error) {
    if (is_ours) Source::fail_in_companion(file, "ROS map", error);
  }
  return {};
}

}  // namespace

bool is_ros(const Source& source) {
  if (has_yaml_ending(source.path)) return true;
  // The words must be YAML's keys, and not lie in a string of JSON or of a pasted array.
  const std::string_view head = trimmed(head_of(source.bytes, 2000));
  const bool in_braces = head.starts_with('{') && !trimmed(head.substr(1)).starts_with('"');
  const std::vector<std::string_view> fields = split(head, in_braces ? "{,\r\n" : "\r\n");
  const auto has = [&](std::string_view key) {
    return std::ranges::any_of(
        fields, [&](std::string_view field) { return trimmed(field).starts_with(key); });
  };
  return has("image:") && has("resolution:");
}

RosYaml parse_ros_yaml(std::string_view text, const fs::path& file) {
  return read_ros_yaml(load_yaml(text), file);
}

std::optional<RosYaml> find_ros_yaml(const fs::path& image) {
  std::error_code code;
  if (image == "-" || !fs::is_regular_file(image, code)) return {};
  std::vector<RosYaml> found;
  for (const fs::path& name : yaml_files_in(image.parent_path())) {
    auto yaml = ros_yaml_for(image, image.parent_path() / name);
    if (yaml) found.push_back(std::move(*yaml));
  }
  if (found.empty()) {
    if (!fs::is_symlink(image, code)) return {};
    return find_ros_yaml(fs::canonical(image, code));
  }
  const auto agrees = [&](const RosYaml& yaml) { return yaml.settings == found[0].settings; };
  if (std::ranges::all_of(found, agrees)) return found[0];
  std::vector<std::string> names(found.size());
  std::ranges::transform(found, names.begin(), display_name, &RosYaml::file);
  throw Error{fmt::format(
      "this is the image of the ROS maps {}, whose settings differ; open the one that you mean",
      listed(names))};
}

}  // namespace leewave::io
