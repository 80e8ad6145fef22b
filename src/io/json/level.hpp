// The JSON form, for a reader that has already parsed the text to tell its format.
#pragma once

#include "io/json/document.hpp"
#include "leewave/io/json_level.hpp"

namespace leewave::io {

/// As level_from_json. `document` was parsed from `text`.
Level level_from_document(std::string_view text, const Json& document, const LegendFile& extra);

}  // namespace leewave::io
