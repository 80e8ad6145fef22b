// An array pasted from a program or a web page: of strings, of characters, or of numbers.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/base/legend_keys.hpp"
#include "io/base/limits.hpp"
#include "io/formats/literal_scanner.hpp"
#include "io/formats/number_cells.hpp"
#include "io/formats/readers.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::string_view kEllipsis = "…";

/// What the items of a literal are.
struct Survey {
  bool has_strings = false;
  bool only_digits = true;
  bool single_characters = true;
  std::int64_t groups = 0;
  /// Of the first string.
  std::int64_t first_width = 0;
};

/// Throws Error if the first row, which ends at `end`, and all that look like it, are too large a
/// grid. Rows are counted by the byte that ends them, of which each has `ends_in_a_row`.
void require_literal_fits(std::string_view text, std::size_t end, std::int64_t cols,
                          int ends_in_a_row) {
  const std::int64_t rows = most_rows(cols);
  if (std::ssize(text) < rows * cols || end >= text.size()) return;
  std::int64_t room = (rows + 2) * ends_in_a_row;  // two brackets may close after the last row
  for (std::size_t at = end; at != std::string_view::npos; at = text.find(text[end], at + 1)) {
    if (--room < 0) refuse_many_rows(cols);
  }
}

Survey survey_literal(std::string_view text) {
  Survey survey;
  std::int64_t items = 0;
  // Of an array of numbers, the first row tells all.
  const bool may_have_strings = has_quotes(text);
  const auto on_item = [&](const LiteralItem& item) {
    if (++items > kMaxSide)
      survey.single_characters ? refuse_long_row() : refuse_many_rows(survey.first_width);
    if (!item.quoted) return;
    if (!std::exchange(survey.has_strings, true)) {
      survey.first_width = count_characters(item.text);
      const std::size_t end = item.text.data() + item.text.size() - text.data();
      if (survey.first_width > 1) require_literal_fits(text, end, survey.first_width, 2);
    }
    survey.only_digits = survey.only_digits && std::ranges::all_of(item.text, is_digit);
    survey.single_characters &= is_one_character(item.text);
  };
  const auto on_break = [&](std::size_t at) {
    if (items > 0 && survey.groups++ == 0 && survey.single_characters) {
      require_literal_fits(text, at, items, 1);
    }
    items = 0;
    return may_have_strings || survey.groups == 0;
  };
  scan_literal(text, on_item, on_break);
  return survey;
}

/// Reads the items into rows. Each string is a row, unless the rows are lists.
class LiteralRows {
 public:
  explicit LiteralRows(const Source& source)
      : text_{source.bytes}, options_{source.options}, cells_{*source.options} {
    const Survey survey = survey_literal(text_);
    numbers_ = !survey.has_strings || survey.only_digits;
    rows_are_lists_ = !survey.has_strings || (survey.single_characters && survey.groups > 1);
    legend_ = with_symbols({}, options_->legend);
  }

  Map read() {
    scan_literal(
        text_, [&](const LiteralItem& item) { add(item); },
        [&](std::size_t at) {
          note_if_empty(at);
          end_row();
          return true;
        });
    end_row();
    if (numbers_) return cells_.finish(Shape::checked(rows_, cols_), Format::literal);
    return {Level::from_rows(symbols_, legend_, level_options(options_->legend, legend_)),
            Format::literal};
  }

 private:
  std::size_t offset_of(std::string_view part) const { return part.data() - text_.data(); }

  /// `at` is where a list ends. An empty one is a fault if it lies between rows.
  void note_if_empty(std::size_t at) {
    if (rows_ == 0 || width_ > 0 || !starts_with_one_of(text_.substr(at), kClosers)) return;
    const std::size_t before = text_.find_last_not_of(", \t\r\n", at - 1);
    if (starts_with_one_of(text_.substr(before), kOpeners)) empty_row_ = before;
  }

  void add(const LiteralItem& item) {
    if (empty_row_) fail_at(text_, *empty_row_, "this row is empty; fill it in, or remove it");
    if (width_ == 0) row_offset_ = offset_of(item.text);
    if (!item.quoted) {
      const auto number = parse_number_or_truth(item.text);
      if (!number || !numbers_) {
        fail_at(text_, offset_of(item.text),
                fmt::format("{} is neither a number nor a row like the others; paste the whole "
                            "array, and nothing else",
                            in_quotes(item.text)));
      }
      add_number(*number, item.text);
      return;
    }
    if (item.text.empty()) fail_at(text_, offset_of(item.text), "this string is empty; remove it");
    for (std::string_view rest = item.text; !rest.empty();) {
      const std::string_view symbol = first_character(rest);
      rest.remove_prefix(symbol.size());
      if (numbers_) {
        add_number(symbol[0] - '0', symbol);
      } else {
        add_symbol(symbol);
      }
    }
    if (!rows_are_lists_) end_row();
  }

  void add_number(double number, std::string_view place) {
    try {
      cells_.add(number);
    } catch (const Error& error) {
      fail_at(text_, offset_of(place),
              fmt::format("at cell {},{}, {}", rows_, width_, error.what()));
    }
    ++width_;
  }

  void add_symbol(std::string_view symbol) {
    if (legend_.find(symbol) < 0) {
      fail_at(text_, offset_of(symbol),
              symbol == kEllipsis
                  ? "'…' (U+2026) is what a web page makes of two or three dots, so the row's "
                    "width is lost; type the dots again"
                  : unknown_symbol(symbol));
    }
    if (width_++ == 0) symbols_.emplace_back();
    symbols_.back() += symbol;
  }

  void end_row() {
    if (width_ == 0) return;
    if (rows_ == 0) cols_ = width_;
    if (width_ != cols_) {
      fail_at(text_, row_offset_,
              fmt::format("row {} has {}, but row 0 has {}; make every row the same length", rows_,
                          counted(width_, "cell"), cols_));
    }
    ++rows_;
    width_ = 0;
  }

  std::string_view text_;
  const LoadOptions* options_;
  bool numbers_;
  bool rows_are_lists_;
  Legend legend_;
  NumberCells cells_;
  std::vector<std::string> symbols_;
  std::int64_t rows_ = 0;
  std::int64_t cols_ = 0;
  std::int64_t width_ = 0;
  std::size_t row_offset_ = 0;
  std::optional<std::size_t> empty_row_;
};

}  // namespace

bool is_literal(const Source& source) {
  const std::string_view array = source.bytes.substr(find_array(source.bytes));
  if (starts_with_one_of(array, kOpeners)) {
    // A bracket may also be a symbol of a text level, or part of a title.
    const std::string_view inside =
        array.substr(std::min(array.find_first_not_of("[{( \t\r\n"), array.size()));
    if (!quote_at(inside).empty()) return true;
    const std::string_view word = inside.substr(0, inside.find_first_of(", \t\r\n]})"));
    const std::string_view lead =
        trimmed(source.bytes.substr(0, array.data() - source.bytes.data()));
    const bool in_title = !lead.empty() && lead.find('=') == std::string_view::npos &&
                          !array.starts_with("([") && !array.starts_with("[[");
    return !in_title &&
           (parse_number_or_truth(word) || inside.starts_with("//") || inside.starts_with(']'));
  }
  // Rows in quotes with no brackets around them, unless the quotes are a spreadsheet's.
  const std::string_view line = trimmed(source.bytes);
  const std::string_view mark = quote_at(line);
  return !mark.empty() && quote_at(line.substr(std::min(mark.size() + 1, line.size()))).empty() &&
         with_symbols({}, source.options->legend).find(mark) < 0 && !is_number_matrix(source);
}

Map read_literal(const Source& source) { return LiteralRows{source}.read(); }

}  // namespace leewave::io
