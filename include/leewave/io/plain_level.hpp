// Levels from text alone. A program that reads no others links none of the libraries for images,
// XML or compression.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "leewave/io/legend_file.hpp"
#include "leewave/level.hpp"

namespace leewave::io {

/// From the JSON form, a Moving AI map or rows of symbols. Throws as `parse` does.
Level level_from_text(std::string_view text, const LegendFile& legend = {});

/// `rules` is the JSON form without its grid. Throws as level_from_json does.
Level level_from_rows(std::span<const std::string> rows, std::string_view rules);

}  // namespace leewave::io
