// Numbers in rows: CSV and its relatives, or single digits with nothing between them.
#include <fmt/core.h>

#include <algorithm>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "io/formats/number_cells.hpp"
#include "io/formats/readers.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

/// A row of a spreadsheet with nothing in it still has its separators.
constexpr std::string_view kEmptyRow = " \t\r,;\"";
constexpr int kMostTitleLines = 5;

struct Dialect {
  /// A space stands for any run of blanks, and 0 for single digits side by side.
  char separator = 0;
  std::vector<std::string_view> titles;
};

std::string_view without_padding(std::string_view line) {
  return trimmed(line.substr(0, line.find_last_not_of(" \t,;") + 1), " ");
}

bool all_digits(std::string_view text) {
  unsigned char highest = 0;
  for (const char c : text) highest = std::max(highest, static_cast<unsigned char>(c - '0'));
  return highest <= 9;
}

char separator_of(std::string_view line) {
  for (const char separator : {';', '\t', ',', '|'}) {
    if (trimmed(line).find(separator) != std::string_view::npos) return separator;
  }
  return all_digits(trimmed(line)) ? '\0' : ' ';
}

std::optional<double> parse_field(std::string_view field) {
  if (const auto number = parse_number(field)) return number;
  std::string plain = lower_case(trimmed(field, " \t\""));
  if (plain == "true" || plain == "false") return plain == "true" ? 1 : 0;
  // A comma that is not the separator is a decimal comma, unless it could group thousands.
  const std::size_t comma = plain.find(',');
  if (comma != std::string::npos && (plain.size() - comma != 4 || plain.starts_with('0'))) {
    plain[comma] = '.';
  }
  return parse_number(plain);
}

/// Takes the first field off `line`.
std::string_view take_field(std::string_view& line, char separator) {
  std::size_t end = 0;
  if (separator == ' ') {
    while (end < line.size() && line[end] != ' ' && line[end] != '\t') ++end;
  } else {
    if (line.starts_with('"')) end = std::min(line.find('"', 1), line.size());
    while (end < line.size() && line[end] != separator) ++end;
  }
  const std::string_view field = line.substr(0, end);
  line.remove_prefix(std::min(end + 1, line.size()));
  while (separator == ' ' && (line.starts_with(' ') || line.starts_with('\t'))) {
    line.remove_prefix(1);
  }
  return field;
}

/// True if most of the line's fields are numbers, so that a row with a typo is no title.
bool is_number_row(std::string_view line) {
  const char separator = separator_of(line);
  int balance = 0;
  for (line = trimmed(without_padding(line)); separator != 0 && !line.empty();) {
    const std::string_view field = take_field(line, separator);
    if (!field.empty()) balance += parse_field(field) ? 1 : -1;
  }
  return separator == 0 || balance > 0 || (balance == 0 && separator != ' ');
}

/// True if each of the line's characters is a symbol of the legend.
bool is_level_row(std::string_view line, const Legend& legend) {
  for (line = trimmed(line); !line.empty(); line.remove_prefix(character_length(line))) {
    if (legend.find(line.substr(0, character_length(line))) < 0) return false;
  }
  return true;
}

/// True for a text in which digits are symbols among others, as in a level with portals.
bool is_level_with_digits(std::string_view text, const Dialect& dialect, std::string_view first_row,
                          const LegendFile& file) {
  const Legend legend = with_symbols({}, file);
  if (dialect.separator != 0) {
    const bool one_field = first_row.find_first_of(" \t,;|") == std::string_view::npos;
    return one_field && is_level_row(first_row, legend);
  }
  const bool digits_are_symbols = is_level_row(first_row, legend);
  // A line as wide as the digits is a row, and no title, if it looks like one.
  for (const std::string_view title : dialect.titles) {
    const bool has_terrain = title.find_first_of("@#$.") != std::string_view::npos;
    if (title.size() == first_row.size() && title.find(' ') == std::string_view::npos &&
        (digits_are_symbols || has_terrain))
      return true;
  }
  Lines lines{text};
  for (std::size_t i = 0; i < dialect.titles.size(); ++i) lines.next_filled(kEmptyRow);
  while (const auto line = lines.next_filled(kEmptyRow)) {
    if (!all_digits(trimmed(*line))) return digits_are_symbols;
  }
  return false;
}

/// True if the line is as wide as a row of single digits, and is mostly digits itself.
bool is_mistyped_digit_row(std::string_view line, std::string_view row) {
  return line.size() == row.size() && 2 * std::ranges::count_if(line, is_digit) > std::ssize(line);
}

std::optional<Dialect> find_dialect(const Source& source) {
  Dialect dialect;
  Lines lines{source.bytes};
  while (const auto line = lines.next_filled(kEmptyRow)) {
    if (is_number_row(*line)) {
      dialect.separator = separator_of(*line);
      const std::string_view row = trimmed(*line);
      if (is_level_with_digits(source.bytes, dialect, row, source.options->legend)) break;
      while (dialect.separator == 0 && !dialect.titles.empty() &&
             is_mistyped_digit_row(dialect.titles.back(), row)) {
        dialect.titles.pop_back();
      }
      return dialect;
    }
    if (dialect.titles.size() == kMostTitleLines) break;
    dialect.titles.push_back(trimmed(without_padding(*line)));
  }
  return std::nullopt;
}

/// pandas writes the columns' numbers above them, and they would pass for costs.
void refuse_column_numbers(std::string_view line, char separator, std::int64_t line_number) {
  if (separator == 0) return;
  const bool has_index = line.starts_with(separator);
  if (has_index) line.remove_prefix(1);
  int count = 0;
  for (; !line.empty(); ++count) {
    if (take_field(line, separator) != std::to_string(count)) return;
  }
  if (count < 4 && !has_index) return;
  throw TextError{line_number, 1,
                  "this line looks like the numbers of the columns; save the matrix without a "
                  "header or an index, or write its 0 as 0.0 if it is a row"};
}

/// Adds the cells of `line`. After an Error, `field` is the one at fault.
void add_row(std::string_view line, char separator, NumberCells& cells, std::string_view& field) {
  if (separator == 0 && all_digits(line)) {
    field = line;
    cells.add_bytes(line, '0');
    return;
  }
  while (!line.empty()) {
    if (separator == 0) {
      field = line.substr(0, std::max<std::size_t>(character_length(line), 1));
      line.remove_prefix(field.size());
    } else {
      field = take_field(line, separator);
    }
    const auto number = field.size() == 1 && is_digit(field[0])
                            ? std::optional<double>{field[0] - '0'}
                            : parse_field(field);
    if (!number) {
      throw Error{
          trimmed(field).empty()
              ? "this cell is empty; give it a number"
              : fmt::format("{} is not a number; write one such as 1 or 2.5", in_quotes(field))};
    }
    cells.add(*number);
  }
}

}  // namespace

bool is_number_matrix(const Source& source) { return find_dialect(source).has_value(); }

Map read_number_matrix(const Source& source) {
  const Dialect dialect = *find_dialect(source);
  Lines lines{source.bytes};
  for (std::size_t i = 0; i < dialect.titles.size(); ++i) lines.next_filled(kEmptyRow);

  NumberCells cells{*source.options};
  cells.reserve(source.bytes.size() / (dialect.separator == 0 ? 1 : 2));
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  while (const auto line = lines.next_filled(kEmptyRow)) {
    std::string_view row = without_padding(*line);
    if (dialect.separator != '\t') row = trimmed(row);
    if (rows == 0) refuse_column_numbers(row, dialect.separator, lines.number());
    std::string_view field;
    const auto width = [&] { return static_cast<std::int64_t>(cells.size()) - (rows * cols); };
    try {
      add_row(row, dialect.separator, cells, field);
    } catch (const Error& error) {
      const auto offset =
          (dialect.separator == 0 ? row.data() + width() : field.data()) - line->data();
      throw TextError{lines.number(), offset + 1,
                      fmt::format("at cell {},{}, {}", rows, width(), error.what())};
    }
    if (rows == 0) cols = width();
    if (width() != cols) {
      throw TextError{lines.number(), 1,
                      fmt::format("row {} has {}, but row 0 has {}; make every row the same length",
                                  rows, counted(width(), "number"), cols)};
    }
    Shape::checked(++rows, cols);
  }
  Map map = cells.finish(Shape::checked(rows, cols), Format::numbers);
  for (const std::string_view title : dialect.titles) {
    map.ignored.push_back("title line " + in_quotes(title));
  }
  return map;
}

}  // namespace leewave::io
