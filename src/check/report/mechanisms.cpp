#include "check/report/mechanisms.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/text.hpp"
#include "check/halving.hpp"
#include "level/zones/win_search.hpp"

namespace leewave::detail {

namespace {

std::string blame_yard(const ZoneGraph& graph, const GameState& state, std::int32_t yard) {
  const Level& level = graph.level();
  const Rules& rules = graph.rules();
  std::vector<std::string> blocks;
  for (const Cell cell : graph.cells().yards().cells()) {
    const std::int32_t variable = graph.terms().variable_of(rules.block_at(cell));
    if (graph.cells().yards().at(cell) == yard && variable != kNone && state.values[variable] > 0) {
      blocks.push_back(level.describe_place(cell));
    }
  }
  const std::string subject = std::string{"no way of pushing the "} +
                              (blocks.size() > 1 ? "blocks" : "block") + " at " + listed(blocks);
  for (std::int32_t index = 0; index < std::ssize(level.flags()); ++index) {
    const Flag& flag = level.flags()[index];
    if (graph.cells().yard_of(rules.flag[index]) != yard || flag.gates.empty()) continue;
    return subject + " gets the player through " + level.describe(flag.gates.front(), Kind::gate) +
           " and on";
  }
  return subject + " clears the way";
}

std::string blame_variable(const ZoneGraph& graph, std::int32_t variable) {
  for (const auto& [from, link] : graph.links_on_variable(variable)) {
    for (const Demand& demand : graph.terms().demands(link->terms)) {
      if (demand.fact.sort != Fact::Sort::value || demand.fact.index != variable) continue;
      const Level& level = graph.level();
      if (graph.terms().variables()[variable].counter.index >= graph.rules().broken.index) {
        return "every way needs the " + level.describe(demand.cell, Kind::fragile) +
               " more than once";
      }
      const Flag& flag =
          level.flags()[level.flag_index(level.given_meaning(demand.cell).gate_name)];
      const std::string lever = flag.switches.empty()
                                    ? "its switches"
                                    : level.describe(flag.switches.front(), Kind::lever);
      return "no way of working " + lever + " has " + level.describe(demand.cell, Kind::gate) +
             (flag.gates.size() > 1 ? " and the other gates of that name" : "") +
             " open when needed";
    }
  }
  return "no one play does all that is needed";
}

}  // namespace

// The blocks of a yard are left out together, and each other variable by itself.
std::optional<std::string> blame_mechanisms(const Game& game, const Aim& aim,
                                            const GameState& state) {
  const ZoneGraph& graph = game.graph();
  const auto variables = graph.terms().variables();
  const std::int32_t yards = graph.cells().yards().count();
  const auto part_of = [&](std::int32_t variable) {
    return variables[variable].yard == kNone ? yards + variable : variables[variable].yard;
  };
  std::vector<std::int32_t> parts;
  std::vector<bool> is_left_out(yards + variables.size());
  for (std::int32_t variable = 0; variable < std::ssize(variables); ++variable) {
    if (!is_left_out[part_of(variable)]) parts.push_back(part_of(variable));
    is_left_out[part_of(variable)] = true;
  }
  WinSearch search{game, aim};
  const auto put_back = [&](std::span<const std::int32_t> group) {
    for (const std::int32_t part : group) is_left_out[part] = false;
    if (search.is_possible(Game::leaving_out(
            state, [&](std::int32_t variable) -> bool { return is_left_out[part_of(variable)]; })))
      return true;
    for (const std::int32_t part : group) is_left_out[part] = true;
    return false;
  };
  if (parts.empty() || !put_back({})) return std::nullopt;
  offer_by_halves(parts, put_back);
  const auto part =
      static_cast<std::int32_t>(std::ranges::find(is_left_out, true) - is_left_out.begin());
  return part < yards ? blame_yard(graph, state, part) : blame_variable(graph, part - yards);
}

}  // namespace leewave::detail
