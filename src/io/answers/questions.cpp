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

void require_known_links(const Map& map) {
  const auto thing = std::ranges::find_if(map.guesses.things, &Unexplained::may_be_link);
  if (thing == map.guesses.things.end()) return;
  LegendText legend;
  legend.add(thing->key, Kind::ignore);
  const std::string text = legend.text(Layout::one_line);
  throw NeedsLegend{
      printable(fmt::format(
          R"(the level cannot be won as it is read, but {} leads nowhere; give it a field "to", )"
          R"(or give a `legend` such as {}, with {{"link": "$FIELD"}} in place of "ignore" if )"
          "another field says where it leads",
          name_of(*thing, map.level), text)),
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
  for (const auto& [thing, key_name] : doubts) {
    if (thing == nullptr) {
      keys.push_back(key_name);
      continue;
    }
    things.push_back(name_of(*thing, map.level));
    legend.add(thing->key, Kind::wall);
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
  throw NeedsLegend{printable(fmt::format(
                        "{} {}{}; give a `legend` such as {}{}", opening, subjects.front(),
                        subjects.size() > 1 ? ", and on " + subjects.back() : "", text, advice)),
                    text};
}

}  // namespace leewave::io
