// The scenario files of the Moving AI benchmarks.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/base/text.hpp"
#include "io/formats/source.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/scenario.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

double last_digit_unit(std::string_view number) {
  const std::size_t mantissa = std::min(number.find_first_of("eE"), number.size());
  const std::size_t point = number.find('.');
  const double decimals = point < mantissa ? static_cast<double>(mantissa - point - 1) : 0;
  const double exponent =
      parse_number(number.substr(std::min(mantissa + 1, number.size()))).value_or(0);
  return std::pow(10.0, exponent - decimals);
}

/// A row is: bucket, map, width, height, start x, start y, goal x, goal y, length. It is read from
/// its end, as the map's name may hold spaces.
ScenarioRow read_scenario_row(std::span<const std::string_view> words, Shape shape,
                              std::int64_t line) {
  const auto refuse = [&](const std::string& fault) {
    return TextError{
        line, 1,
        fault +
            "; a scenario's row holds a bucket, a map, its width and height, the start's x "
            "and y, the goal's x and y, and a length, with tabs or spaces between them"};
  };
  if (words.size() < 9) throw refuse("this row has " + counted(std::ssize(words), "field"));
  std::array<std::int32_t, 6> numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto number = parse_integer(words.last(7)[i]);
    if (!number || std::abs(*number) > kMaxCells) {
      throw refuse(in_quotes(words.last(7)[i]) + " is not a size or a place");
    }
    numbers.at(i) = static_cast<std::int32_t>(*number);
  }
  const auto [width, height, start_x, start_y, goal_x, goal_y] = numbers;
  const auto length = parse_number(words.back());
  if (!length || std::isnan(*length)) throw refuse(in_quotes(words.back()) + " is not a length");
  if (Shape{height, width} != shape) {
    throw TextError{line, 1,
                    fmt::format("this row is for a map {} wide and {} high, but the map is {} by "
                                "{}; give the map that the scenario names",
                                width, height, shape.cols, shape.rows)};
  }
  ScenarioRow row{
      line, {start_y, start_x}, {goal_y, goal_x}, *length, last_digit_unit(words.back())};
  if (row.length < 0 || (row.length == 0 && row.start != row.goal)) row.length = INFINITY;
  return row;
}

}  // namespace

std::vector<ScenarioRow> load_scenario(const std::filesystem::path& path, Shape shape) {
  const std::string text = read_file(path);
  std::vector<ScenarioRow> rows;
  Lines lines{without_fence(without_byte_order_mark(text))};
  try {
    while (const auto line = lines.next_filled()) {
      const std::vector<std::string_view> words = split(*line);
      if (lower_case(words.front()) == "version") continue;
      rows.push_back(read_scenario_row(words, shape, lines.number()));
    }
    if (rows.empty()) throw Error{"the scenario has no rows"};
  } catch (const Error&) {
    rethrow_naming(path);
  }
  return rows;
}

}  // namespace leewave::io
