#include "leewave/io/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "io/editors/legend_text.hpp"
#include "io/formats/image.hpp"
#include "io/formats/readers.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/json_level.hpp"

namespace leewave::io {
namespace {

/// Refuses, by name, the kinds of file that are often taken for ones that can be read.
void require_known_kind(std::string_view bytes) {
  using Kinds = std::array<std::pair<std::string_view, std::string_view>, 7>;
  constexpr Kinds kKinds{{
      {"\xFF\xFE", "this is UTF-16 text; save it as UTF-8"},
      {"\xFE\xFF", "this is UTF-16 text; save it as UTF-8"},
      {"\xFF\xD8\xFF", "this is a JPEG image; save it as PNG"},
      {"GIF87a", "this is a GIF image; save it as PNG"},
      {"GIF89a", "this is a GIF image; save it as PNG"},
      {"\x1F\x8B", "this file is compressed with gzip; unpack it first"},
      {"PK\x03\x04", "this is a zip archive, as .xlsx and .npz are; save it as .csv or .npy"},
  }};
  for (const auto& [magic, message] : kKinds) {
    if (bytes.starts_with(magic)) throw Error{std::string{message}};
  }
  if (bytes.find_first_not_of(kBlanks) == std::string_view::npos) throw Error{"the file is empty"};
  if (bytes.starts_with("version 1") &&
      head_of(bytes, 256).find(".map") != std::string_view::npos) {
    throw Error{"this is a Moving AI scenario, and no map; give the map that it names first"};
  }
  if (head_of(bytes, 256).find('\0') != std::string_view::npos) {
    throw Error{
        "this is not text, a PNG, PGM or BMP image, or a .npy array; save it as one of those"};
  }
}

Map read_any(Source& source) {
  if (is_image(source.bytes)) {
    std::optional<Map> ros = read_ros_image(source);
    return ros ? std::move(*ros) : read_image(source);
  }
  if (is_npy(source.bytes)) return read_npy(source);
  source.bytes = without_fence(without_byte_order_mark(source.bytes));
  require_known_kind(source.bytes);
  if (is_xml(source.bytes)) return read_tmx(source);
  if (const auto rows = pasted_string(source))
    return read_rows({*rows, source.path, source.options});
  if (is_ros(source)) return read_ros(source);
  if (is_json(source.bytes)) return read_json(source);
  if (is_moving_ai(source.bytes)) return read_moving_ai(source);
  if (is_literal(source)) return read_literal(source);
  return read_rows(source);
}

void require_options_apply(const Map& map, const LoadOptions& options) {
  const auto require = [](bool given, bool applies, std::string_view option,
                          std::string_view formats) {
    if (!given || applies) return;
    throw Error{fmt::format("`{}` is for {}, and this is not one; leave it out", option, formats)};
  };
  const bool numbers = map.wall_number.has_value();
  const bool image = map.format == Format::image;
  const bool ros = map.format == Format::ros;
  require(options.wall.has_value(), numbers || image, "wall", "a number matrix or an image");
  require(options.costs, numbers || ros, "costs", "a number matrix or a ROS map");
  require(options.zero.has_value(), numbers && options.costs, "zero",
          "a number matrix with `costs`");
  require(options.threshold.has_value(), image, "threshold", "a plain image");
  require(options.open_unknown, ros, "open_unknown", "a ROS map");
  require(options.exact_thresholds, ros, "exact_thresholds", "a ROS map");
  require(!options.levels.empty(), map.format == Format::ldtk, "levels", "an LDtk project");
}

bool is_key_for(const Map& map, std::string_view key) {
  if (map.wall_number) return is_number_key(key);
  if (map.format == Format::image || map.format == Format::ros) return is_colour_key(key);
  if (is_from_editor(map.format)) return is_editor_key(key);
  return is_one_character(key);
}

/// What the legend's list of consumable names leaves in doubt.
void note_consumable(const LegendFile& legend, Map& map) {
  const std::span<const KeyName> names = map.level.key_names();
  Guesses& guesses = map.guesses;
  guesses.lists_consumable = legend.lists_consumable || !legend.consumable.empty();
  for (const std::string& name : legend.consumable) {
    if (std::ranges::binary_search(names, name, {}, &KeyName::text)) continue;
    guesses.unused_consumable.push_back(name);
  }
  if (guesses.unused_consumable.empty() || is_from_editor(map.format)) return;
  std::vector<std::size_t> doors(names.size());
  for (const Door& door : map.level.doors()) {
    if (names[door.name].consumable || ++doors[door.name] != 2) continue;
    guesses.kept_keys.push_back(names[door.name].text);
  }
}

}  // namespace

Zero parse_zero(std::string_view name) {
  if (name == "wall") return Zero::wall;
  throw Error{name == "free"
                  ? "cells that cost nothing are not supported; give them a small cost instead"
                  : fmt::format("`zero` must be wall, but is {}", in_quotes(name))};
}

Map parse(std::string_view bytes, const std::filesystem::path& path, const LoadOptions& options) {
  try {
    Source source{bytes, path, &options};
    Map map = read_any(source);
    require_options_apply(map, options);
    map.name = display_name(path);
    map.files = std::move(source.companions);
    note_consumable(options.legend, map);
    for (const Legend::Entry& entry : options.legend.entries) {
      if (is_key_for(map, entry.symbol)) continue;
      map.ignored.push_back(
          fmt::format("legend entry {} (for another format)", in_quotes(entry.symbol)));
    }
    return map;
  } catch (const Error&) {
    rethrow_naming(path);
  }
}

Map load(const std::filesystem::path& path, const LoadOptions& options) {
  Map map = parse(FileBytes{path}.view(), path, options);
  map.files.insert(map.files.begin(), path);
  return map;
}

std::string starter_legend(const std::filesystem::path& path, const LoadOptions& options) {
  try {
    const Map map = load(path, options);
    const Level& level = map.level;
    LegendText legend;
    legend.add_likely(map.guesses.things, !level.starts().empty(), !level.exits().empty());
    if (!map.guesses.lists_consumable && !map.guesses.kept_keys.empty()) {
      legend.add_consumable(map.guesses.kept_keys);
    }
    return legend.text(Layout::rows) + '\n';
  } catch (const NeedsLegend& error) {
    return error.legend() + '\n';
  }
}

LegendFile load_legend(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  try {
    return legend_from_json(without_fence(without_byte_order_mark(text)));
  } catch (const Error&) {
    rethrow_naming(path);
  }
}

}  // namespace leewave::io
