// Numbers in rows: CSV and its relatives, or single digits with nothing between them.
#include <fmt/format.h>

#include <algorithm>

#include "io/base/legend_keys.hpp"
#include "io/base/limits.hpp"
#include "io/base/text.hpp"
#include "io/formats/number_cells.hpp"
#include "io/formats/readers.hpp"
#include "io/formats/table_rows.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

struct Dialect {
  /// A space stands for any run of blanks, and 0 for single digits side by side.
  char separator = 0;
  std::vector<std::string_view> titles;
  bool has_decimal_commas = false;
};

Lines rows_below_titles(std::string_view text, const Dialect& dialect) {
  Lines lines{text};
  for (std::size_t i = 0; i < dialect.titles.size(); ++i) lines.next_filled(kEmptyRow);
  return lines;
}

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

/// True for "1,500" or "1.500", whichever `mark` says.
bool may_group_thousands(std::string_view number, char mark) {
  return number.size() > 4 && number.find(mark) == number.size() - 4 && !number.starts_with('0');
}

std::optional<double> parse_field(std::string_view field) {
  if (const auto number = parse_number_or_truth(field)) return number;
  std::string plain{trimmed(field, " \t\"")};
  // A comma that is not the separator is a decimal comma.
  if (!may_group_thousands(plain, ',')) std::ranges::replace(plain, ',', '.');
  return parse_number_or_truth(plain);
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
  constexpr std::size_t kLookedAt = 256;
  line = trimmed(line).substr(0, kLookedAt);
  // "inf", "nan", "true" and "false" each have an n or an e.
  const auto is_in_a_number = [](char c) {
    return is_digit(c) || (c | 0x20) == 'n' || (c | 0x20) == 'e';
  };
  if (std::ranges::none_of(line, is_in_a_number)) return false;
  const char separator = separator_of(line);
  int balance = 0;
  for (line = trimmed(without_padding(line)); separator != 0 && !line.empty();) {
    const std::string_view field = take_field(line, separator);
    if (!field.empty()) balance += parse_field(field) ? 1 : -1;
  }
  return separator == 0 || balance > 0 || (balance == 0 && separator != ' ');
}

/// True for a text in which digits are symbols among others, as in a level with portals.
bool is_level_with_digits(std::string_view text, const Dialect& dialect, std::string_view first_row,
                          const LegendFile& file) {
  const Legend legend = with_symbols({}, file);
  if (dialect.separator != 0) {
    const bool one_field = first_row.find_first_of(" \t,;|") == std::string_view::npos;
    return one_field && is_row_of_symbols(first_row, legend);
  }
  const bool digits_are_symbols = is_row_of_symbols(first_row, legend);
  // A line as wide as the digits is a row, and no title, if it looks like one.
  for (const std::string_view title : dialect.titles) {
    const bool has_terrain = title.find_first_of("@#$.") != std::string_view::npos;
    if (title.size() == first_row.size() && title.find(' ') == std::string_view::npos &&
        (digits_are_symbols || has_terrain))
      return true;
  }
  if (!digits_are_symbols) return false;
  Lines lines = rows_below_titles(text, dialect);
  while (const auto line = lines.next_filled(kEmptyRow)) {
    if (!all_digits(trimmed(*line))) return true;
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
void add_row(std::string_view line, const Dialect& dialect, NumberCells& cells,
             std::string_view& field) {
  const char separator = dialect.separator;
  if (separator == 0 && line.size() <= kMaxSide && all_digits(line)) {
    field = line;
    cells.add_bytes(line, '0');
    return;
  }
  for (std::int64_t width = 1; !line.empty(); ++width) {
    if (width > kMaxSide) refuse_long_row();
    if (separator == 0) {
      field = first_character(line);
      line.remove_prefix(field.size());
    } else {
      field = take_field(line, separator);
    }
    const auto number = field.size() == 1 && is_digit(field[0])
                            ? std::optional<double>{field[0] - '0'}
                            : parse_field(field);
    if (!number) {
      throw Error{trimmed(field).empty()
                      ? "this cell is empty; give it a number"
                      : fmt::format("{} is not a number; write one such as 1200 or 2.5",
                                    in_quotes(trimmed(field, "\"")))};
    }
    if (dialect.has_decimal_commas && may_group_thousands(trimmed(field, " \""), '.')) {
      throw Error{
          fmt::format("other numbers here have a decimal comma, so the point in {} may group "
                      "thousands; write it without a point",
                      in_quotes(field))};
    }
    cells.add(*number);
  }
}

}  // namespace

bool is_number_matrix(const Source& source) { return find_dialect(source).has_value(); }

Map read_number_matrix(const Source& source) {
  Dialect dialect = *find_dialect(source);
  Lines lines = rows_below_titles(source.bytes, dialect);
  dialect.has_decimal_commas = dialect.separator != ',' && dialect.separator != 0 &&
                               lines.rest().find(',') != std::string_view::npos;

  NumberCells cells{*source.options};
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  TableRows table{lines};
  while (const auto line = table.next()) {
    std::string_view row = without_padding(*line);
    if (dialect.separator != '\t') row = trimmed(row);
    if (rows == 0) refuse_column_numbers(row, dialect.separator, lines.number());
    std::string_view field;
    const auto width = [&] { return static_cast<std::int64_t>(cells.size()) - (rows * cols); };
    try {
      add_row(row, dialect, cells, field);
    } catch (const Error& error) {
      const auto offset =
          (dialect.separator == 0 ? row.data() + width() : field.data()) - line->data();
      throw TextError{lines.number(), offset + 1,
                      fmt::format("at cell {},{}, {}", rows, width(), error.what())};
    }
    if (rows == 0) {
      cols = width();
      require_rows_fit(cols, lines, kEmptyRow);
      cells.reserve(
          std::min<std::size_t>(source.bytes.size() / (dialect.separator == 0 ? 1 : 2), kMaxCells));
    }
    if (width() != cols) {
      throw TextError{lines.number(), 1,
                      fmt::format("row {} has {}, but row 0 has {}; make every row the same length",
                                  rows, counted(width(), "number"), cols)};
    }
    ++rows;
  }
  Map map = cells.finish(Shape::checked(rows, cols), Format::numbers);
  for (const std::string_view title : dialect.titles) {
    map.ignored.push_back("title line " + in_quotes(title));
  }
  return map;
}

}  // namespace leewave::io
