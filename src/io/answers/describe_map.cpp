#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "io/answers/contents.hpp"
#include "io/answers/obstacles.hpp"
#include "io/base/text.hpp"
#include "leewave/io/describe.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

std::string_view format_name(Format format) {
  constexpr std::array<std::string_view, 10> kNames{
      "a text level",  "a pasted literal", "a number matrix", "a JSON level", "a Moving AI map",
      "a NumPy array", "an image",         "a ROS map",       "a Tiled map",  "an LDtk project"};
  return kNames.at(static_cast<std::size_t>(format));
}

/// The map's own readings; for a format that has symbols, those that occur in it.
std::vector<Reading> readings_of(const Map& map) {
  if (!map.readings.empty()) return map.readings;
  std::vector<Reading> readings;
  const std::vector<std::string> rows = map.level.rows();
  for (const Legend::Entry& entry : map.level.legend().entries()) {
    const auto has_symbol = [&](const std::string& row) {
      return row.find(entry.symbol) != std::string::npos;
    };
    if (readings.size() == 200 || std::ranges::none_of(rows, has_symbol)) continue;
    readings.push_back({'\'' + entry.symbol + '\'', to_string(entry.meaning)});
  }
  return readings;
}

}  // namespace

std::string describe_map(const Map& map, const RegionsAnswer& regions) {
  const Level& level = map.level;
  std::string text =
      fmt::format("{} is {} of {} and {}.", map.name, format_name(map.format),
                  counted(level.shape().rows, "row"), counted(level.shape().cols, "column"));
  const auto add_line = [&](std::string_view heading, const std::string& rest) {
    text += fmt::format("\n  {:<12}{}", heading, rest);
  };
  add_line("cells",
           fmt::format("{} open, {} walls", std::reduce(regions.sizes.begin(), regions.sizes.end()),
                       std::ranges::count(level.kinds(), Kind::wall)));
  if (!map.unknown.empty())
    text += fmt::format(", of which {} are unknown", std::ranges::count(map.unknown, 1));
  if (!level.doors().empty())
    text += fmt::format(", {} locked", std::ranges::count(level.kinds(), Kind::lock));
  const std::vector<std::string> closed = closed_sorts(level);
  const auto is_closed_but_no_lock = [&](Cell cell) {
    return level.kind(cell) != Kind::lock && level.starts_closed(cell);
  };
  if (const auto more = std::ranges::count_if(level.special_cells(), is_closed_but_no_lock))
    text += fmt::format(", {} closed at the start", more);
  add_line("regions", std::to_string(regions.sizes.size()));
  if (!closed.empty()) {
    text += level.flags().empty() && closed == std::vector<std::string>{"locks"}
                ? " while locks are closed"
                : " as play begins";
  }
  if (regions.sizes.size() > 1)
    text += "; the largest has " + counted(std::ranges::max(regions.sizes), "cell");
  if (map.frame) {
    add_line("world", fmt::format("{} m a cell; the bottom left corner is at {}m,{}m, with yaw {}",
                                  map.frame->resolution, map.frame->origin.x, map.frame->origin.y,
                                  map.frame->yaw));
  }
  text += contents_of(level);
  if (!level.keys().empty() || !level.exits().empty())
    add_line("goal", std::string{to_string(level.goal())});
  if (const Movement own = level.movement(); own.moves == Moves::eight) {
    add_line("moves", fmt::format("8, with diagonal {} and corners {}", to_string(own.diagonal),
                                  to_string(own.corners)));
  }

  text += "\nRead:";
  for (const auto& [what, as] : readings_of(map))
    text += printable(fmt::format("  {} as {}", what, as)).insert(0, "\n");
  if (!map.ignored.empty()) text += "\nIgnored:";
  for (const std::string& ignored : map.ignored) text += "\n  " + printable(ignored);
  return text;
}

std::string describe_reading(const Map& map) {
  std::string text;
  if (is_from_editor(map.format)) {
    std::vector<std::string> readings;
    readings.reserve(map.readings.size());
    for (const auto& [what, as] : map.readings)
      readings.push_back(fmt::format("{} as {}", what, as));
    text = fmt::format("Read {}.", printable(listed(readings)));
  }
  if (map.ignored.empty()) return text;
  return fmt::format("{}{}Ignored {}.", text, text.empty() ? "" : "\n",
                     printable(listed(map.ignored)));
}

}  // namespace leewave::io
