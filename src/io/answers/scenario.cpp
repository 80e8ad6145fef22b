#include "leewave/io/scenario.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <limits>

#include "io/base/text.hpp"
#include "leewave/io/files.hpp"
#include "leewave/level.hpp"
#include "leewave/searcher.hpp"

namespace leewave::io {
namespace {

constexpr double kNoPath = std::numeric_limits<double>::infinity();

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
  const auto refuse = [&] {
    return TextError{line, 1,
                     "a scenario's row holds a bucket, a map, its width and height, the start's x "
                     "and y, the goal's x and y, and a length"};
  };
  if (words.size() < 9) throw refuse();
  std::array<std::int32_t, 6> numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto number = parse_integer(words.last(7)[i]);
    if (!number || std::abs(*number) > kMaxCells) throw refuse();
    numbers.at(i) = static_cast<std::int32_t>(*number);
  }
  const auto [width, height, start_x, start_y, goal_x, goal_y] = numbers;
  const auto length = parse_number(words.back());
  if (!length || std::isnan(*length)) throw refuse();
  if (Shape{height, width} != shape) {
    throw TextError{line, 1,
                    fmt::format("this row is for a map {} wide and {} high, but the map is {} by "
                                "{}; give the map that the scenario names",
                                width, height, shape.cols, shape.rows)};
  }
  ScenarioRow row{
      line, {start_y, start_x}, {goal_y, goal_x}, *length, last_digit_unit(words.back())};
  if (row.length < 0 || (row.length == 0 && row.start != row.goal)) row.length = kNoPath;
  return row;
}

bool agrees(const ScenarioRow& row, double found) {
  if (std::isinf(found) || std::isinf(row.length)) return found == row.length;
  // Two whole numbers one apart do not differ by rounding. Lengths with many digits were often
  // summed from a √2 that had fewer.
  const double gap = std::abs(found - row.length);
  return gap < row.tolerance || gap <= 1e-7 * found;
}

}  // namespace

std::vector<ScenarioRow> load_scenario(const std::filesystem::path& path, Shape shape) {
  const std::string text = read_file(path);
  std::vector<ScenarioRow> rows;
  Lines lines{without_byte_order_mark(text)};
  try {
    while (const auto line = lines.next_filled()) {
      const std::vector<std::string_view> words = split(*line);
      if (lower_case(words.front()) == "version") continue;
      rows.push_back(read_scenario_row(words, shape, lines.number()));
    }
  } catch (const TextError& error) {
    throw Error{error.in_file(display_name(path))};
  }
  if (rows.empty()) throw Error{display_name(path) + ": the scenario has no rows"};
  return rows;
}

ScenarioResult run_scenario(const Grid& grid, std::span<const ScenarioRow> rows,
                            const BatchOptions& batch) {
  ScenarioResult result{.rows = rows.size(), .threads = worker_count(rows.size(), batch)};
  std::vector<Searcher> searchers;
  std::generate_n(std::back_inserter(searchers), result.threads, [&] { return Searcher{grid}; });
  std::vector<double> found(rows.size(), kNoPath);

  const auto begin = std::chrono::steady_clock::now();
  parallel_for(rows.size(), batch, [&](int worker, std::size_t index) {
    const ScenarioRow& row = rows[index];
    if (!grid.shape().contains(row.start) || !grid.shape().contains(row.goal)) return;
    found[index] = searchers[worker].distance(row.start, row.goal);
  });
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - begin).count();

  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!agrees(rows[i], found[i])) result.mismatches.push_back({rows[i], found[i]});
  }
  return result;
}

}  // namespace leewave::io
