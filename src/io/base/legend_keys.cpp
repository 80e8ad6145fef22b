#include "io/base/legend_keys.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/base/text.hpp"

namespace leewave::io {

std::optional<std::uint32_t> parse_colour(std::string_view key) {
  if (!key.starts_with('#') || (key.size() != 7 && key.size() != 9)) return std::nullopt;
  std::uint32_t value = 0;
  const char* end = key.data() + key.size();
  if (std::from_chars(key.data() + 1, end, value, 16).ptr != end) return std::nullopt;
  return key.size() == 7 ? (value << 8U) | 0xFFU : value;
}

bool is_number_key(std::string_view key) { return !std::isnan(parse_number(key).value_or(NAN)); }

bool is_colour_key(std::string_view key) { return parse_colour(key).has_value(); }

bool is_editor_key(std::string_view key) {
  const std::string prefix = lower_case(key.substr(0, 6));
  return key.size() > 6 && (prefix == "layer:" || prefix == "class:");
}

Legend with_symbols(Legend base, const LegendFile& file) {
  for (const auto& [symbol, meaning] : file.entries) {
    if (is_one_character(symbol)) base.set(symbol, meaning);
  }
  return base;
}

bool is_row_of_symbols(std::string_view line, const Legend& legend) {
  for (line = trimmed(line); !line.empty(); line.remove_prefix(character_length(line))) {
    if (legend.find(line.substr(0, character_length(line))) < 0) return false;
  }
  return true;
}

LevelOptions level_options(const LegendFile& file) {
  return {.consumable = file.consumable, .goal = file.goal};
}

LevelOptions level_options(const LegendFile& file, const Legend& legend) {
  LevelOptions options = level_options(file);
  std::erase_if(options.consumable, [&](const std::string& name) {
    const auto has_name = [&](const Legend::Entry& entry) { return entry.meaning.name == name; };
    return std::ranges::any_of(file.entries, has_name) &&
           std::ranges::none_of(legend.entries(), has_name);
  });
  return options;
}

}  // namespace leewave::io
