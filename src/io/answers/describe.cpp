#include "leewave/io/describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "io/answers/obstacles.hpp"
#include "io/base/text.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::size_t kMostRowsListed = 20;

std::string cost_on(const Map& map, double cost) {
  if (!map.frame) return format_cost(cost);
  return fmt::format("{} ({:.2f} m)", format_cost(cost), cost * map.frame->resolution);
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (const std::string_view line : split(text, "\n")) {
    shown += (shown.empty() ? "" : "\n") + printable(line);
  }
  return shown;
}

/// The first line about a route or a tour, which `noun` says. `cost` is its cost as text.
template <class Result>
std::string search_verdict(const Result& result, std::string_view noun, std::size_t steps,
                           std::string cost) {
  const std::string bound = format_cost(result.lower_bound);
  const std::string stop =
      result.stopped_by == Stop::cancelled
          ? "The search was stopped"
          : fmt::format("The {} limit ended the search", to_string(result.stopped_by));
  if (!result) {
    return fmt::format("{} before it found a {}; none costs less than {}.", stop, noun, bound);
  }
  if (result.cost != static_cast<double>(steps)) cost += ", in " + counted(steps, "step");
  if (result.status == RouteStatus::optimal)
    return fmt::format("The best {} costs {}.", noun, cost);
  return fmt::format("A {} costs {}, but is not proved best.\n{}; none costs less than {}.", noun,
                     cost, stop, bound);
}

struct FieldExtent {
  std::int64_t reached = 0;
  double furthest = -std::numeric_limits<double>::infinity();
  std::size_t furthest_index = 0;
};

template <class Distance>
FieldExtent extent_of(const std::vector<Distance>& distances) {
  FieldExtent extent;
  if constexpr (std::is_arithmetic_v<Distance>) {
    for (std::size_t i = 0; i < distances.size(); ++i) {
      const bool reached = distances[i] != kUnreachableAs<Distance>;
      extent.reached += reached ? 1 : 0;
      if (distances[i] > extent.furthest && reached)
        extent = {extent.reached, 1.0 * distances[i], i};
    }
  }
  return extent;
}

std::string waypoint_note(const Map& map, const PathAnswer& answer) {
  std::string note;
  if (answer.smooth_length)
    note = fmt::format("\nSmoothed, it is {} long.", cost_on(map, *answer.smooth_length));
  const std::span<const Cell> cells = answer.path.cells;
  if (answer.form == PathForm::cells || cells.size() <= 2) return note;
  std::vector<std::string> turns;
  for (const Cell cell : cells.subspan(1, cells.size() - 2)) turns.push_back(place_name(map, cell));
  return fmt::format("{}\nIt turns at {}.", note, listed(turns, 100));
}

/// A door or an exit of an unknown class leaves no other trace in a level, and nor does a switch
/// or a key with a misspelt name.
std::string ignored_classes_note(const Map& map) {
  std::vector<std::string> classes;
  std::ranges::copy_if(map.ignored, std::back_inserter(classes), [](const std::string& what) {
    return what.starts_with("class ") || what.starts_with("switch ") ||
           what.starts_with("plate ") || what.starts_with("key ");
  });
  return classes.empty() ? "" : fmt::format(" (ignored {})", listed(classes, 12));
}

/// How many levels came to each end. Past the first two, an end that none came to is left out.
std::string tally_line(const std::vector<std::pair<std::size_t, std::string_view>>& ends,
                       std::size_t skipped_files) {
  std::size_t levels = 0;
  std::vector<std::string> parts;
  for (const auto& [count, end] : ends) {
    levels += count;
    if (count > 0 || parts.size() < 2) parts.push_back(fmt::format("{} {}", count, end));
  }
  std::string text = fmt::format("{}: {}", counted(levels, "level"), fmt::join(parts, ", "));
  if (skipped_files > 0) text += fmt::format("; {} skipped", counted(skipped_files, "other file"));
  return text + '.';
}

/// How a search on the grid differs from play.
std::string rules_note(const Map& map) {
  const Level& level = map.level;
  const std::vector<std::string> closed = closed_sorts(level);
  const auto is_fragile = [&](Cell cell) { return level.given_meaning(cell).is_fragile; };
  std::vector<std::string> differences;
  if (!closed.empty()) differences.push_back(listed(closed) + " count as walls");
  if (std::ranges::any_of(level.flags(), [](const Flag& flag) { return !flag.switches.empty(); }))
    differences.emplace_back("switches do nothing");
  if (std::ranges::any_of(level.special_cells(), is_fragile))
    differences.emplace_back("fragile floor holds");
  if (differences.empty()) return "";
  std::string note = fmt::format("{} here", fmt::join(differences, ", and "));
  note[0] = static_cast<char>(note[0] - 'a' + 'A');
  const bool has_only_locks = note == "Locks count as walls here";
  return fmt::format("\n{}; `leewave solve` {}.", note,
                     has_only_locks ? "fetches keys and opens them" : "plays by all the rules");
}

}  // namespace

std::string describe(const Map& map, const PathAnswer& answer) {
  const Path& path = answer.path;
  const std::string start = place_name(map, answer.start);
  if (path) {
    return fmt::format("The shortest path from {} to {} costs {}.{}{}", start,
                       place_name(map, path.cells.back()), cost_on(map, path.cost),
                       waypoint_note(map, answer), rules_note(map));
  }
  if (path.status == PathStatus::closest) {
    return fmt::format(
        "The closest reachable cell is {}, at a cost of {}.\nThere is no path to the goal: {}.",
        place_name(map, path.cells.back()), cost_on(map, path.cost), answer.reason);
  }
  if (path.status != PathStatus::unreachable) return fmt::format("No path: {}.", answer.reason);
  return fmt::format("No path from {} to {}: {}.", start,
                     answer.goals.size() == 1 ? place_name(map, answer.goals.front()) : "any goal",
                     answer.reason);
}

std::string describe(const Map& map, const FieldAnswer& answer) {
  const FieldExtent extent =
      std::visit([](const auto& all) { return extent_of(all); }, answer.distances.values);
  std::string text =
      fmt::format("The field of {} reaches {}",
                  answer.sources.size() == 1 ? place_name(map, answer.sources.front())
                                             : counted(std::ssize(answer.sources), "source"),
                  counted(extent.reached, "cell"));
  if (extent.reached > 0) {
    text += fmt::format("; the furthest is {}, at {}",
                        place_name(map, map.level.shape().cell(extent.furthest_index)),
                        cost_on(map, extent.furthest));
  }
  text += '.';
  for (const Path& path : answer.paths) {
    text += path ? fmt::format("\nThe path from {} to {} costs {}.",
                               place_name(map, path.cells.front()),
                               place_name(map, path.cells.back()), cost_on(map, path.cost))
                 : "\nA traced cell is not reached.";
  }
  return text + rules_note(map);
}

std::string describe(const Map& map, const TourAnswer& answer) {
  const Tour& tour = answer.tour;
  if (tour.status == RouteStatus::unsolvable) return fmt::format("No tour: {}.", answer.reason);
  if (!tour) return search_verdict(tour, "tour", 0, "");
  std::vector<std::string> stops;
  stops.reserve(tour.order.size());
  for (const std::int32_t index : tour.order)
    stops.push_back(place_name(map, answer.waypoints[index]));
  return fmt::format("{}\nIt visits {}.{}",
                     search_verdict(tour, "tour", tour.cells.size() - 1, cost_on(map, tour.cost)),
                     listed(stops, 100), rules_note(map));
}

std::string describe(const RegionsAnswer& answer) {
  const std::size_t count = answer.sizes.size();
  std::string text = fmt::format("The map has {}.", counted(count, "region"));
  for (std::size_t i = 0; i < std::min(count, kMostRowsListed); ++i) {
    text += fmt::format("\n  {}: {}, from {}", i + 1, counted(answer.sizes[i], "cell"),
                        to_string(answer.first_cells[i]));
  }
  return count > kMostRowsListed ? fmt::format("{}\n  and {} more", text, count - kMostRowsListed)
                                 : text;
}

std::string describe(const Route& route) {
  if (route.status == RouteStatus::unsolvable) {
    return "The level is unsolvable.\n`leewave check` says why.";
  }
  std::string verdict = search_verdict(route, "route", route.steps.size(), format_cost(route.cost));
  if (route.keys.empty()) return verdict;
  return fmt::format("{}\nIt picks up {}.", verdict, printable(listed(route.keys, 100)));
}

std::string describe(const Replay& replay) {
  constexpr std::array<std::string_view, 3> kOpenings{"The route", "The route is",
                                                      "The route is illegal:"};
  return fmt::format("{} {}.", kOpenings.at(static_cast<std::size_t>(replay.status)),
                     printable(replay.message));
}

std::string describe(const Index& index) {
  const Grid& grid = index.grid();
  const double kibibytes = static_cast<double>(index.bytes().size()) / 1024;
  const bool is_large = kibibytes >= 1024;
  return fmt::format("The index of {} x {} cells, for {} moves, takes {:.1f} {}.",
                     grid.shape().rows, grid.shape().cols, grid.movement().directions(),
                     is_large ? kibibytes / 1024 : kibibytes, is_large ? "MiB" : "KiB");
}

std::string describe(const ScenarioResult& result) {
  const auto length = [](double value) {
    return std::isinf(value) ? "no path" : format_cost(value);
  };
  const std::size_t wrong = result.mismatches.size();
  std::string text = fmt::format(
      "{} of {} match; {} mismatch{}.\nThe searches took {:.1f} ms on {}, {:.1f} µs for each row.",
      result.rows - wrong, counted(result.rows, "row"), wrong, wrong == 1 ? "" : "es",
      result.seconds * 1e3, counted(result.threads, "thread"),
      result.seconds * 1e6 / static_cast<double>(result.rows));
  for (const auto& [row, found] :
       std::span{result.mismatches}.first(std::min(wrong, kMostRowsListed))) {
    text +=
        fmt::format("\n  line {}, from {} to {}: recorded {}, found {}", row.line,
                    to_string(row.start), to_string(row.goal), length(row.length), length(found));
  }
  if (wrong > kMostRowsListed)
    text += fmt::format("\n  and {} more, which --json lists", wrong - kMostRowsListed);
  return text;
}

std::string describe(const CheckTally& tally, std::size_t skipped_files) {
  return tally_line({{tally.passed, "passed"},
                     {tally.failed, "failed"},
                     {tally.unproved, "not proved"},
                     {tally.bad, "could not be checked"}},
                    skipped_files);
}

std::string describe(const SolveTally& tally, std::size_t skipped_files) {
  return tally_line({{tally.solved, "solved"},
                     {tally.failed, "unsolvable"},
                     {tally.unproved, "cut short"},
                     {tally.bad, "could not be read"}},
                    skipped_files);
}

std::string describe(const Progress& progress) {
  return fmt::format(
      "{:.1f} s: {}, lower bound {}, {}", progress.seconds,
      std::isinf(progress.cost) ? "no route yet" : "best cost " + format_cost(progress.cost),
      format_cost(progress.lower_bound), counted(progress.states, "state"));
}

std::string describe(const Map& map, const Error& error) {
  const Level& level = map.level;
  const bool lacks_items = level.starts().empty() || level.exits().empty();
  return fmt::format("{}: {}{}", map.name, error.what(),
                     lacks_items ? ignored_classes_note(map) : "");
}

std::string describe(const CheckedFile& checked, bool in_full) {
  if (!checked.report) return printable(checked.error);
  return fmt::format(
      "{}: {}", checked.map->name,
      in_full ? printable_lines(leewave::describe(checked.map->level, *checked.report))
              : printable(summarize(*checked.report)) + ignored_classes_note(*checked.map));
}

std::string describe(const SolvedFile& solved) {
  if (!solved.route) return printable(solved.error);
  const std::string answer = describe(*solved.route);
  return fmt::format("{}: {}{}", solved.map->name, answer.substr(0, answer.find('\n')),
                     ignored_classes_note(*solved.map));
}

}  // namespace leewave::io
