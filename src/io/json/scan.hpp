// What can be told from JSON text faster than the library parses it, or that the library lets pass.
#pragma once

#include <string_view>

#include "io/json/document.hpp"

namespace leewave::io {

/// Throws Error if brackets nest too deeply, a level's grid is too large, or a list is longer than
/// any layer of tiles. The text need not be valid.
void require_json_within_limits(std::string_view text);

/// Throws Error if an object in `text`, which `document` was parsed from, has a field twice.
void require_unique_fields(std::string_view text, const Json& document);

}  // namespace leewave::io
