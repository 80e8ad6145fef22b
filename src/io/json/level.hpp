// The JSON form, for a reader that has already parsed the text to tell its format.
#pragma once

#include "io/json/document.hpp"
#include "leewave/io/json_level.hpp"

namespace leewave::io {

/// As level_from_json. `document` was parsed from `text`.
Level level_from_document(std::string_view text, const Json& document, const LegendFile& extra);

Meaning read_meaning(const JsonValue& value);

/// True for a value such as "$colour", which is taken from each object of a map. "$$" is a "$".
bool names_a_field(const Json& value);
/// A value of the type that this field of a meaning has. For a name it is kStandInName.
Json stand_in_for(std::string_view field);
inline constexpr std::string_view kStandInName = "?";

}  // namespace leewave::io
