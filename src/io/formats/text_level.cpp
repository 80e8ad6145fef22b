// A level as rows of symbols, typed by hand or saved from a spreadsheet.
#include <fmt/format.h>

#include <algorithm>

#include "io/base/legend_keys.hpp"
#include "io/base/limits.hpp"
#include "io/base/text.hpp"
#include "io/formats/readers.hpp"
#include "io/formats/table_rows.hpp"

namespace leewave::io {
namespace {

/// Appends the symbols of a line such as `#,@,.`. Stops at a field that is not one character, and
/// returns it.
std::optional<std::string_view> append_fields(std::string_view line, char separator,
                                              std::string& rows) {
  std::int64_t width = 0;
  for (line = trimmed(line); !line.empty();) {
    std::string_view field = trimmed(line.substr(0, line.find(separator)));
    line.remove_prefix(std::min(line.find(separator), line.size() - 1) + 1);
    if (field.size() > 2 && field.starts_with('"')) field = trimmed(field, "\"");
    if (field.empty() && line.find_first_not_of(separator) == std::string_view::npos) break;
    if (!is_one_character(field)) return field;
    if (++width > kMaxSide) refuse_long_row();
    rows += field;
  }
  rows += '\n';
  return std::nullopt;
}

/// The rows of a text that has a separator between every two symbols, or nothing.
std::optional<std::string> without_separators(std::string_view text, const Legend& legend) {
  const std::string_view first = trimmed(Lines{text}.next_filled(kEmptyRow).value_or(""));
  for (const char separator : {',', ';', '\t', ' '}) {
    if (first.find(separator) == std::string_view::npos || legend.find({&separator, 1}) >= 0) {
      continue;
    }
    std::string rows;
    Lines lines{text};
    const std::string empty =
        std::string{separator, ' ', '\t'} + (legend.find("\"") < 0 ? "\"" : "");
    TableRows table{lines, empty};
    for (std::int64_t written = 0; const auto line = table.next(); written = lines.number()) {
      rows.append(lines.number() - written - 1, '\n');
      const std::size_t before = rows.size();
      if (const auto field = append_fields(*line, separator, rows)) {
        const bool is_table =
            separator != ' ' && first.find(separator) <= first_character(first).size();
        if (!is_table) return std::nullopt;
        throw TextError{lines.number(), field->data() - line->data() + 1,
                        field->empty()
                            ? "this cell is empty; write '.' for floor"
                            : in_quotes(*field) + " is not one symbol; give each cell one"};
      }
      if (trimmed(*line).data() != first.data()) continue;
      require_rows_fit(count_characters(rows.substr(before)) - 1, lines, kEmptyRow);
    }
    return rows;
  }
  return std::nullopt;
}

/// True for letters such as "Cave". Keys in a row are no word: they are mostly neighbours in the
/// alphabet, such as "abc", or mixed in case with their locks.
bool is_word(std::string_view letters) {
  std::string lower = lower_case(letters);
  const bool one_case = letters.substr(1) == lower.substr(1) ||
                        std::ranges::none_of(letters, [](char c) { return c >= 'a'; });
  std::ranges::sort(lower);
  lower.erase(std::ranges::unique(lower).begin(), lower.end());
  return one_case && lower.size() >= 3 && lower.find_first_of("aeiou") != std::string::npos &&
         lower.back() - lower.front() + 1 >= 2 * std::ssize(lower);
}

/// True for a line with a word in it, and with no terrain, nor any symbol that the legend adds.
bool is_title(std::string_view line, const LegendFile& file) {
  if (line.size() > 200) return false;
  if (line.starts_with("# ") && !line.ends_with('#')) line.remove_prefix(2);
  const auto is_in_line = [&](const Legend::Entry& entry) {
    const bool is_prose = entry.symbol == " " || is_number_key(entry.symbol);
    return !is_prose && line.find(entry.symbol) != std::string_view::npos;
  };
  if (line.find_first_of(".#@$") != std::string_view::npos ||
      std::ranges::any_of(file.entries, is_in_line)) {
    return false;
  }
  std::string letters = std::string{line};
  std::ranges::replace_if(letters, [](char c) { return !is_letter(c); }, ' ');
  return std::ranges::any_of(split(letters), is_word);
}

/// The titles above the grid. Throws TextError for one that could as well be its first row.
std::vector<std::string_view> find_titles(std::string_view text, const LegendFile& file,
                                          const Legend& legend) {
  std::vector<std::string_view> titles;
  Lines lines{text};
  std::int64_t last_title_line = 0;
  std::optional<std::string_view> line;
  while ((line = lines.next_filled(kEmptyRow)) && titles.size() < kMostTitleLines &&
         is_title(*line, file)) {
    titles.push_back(trimmed(*line, kEmptyRow));
    last_title_line = lines.number();
  }
  if (!line || titles.empty()) return {};
  const std::string_view title = titles.back();
  if (lines.number() > last_title_line + 1 || !is_row_of_symbols(title, legend) ||
      count_characters(title) != count_characters(trimmed(*line))) {
    return titles;
  }
  throw TextError{
      last_title_line, 1,
      fmt::format("{} may be a title, or a row of keys and locks; put a blank line below "
                  "it if it is a title, or give the level in the JSON form",
                  in_quotes(title))};
}

}  // namespace

Map read_text(const Source& source) {
  const LegendFile& file = source.options->legend;
  // Making a legend takes longer than reading a small level.
  static const Legend default_legend;
  const bool has_rules = !file.entries.empty() || !file.consumable.empty() || file.goal;
  const std::optional<Legend> own =
      has_rules ? std::optional{with_symbols({}, file)} : std::nullopt;
  const Legend& legend = own ? *own : default_legend;
  const std::vector<std::string_view> titles = find_titles(source.bytes, file, legend);
  std::string_view text = source.bytes;
  std::string untitled;
  if (!titles.empty()) {
    const std::size_t end = text.find_first_of("\r\n", titles.back().data() - text.data());
    text = untitled = without_heading(text, std::min(end, text.size()));
  }
  const std::optional<std::string> rows = without_separators(text, legend);
  if (rows) text = *rows;
  Map map{own ? Level::parse(text, *own, level_options(file, *own)) : Level::parse(text),
          Format::text};
  for (const std::string_view title : titles)
    map.ignored.push_back("title line " + in_quotes(title));
  return map;
}

}  // namespace leewave::io
