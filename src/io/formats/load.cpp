#include "leewave/io/load.hpp"

#include <fmt/format.h>

#include <array>

#include "io/base/file_bytes.hpp"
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
  if (Index::recognises(std::as_bytes(std::span{bytes}))) {
    throw Error{"this is an index, and no map; give the map that it was built from"};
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

}  // namespace

Zero parse_zero(std::string_view name) {
  if (name == "wall") return Zero::wall;
  throw Error{name == "free"
                  ? "cells that cost nothing are not supported; give them a small cost instead"
                  : fmt::format("`zero` must be wall, but is {}", in_quotes(name))};
}

Map parse(std::string_view bytes, const std::filesystem::path& path, const LoadOptions& options) {
  return read_source({bytes, path, &options, &disk_files()}, read_any);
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
