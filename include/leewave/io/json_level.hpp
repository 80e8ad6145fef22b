// The JSON form of a level, which holds every rule. docs/level.schema.json is its schema.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "leewave/io/legend_file.hpp"
#include "leewave/level.hpp"

namespace leewave::io {

/// Throws Error, naming the field, for an unknown or repeated field or a value of the wrong kind,
/// and TextError for text that is not JSON. What `extra` gives is added, or overrides.
Level level_from_json(std::string_view text, const LegendFile& extra = {});

/// From an object with any of `legend`, `consumable` and `goal`. Throws as above.
LegendFile legend_from_json(std::string_view text);

/// As a legend writes it: `"wall"`, `{"key": "red", "walls": ["up"]}`.
std::string to_json(const Meaning& meaning);

/// With `rows`, each row of the grid, legend entry and object has a line of its own.
enum class Layout : std::uint8_t { rows, one_line };

/// Text from which level_from_json makes the same level. It ends with a line end.
std::string to_json(const Level& level, Layout layout = Layout::rows);

}  // namespace leewave::io
