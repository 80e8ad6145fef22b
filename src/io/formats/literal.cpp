// An array pasted from a program or a web page: of strings, of characters, or of numbers.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "io/formats/number_cells.hpp"
#include "io/formats/readers.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::string_view kOpeners = "[{(";
constexpr std::string_view kClosers = "]})";
constexpr std::string_view kEllipsis = "…";
constexpr std::array<std::string_view, 6> kQuotes{"\"", "'", "“", "”", "‘", "’"};

bool starts_with_one_of(std::string_view text, std::string_view characters) {
  return !text.empty() && characters.find(text[0]) != std::string_view::npos;
}

/// The quote mark that `text` begins with, if any.
std::string_view quote_at(std::string_view text) {
  for (const std::string_view mark : kQuotes) {
    if (text.starts_with(mark)) return mark;
  }
  return "";
}

/// Where the array itself begins: after `int grid[3][5] =`, `np.array(` or `new int[][]`.
std::size_t find_array(std::string_view text) {
  std::size_t at = text.find_first_not_of(kBlanks);
  const std::string_view head = text.substr(0, at + 200);
  const std::size_t equals = head.find('=');
  const std::size_t first_value = std::min(head.find_first_of("\"'{“‘"), head.find("[["));
  if (equals < first_value) at = equals + 1;
  const auto is_name = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
  while (at < head.size()) {
    if (head.substr(at).starts_with("[]") && at > 0 &&
        (is_name(head[at - 1]) || head[at - 1] == ']')) {
      at += 2;
    } else if (is_name(head[at]) || starts_with_one_of(head.substr(at), "._!: \t\r\n")) {
      ++at;
    } else {
      break;
    }
  }
  return at;
}

/// A number, or a string with its quotes taken off.
struct Item {
  std::string_view text;
  bool quoted = false;
};

/// The string whose opening quote is at `at`, which is moved past its end.
Item take_string(std::string_view text, std::size_t& at) {
  // Word processors curl quotes either way, and sometimes only one of a pair.
  const auto is_double = [](std::string_view mark) {
    return mark == "\"" || mark == "“" || mark == "”";
  };
  const std::string_view opening = quote_at(text.substr(at));
  const std::size_t begin = at + opening.size();
  for (std::size_t end = begin; end < text.size() && text[end] != '\n'; ++end) {
    const std::string_view mark = quote_at(text.substr(end));
    if (mark.empty() || is_double(mark) != is_double(opening)) continue;
    at = end + mark.size();
    return {text.substr(begin, end - begin), true};
  }
  fail_at(text, at, "this string never ends; close its quotes");
}

/// Calls `on_item` for each item, and `on_close` for each closing bracket.
template <class OnItem, class OnClose>
void scan_literal(std::string_view text, OnItem on_item, OnClose on_close) {
  std::string closers;
  for (std::size_t at = find_array(text); at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest.size() > 1 && is_digit(rest[0]) &&
        rest[1] == ',') {  // nearly every item of a large array
      on_item(Item{rest.substr(0, 1)});
      at += 2;
    } else if (rest[0] == ' ' || starts_with_one_of(rest, ",\t\r\n;")) {
      ++at;
    } else if (const std::size_t kind = kOpeners.find(rest[0]); kind != std::string_view::npos) {
      closers += kClosers[kind];
      ++at;
    } else if (starts_with_one_of(rest, kClosers)) {
      if (!closers.ends_with(rest[0])) fail_at(text, at, "this bracket closes none; remove it");
      closers.pop_back();
      on_close();
      ++at;
    } else if (rest.starts_with("//") || rest.starts_with("# ")) {
      at = text.find('\n', at);
    } else if (!quote_at(rest).empty()) {
      on_item(take_string(text, at));
    } else {
      const std::string_view word = rest.substr(0, rest.find_first_of(", \t\r\n;]})"));
      if (!word.starts_with("dtype=")) on_item(Item{word});
      at += word.size();
    }
  }
  if (!closers.empty()) {
    fail_at(text, text.find_last_not_of(kBlanks) + 1,
            fmt::format("the array never ends; close it with '{}'", closers.back()));
  }
}

std::optional<double> number_in(const Item& item) {
  if (item.text.size() == 1 && is_digit(item.text[0])) return item.text[0] - '0';
  const std::string word = lower_case(item.text);
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  return parse_number(word);
}

/// What the items of a literal are.
struct Survey {
  bool has_strings = false;
  bool only_digits = true;
  bool single_characters = true;
  int groups = 0;
};

Survey survey_literal(std::string_view text) {
  Survey survey;
  bool filled = false;
  const auto on_item = [&](const Item& item) {
    filled = true;
    if (!item.quoted) return;
    survey.has_strings = true;
    survey.only_digits &= std::ranges::all_of(item.text, is_digit);
    survey.single_characters &= is_one_character(item.text);
  };
  scan_literal(text, on_item, [&] { survey.groups += std::exchange(filled, false) ? 1 : 0; });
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
    scan_literal(text_, [&](const Item& item) { add(item); }, [&] { end_row(); });
    end_row();
    if (numbers_) return cells_.finish(Shape::checked(rows_, cols_), Format::literal);
    return {Level::from_rows(symbols_, legend_, level_options(options_->legend)), Format::literal};
  }

 private:
  std::size_t offset_of(std::string_view part) const { return part.data() - text_.data(); }

  void add(const Item& item) {
    if (width_ == 0) row_offset_ = offset_of(item.text);
    if (!item.quoted) {
      const auto number = number_in(item);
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
      const std::string_view symbol =
          rest.substr(0, std::max<std::size_t>(character_length(rest), 1));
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
                  : fmt::format("unknown symbol '{}'; give it a meaning with --legend",
                                printable(symbol)));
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
};

}  // namespace

bool is_json(std::string_view text) {
  text = trimmed(text);
  // With a comment on top it is still meant as JSON, and the parser says what is wrong.
  while (text.starts_with("//"))
    text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
  if (!text.starts_with('{')) return false;
  text = trimmed(text.substr(1));
  // A literal in C braces has no colon after its first item.
  const std::size_t end = text.find_first_of(":,{}\n");
  const bool in_string = text.starts_with('"') && text.find('"', 1) > end;
  const std::size_t after = in_string ? text.find('"', 1) : 0;
  const std::size_t next = text.find_first_of(":,{}", after);
  return text == "}" || (next != std::string_view::npos && text[next] == ':');
}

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
    return !in_title && (number_in({word}) || inside.starts_with("//") || inside.starts_with(']'));
  }
  // Rows in quotes with no brackets around them, unless the quotes are a spreadsheet's.
  const std::string_view line = trimmed(Lines{source.bytes}.next_filled().value_or(""));
  const std::string_view mark = quote_at(line);
  return !mark.empty() && quote_at(line.substr(std::min(mark.size() + 1, line.size()))).empty() &&
         with_symbols({}, source.options->legend).find(mark) < 0 && !is_number_matrix(source);
}

Map read_literal(const Source& source) { return LiteralRows{source}.read(); }

}  // namespace leewave::io
