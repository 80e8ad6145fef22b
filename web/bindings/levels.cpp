// Levels, and the searches on them. A level crosses over as a LevelSource of src/level.ts.
#include <memory>
#include <utility>

#include "held_grid.hpp"
#include "host.hpp"
#include "leewave/io/json_level.hpp"
#include "leewave/io/json_results.hpp"
#include "leewave/io/plain_level.hpp"
#include "leewave/solve.hpp"

namespace leewave::web {
namespace {

Level take_file() {
  const std::string text = take_text();
  return io::level_from_text(
      text, host::skip_absent() ? io::LegendFile{} : io::legend_from_json(take_text()));
}

std::vector<std::string> take_rows() {
  const std::string text = take_text();
  std::vector<std::string> rows;
  for (std::size_t first = 0; first <= text.size(); first += rows.back().size() + 1) {
    rows.push_back(text.substr(first, text.find('\n', first) - first));
  }
  return rows;
}

Level take_source() {
  if (take_flag()) return take_file();
  if (host::skip_absent()) return io::level_from_json(take_text());
  const std::vector<std::string> rows = take_rows();
  if (host::skip_absent()) return Level::from_rows(rows);
  return io::level_from_rows(rows, take_text());
}

/// The last level is kept, so that several calls on one Level read it once. A callback may replace
/// it while a search still has it.
std::shared_ptr<const Level> take_level() {
  static double last_id = -1;
  static std::shared_ptr<const Level> last;
  if (const double id = take_number(); id == last_id) {
    host::skip(3);
  } else {
    last = std::make_shared<const Level>(take_source());
    last_id = id;
  }
  return last;
}

std::optional<Goal> take_goal() {
  return host::skip_absent() ? std::nullopt : std::optional{parse_goal(take_text())};
}

void give_route(const Route& route) {
  give_outcome(route);
  give(route.steps);
  for (std::size_t i = 0; i < route.keys.size(); ++i) {
    give(route.keys[i]);
    give(route.pickups[i].step);
  }
}

}  // namespace

LEEWAVE_EXPORT(readLevel) {
  const auto level = take_level();
  give(level->shape().rows);
  give(level->shape().cols);
  give(to_string(level->goal()));
  give(level->starts());
  give(level->exits());
}

LEEWAVE_EXPORT(levelJson) { give(io::to_json(*take_level())); }

LEEWAVE_EXPORT(levelMovement) {
  const Movement movement = take_level()->movement();
  give(movement.directions());
  give(to_string(movement.diagonal));
  give(to_string(movement.corners));
}

LEEWAVE_EXPORT(levelKeys) {
  const auto level = take_level();
  for (const Key& key : level->keys()) {
    give(level->key_names()[key.name].text);
    give({&key.cell, 1});
  }
}

LEEWAVE_EXPORT(levelDoors) {
  const auto level = take_level();
  for (const Door& door : level->doors()) {
    give(level->key_names()[door.name].text);
    give(door.cells);
    give(door.count);
  }
}

LEEWAVE_EXPORT(levelBlocks) { give(take_level()->blocks()); }

LEEWAVE_EXPORT(levelFlags) {
  const auto level = take_level();
  for (const Flag& flag : level->flags()) {
    give(flag.name);
    give(flag.switches);
    give(flag.plates);
    give(flag.gates);
    give(static_cast<double>(flag.starts_on));
  }
}

LEEWAVE_EXPORT(levelLegend) {
  const auto level = take_level();
  for (const auto& [symbol, meaning] : level->legend().entries()) {
    give(symbol);
    give(io::to_json(meaning));
  }
}

LEEWAVE_EXPORT(levelGrid) {
  const auto level = take_level();
  const MovementOptions movement = take_movement();
  give_grid(level->grid(movement, take_flag() ? Locks::open : Locks::closed));
}

LEEWAVE_EXPORT(solve) {
  const auto level = take_level();
  SolveOptions options{.movement = take_movement(),
                       .goal = take_goal(),
                       .limits = take_limits(),
                       .progress = report_progress};
  if (take_flag()) {
    options.on_route = [](const Route& route) {
      give_route(route);
      host::on_route();
    };
  }
  give_route(solve(*level, options));
}

LEEWAVE_EXPORT(check) {
  const auto level = take_level();
  Report report = check(*level, {.movement = take_movement(),
                                 .goal = take_goal(),
                                 .strict = take_flag(),
                                 .limits = take_limits(),
                                 .allow_softlocks = take_flag()});
  give(summarize(report));
  give(describe(*level, report));
  // The steps are most of a report, and far quicker outside its JSON. The last gives the place.
  std::vector<Step> steps;
  if (report.softlock) steps.swap(report.softlock->steps);
  if (!steps.empty()) report.softlock->steps = {steps.back()};
  give(steps);
  give(io::to_json(*level, report));
}

LEEWAVE_EXPORT(stageMap) {
  const auto level = take_level();
  give_array(stage_map(*level, {.movement = take_movement(), .goal = take_goal()}));
}

LEEWAVE_EXPORT(replay) {
  const auto level = take_level();
  const ReplayOptions options{.movement = take_movement(), .goal = take_goal()};
  give(io::to_json(io::replay_text(*level, take_text(), options)));
}

}  // namespace leewave::web
