// A level as rows of symbols, typed by hand or saved from a spreadsheet.
#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "io/formats/readers.hpp"

namespace leewave::io {
namespace {

/// Appends the symbols of a line such as `#,@,.`; false unless each field is one character.
bool append_fields(std::string_view line, char separator, std::string& rows) {
  for (line = trimmed(line); !line.empty();) {
    std::string_view field = trimmed(line.substr(0, line.find(separator)));
    line.remove_prefix(std::min(line.find(separator), line.size() - 1) + 1);
    if (field.size() > 2 && field.starts_with('"')) field = trimmed(field, "\"");
    if (field.empty() && line.find_first_not_of(separator) == std::string_view::npos) break;
    if (!is_one_character(field)) return false;
    rows += field;
  }
  rows += '\n';
  return true;
}

/// The rows of a text that has a separator between every two symbols, or nothing.
std::optional<std::string> without_separators(std::string_view text, const Legend& legend) {
  const std::string_view first = trimmed(Lines{text}.next_filled().value_or(""));
  for (const char separator : {',', ';', '\t', ' '}) {
    if (first.find(separator) == std::string_view::npos || legend.find({&separator, 1}) >= 0) {
      continue;
    }
    std::string rows;
    Lines lines{text};
    while (const auto line = lines.next()) {
      if (!append_fields(*line, separator, rows)) return std::nullopt;
    }
    return rows;
  }
  return std::nullopt;
}

}  // namespace

Map read_text(const Source& source) {
  const LegendFile& file = source.options->legend;
  Legend legend = with_symbols({}, file);
  const std::optional<std::string> rows = without_separators(source.bytes, legend);
  return {Level::parse(rows ? *rows : source.bytes, std::move(legend), level_options(file)),
          Format::text};
}

}  // namespace leewave::io
