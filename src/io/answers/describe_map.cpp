#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "io/base/text.hpp"
#include "leewave/io/describe.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::size_t kMostItemsListed = 12;

std::string_view format_name(Format format) {
  constexpr std::array<std::string_view, 10> kNames{
      "a text level",  "a pasted literal", "a number matrix", "a JSON level", "a Moving AI map",
      "a NumPy array", "an image",         "a ROS map",       "a Tiled map",  "an LDtk project"};
  return kNames.at(static_cast<std::size_t>(format));
}

/// A line about the `items` of a level, or nothing if it has none.
template <class Items, class Name>
std::string item_line(std::string_view heading, const Items& items, Name name) {
  if (items.empty()) return "";
  std::vector<std::string> names(items.size());
  std::transform(items.begin(), items.begin() + std::min(items.size(), kMostItemsListed),
                 names.begin(), name);
  return fmt::format("\n  {:<12}{}", heading, printable(listed(names, kMostItemsListed)));
}

std::string contents_of(const Level& level) {
  const auto place = [&](Cell cell) {
    const Object* object = level.object_at(cell);
    if (object == nullptr || object->label.empty()) return to_string(cell);
    return fmt::format("{} ({})", to_string(cell), object->label);
  };
  const auto named = [&](std::int32_t name, Cell cell) {
    return fmt::format("{} at {}", level.key_names()[name].text, place(cell));
  };
  return item_line("starts", level.starts(), place) + item_line("exits", level.exits(), place) +
         item_line("keys", level.keys(),
                   [&](const Key& key) { return named(key.name, key.cell); }) +
         item_line("doors", level.doors(),
                   [&](const Door& door) { return named(door.name, door.cells.front()); }) +
         item_line("portals", level.portals(),
                   [](const Portal& portal) {
                     return fmt::format("{} ({})", portal.name,
                                        counted(std::ssize(portal.cells), "cell"));
                   }) +
         item_line("one-way", level.one_way_cells(),
                   [](const OneWay& one_way) {
                     return fmt::format("{} at {}", to_string(one_way.arrow),
                                        to_string(one_way.cell));
                   }) +
         item_line("consumable", level.options().consumable, std::identity{});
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
  add_line("regions", std::to_string(regions.sizes.size()));
  if (!level.doors().empty()) text += " while locks are closed";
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
