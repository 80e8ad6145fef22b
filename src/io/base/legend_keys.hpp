// The kinds of key in a legend file, each of which belongs to some formats.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "leewave/io/legend_file.hpp"

namespace leewave::io {

/// "#rrggbb" or "#rrggbbaa" as 0xRRGGBBAA.
std::optional<std::uint32_t> parse_colour(std::string_view key);

bool is_number_key(std::string_view key);
bool is_colour_key(std::string_view key);
/// "layer:..." or "class:...".
bool is_editor_key(std::string_view key);

/// `base` with those of the file's entries that are single characters.
Legend with_symbols(Legend base, const LegendFile& file);

/// True if each of the line's characters is a symbol of the legend.
bool is_row_of_symbols(std::string_view line, const Legend& legend);

/// The file's `consumable` and `goal`.
LevelOptions level_options(const LegendFile& file);
/// For a level of symbols, whose `legend` names all its keys: a consumable name is left out if only
/// the file's entries for other formats have it.
LevelOptions level_options(const LegendFile& file, const Legend& legend);

}  // namespace leewave::io
