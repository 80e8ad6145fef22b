// A reader for each format. They throw Error or TextError without the file's name, and fill in
// only what is particular to their format: `parse` does the rest.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/formats/source.hpp"

namespace leewave::io {

class JsonValue;

// These tell a format by how it begins.

bool is_json(std::string_view text);
bool is_literal(const Source& source);
bool is_moving_ai(std::string_view text);
bool is_npy(std::string_view bytes);
bool is_number_matrix(const Source& source);
bool is_ros(const Source& source);
bool is_xml(std::string_view text);

/// What lies between the quotes, if the text is one string of several lines, as in `grid =
/// """…"""`. Its lines keep their numbers.
std::optional<std::string> pasted_string(const Source& source);

/// Nothing unless it is the JSON of Tiled or LDtk.
std::optional<Map> read_editor_json(Source& source, const JsonValue& root);
Map read_image(const Source& source);
/// The JSON form, or an editor's JSON.
Map read_json(Source& source);
Map read_ldtk(Source& source, const JsonValue& project);
Map read_literal(const Source& source);
Map read_moving_ai(const Source& source);
Map read_npy(const Source& source);
Map read_number_matrix(const Source& source);
Map read_ros(Source& source);
/// Nothing unless a YAML file beside the image makes a ROS map of it.
std::optional<Map> read_ros_image(Source& source);
/// A number matrix or a text level, which may have its size on a line above it.
Map read_rows(const Source& source);
Map read_text(const Source& source);
Map read_tiled_world(Source& source, const JsonValue& world);
Map read_tmj(Source& source, const JsonValue& map);
Map read_tmx(Source& source);

}  // namespace leewave::io
