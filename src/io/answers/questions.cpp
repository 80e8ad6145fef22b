#include "io/answers/questions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text.hpp"
#include "io/editors/legend_text.hpp"
#include "leewave/io/check_map.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::size_t kMostDoubtsNamed = 8;

/// "class Crate (first at 1,3)".
std::string name_of(const Unexplained& thing, const Level& level) {
  const auto& [cells, steps] = thing.footprint;
  Cell first = thing.objects.empty() ? Cell{} : thing.objects.front();
  if (!steps.empty()) first = steps.front().from;
  if (!cells.empty()) first = {cells.front().row, cells.front().begin};
  return fmt::format("{} {} (first at {})", thing.key.substr(0, 5), thing.key.substr(6),
                     level.describe_place(first));
}

/// True for a gate, a switch or a plate that was not read as one.
bool lacks_its_name(const Unexplained& thing, const Level& level) {
  const std::string key = lower_case(thing.key.substr(0, thing.key.find('[')));
  const auto is_read = [&](Cell cell) { return level.object_at(cell) != nullptr; };
  return (key == "class:gate" || key == "class:switch" || key == "class:plate") &&
         (thing.objects.empty() || !std::ranges::all_of(thing.objects, is_read));
}

std::string quoted(std::span<const std::string> names) {
  std::vector<std::string> items;
  std::ranges::transform(names, std::back_inserter(items), in_quotes);
  return listed(items, kMostDoubtsNamed);
}

std::vector<std::string> consumable_names(const Level& level) {
  std::vector<std::string> names;
  for (const KeyName& name : level.key_names()) {
    if (name.consumable) names.push_back(name.text);
  }
  return names;
}

}  // namespace

void require_one_game(const Map& map) {
  if (map.games.empty()) return;
  throw SeveralLevels{
      fmt::format("{} are games of their own, which no link joins; choose one with `levels`",
                  quoted(map.games)),
      map.games};
}

void ask_where_it_leads(const Map& map, const Unexplained& thing) {
  LegendText legend;
  legend.add(thing.key, Kind::ignore);
  const std::string text = legend.text(Layout::one_line);
  throw NeedsLegend{
      printable(fmt::format(
          R"({} leads nowhere, as its field "to" is missing or empty; fill that in, or give a )"
          R"(`legend` such as {}, with "wall" in place of "ignore" if it cannot be entered, or )"
          R"({{"link": "$FIELD"}} if another field says where it leads)",
          name_of(thing, map.level), text)),
      text};
}

void require_goal(const Map& map) {
  const Level& level = map.level;
  if (!is_from_editor(map.format) || level.starts().empty() || !level.exits().empty() ||
      level.options().goal)
    return;
  LegendText legend;
  for (const Unexplained& thing : map.guesses.things) {
    if (sounds_like_exit(thing)) legend.add(thing.key, Kind::exit);
  }
  if (legend.entries.empty()) legend.add("class:NAME", Kind::exit);
  const std::string text = legend.text(Layout::one_line);
  throw NeedsLegend{
      printable(fmt::format(
          "the level has no exit and no stated goal; give a `legend` such as {}{}", text,
          level.keys().empty() ? ""
                               : R"(, or {"goal": "keys"} if it is won by collecting its keys)")),
      text};
}

void ask_about(const Map& map, std::string_view opening, std::span<const Doubt> doubts,
               std::span<const std::string> slips) {
  LegendText legend;
  std::vector<std::string> things;
  std::vector<std::string> keys;
  std::string_view first_remedy;
  for (const auto& [thing, key_name] : doubts) {
    if (thing == nullptr) {
      keys.push_back(key_name);
      continue;
    }
    things.push_back(name_of(*thing, map.level));
    legend.add(thing->key, Kind::wall);
    if (lacks_its_name(*thing, map.level)) {
      first_remedy = "a name is missing: give each gate the name of its switch or plate, or ";
    }
  }
  std::vector<std::string> subjects;
  std::string advice;
  if (!things.empty()) {
    subjects.push_back(listed(things, kMostDoubtsNamed) + ", which nothing explains");
    advice = R"(, with "ignore" in place of "wall" for what has no effect on play)";
  }
  if (!keys.empty()) {
    subjects.push_back(fmt::format("whether a door uses up the key {}", quoted(keys)));
    std::vector<std::string> consumable = consumable_names(map.level);
    consumable.insert(consumable.end(), keys.begin(), keys.end());
    legend.add_consumable(consumable);
    advice += ", leaving out of the list any key that is kept";
    if (!slips.empty()) {
      advice += fmt::format(". It now lists {}, which no level in this run has", quoted(slips));
    }
  }
  const std::string text = legend.text(Layout::one_line);
  throw NeedsLegend{
      printable(fmt::format("{} {}{}; {}give a `legend` such as {}{}", opening, subjects.front(),
                            subjects.size() > 1 ? ", and on " + subjects.back() : "", first_remedy,
                            text, advice)),
      text};
}

}  // namespace leewave::io
