// Puzzle and contest inputs give the size of their grid on a line above it: "3 5", or "4" for a
// square. Such a line is also a row of numbers, so it counts as a size only if it is no row.
#include <fmt/format.h>

#include <algorithm>

#include "io/base/limits.hpp"
#include "io/base/text.hpp"
#include "io/formats/readers.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

/// The one or two whole numbers, from 1 up, that are all of `line`; otherwise none.
std::vector<std::int64_t> sides_in(std::string_view line) {
  std::vector<std::int64_t> sides;
  if (line.empty() || !is_digit(line[0]) || line.size() > 80 ||
      line.find_first_of(",;") != line.find_last_of(",;"))
    return sides;
  for (const std::string_view word : split(line, " \t,;xX")) {
    const std::int64_t side =
        std::ranges::all_of(word, is_digit) ? parse_integer(word).value_or(0) : 0;
    if (side < 1 || sides.size() == 2) return {};
    sides.push_back(side);
  }
  return sides;
}

/// Width and height come in either order. A line as wide as the rows below it is far more likely a
/// row itself if it has a comma, or if there is only one of them.
bool is_size_of(std::string_view line, Shape shape) {
  if (shape.cols <= 2 && (shape.rows == 1 || line.find_first_of(",;") != std::string_view::npos))
    return false;
  const std::vector<std::int64_t> sides = sides_in(line);
  return (sides.front() == shape.rows && sides.back() == shape.cols) ||
         (sides.front() == shape.cols && sides.back() == shape.rows);
}

Map read_bare_rows(const Source& source) {
  return is_number_matrix(source) ? read_number_matrix(source) : read_text(source);
}

/// For a text that cannot be read with `line` as its first row. Nothing if the fault lies
/// elsewhere.
std::optional<Map> read_below(Source source, std::string_view line, std::int64_t line_number) {
  const std::vector<std::int64_t> sides = sides_in(line);
  const std::string rest =
      without_heading(source.bytes, line.data() + line.size() - source.bytes.data());
  source.bytes = rest;
  std::optional<Map> map;
  try {
    map = read_bare_rows(source);
  } catch (const TextError&) {
    if (sides.size() == 2 && std::min(sides[0], sides[1]) > 2) throw;
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
  const Shape shape = map->level.shape();
  if (is_size_of(line, shape)) {
    map->ignored.insert(map->ignored.begin(), "size line " + in_quotes(line));
    return map;
  }
  const bool may_be_row = shape.cols == (sides.size() == 1 ? std::ssize(line) : 2);
  if (may_be_row || std::ranges::max(sides) == 1) return std::nullopt;
  throw TextError{
      line_number, 1,
      fmt::format("{} is neither a row like those below it nor their size, which is {} and "
                  "{}; correct it, or remove it",
                  in_quotes(line), counted(shape.rows, "row"), counted(shape.cols, "column"))};
}

}  // namespace

Map read_rows(const Source& source) {
  const std::string_view head = source.bytes.substr(0, kLongestLine);
  if (head.size() == kLongestLine && Lines{head}.next() == head) refuse_long_row();
  Lines lines{source.bytes};
  const std::string_view line = trimmed(lines.next_filled().value_or(""));
  const std::vector<std::int64_t> sides = sides_in(line);
  if (sides.empty()) return read_bare_rows(source);

  std::optional<Map> map;
  try {
    map = read_bare_rows(source);
  } catch (const TextError&) {
    map = read_below(source, line, lines.number());
    if (!map) throw;
    return std::move(*map);
  }
  // With costs, or a legend of numbers, a matrix of two columns can be read both ways.
  const auto [rows, cols] = map->level.shape();
  if (cols == 2 && sides.size() == 2 && map->ignored.empty() &&
      is_size_of(line, {rows - 1, cols})) {
    throw TextError{
        lines.number(), 1,
        fmt::format("{} may be a row, or the size of the rows below it; remove it if it "
                    "is their size, or write its first number as {}.0",
                    in_quotes(line), sides.front())};
  }
  return std::move(*map);
}

}  // namespace leewave::io
