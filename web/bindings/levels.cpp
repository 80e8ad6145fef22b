// Levels, and the searches on them. A level crosses over as the text of its JSON form.
#include "held_grid.hpp"
#include "host.hpp"
#include "io/base/text.hpp"
#include "io/formats/readers.hpp"
#include "leewave/io/json_level.hpp"
#include "leewave/io/json_results.hpp"
#include "leewave/solve.hpp"

namespace leewave::web {
namespace {

Level take_level() { return io::level_from_json(take_text()); }

std::optional<Goal> take_goal() {
  return host::skip_absent() ? std::nullopt : std::optional{parse_goal(take_text())};
}

}  // namespace

LEEWAVE_EXPORT(readLevel) {
  const Level level = take_level();
  give(io::to_json(level, io::Layout::rows));
  give(level.shape().rows);
  give(level.shape().cols);
  give(to_string(level.goal()));
  give(level.starts());
  give(level.exits());
}

LEEWAVE_EXPORT(parseLevel) {
  const std::string bytes = take_text();
  const std::string_view text = io::without_byte_order_mark(bytes);
  const io::LoadOptions options{.legend = io::legend_from_json(take_text())};
  give(io::to_json(io::is_json(text) ? io::level_from_json(text, options.legend)
                                     : io::read_text({.bytes = text, .options = &options}).level));
}

LEEWAVE_EXPORT(levelKeys) {
  const Level level = take_level();
  for (const Key& key : level.keys()) {
    give(level.key_names()[key.name].text);
    give({&key.cell, 1});
  }
}

LEEWAVE_EXPORT(levelDoors) {
  const Level level = take_level();
  for (const Door& door : level.doors()) {
    give(level.key_names()[door.name].text);
    give(door.cells);
    give(door.count);
  }
}

LEEWAVE_EXPORT(levelLegend) {
  const Level level = take_level();
  for (const auto& [symbol, meaning] : level.legend().entries()) {
    give(symbol);
    give(to_string(meaning.kind));
    give(meaning.kind == Kind::one_way ? to_string(meaning.arrow) : meaning.name);
    give(meaning.kind == Kind::cost ? meaning.cost : meaning.count);
  }
}

LEEWAVE_EXPORT(levelGrid) {
  const Level level = take_level();
  const Movement movement = take_movement();
  give_grid(level.grid(movement, take_flag() ? Locks::open : Locks::closed));
}

LEEWAVE_EXPORT(solve) {
  const Level level = take_level();
  give(io::to_json(solve(level, {.movement = take_movement(),
                                 .goal = take_goal(),
                                 .limits = take_limits(),
                                 .progress = report_progress})));
}

LEEWAVE_EXPORT(check) {
  const Level level = take_level();
  const Report report = check(level, {.movement = take_movement(),
                                      .goal = take_goal(),
                                      .strict = take_flag(),
                                      .limits = take_limits()});
  give(io::to_json(report));
  give(summarize(report));
  give(describe(level, report));
}

LEEWAVE_EXPORT(replay) {
  const Level level = take_level();
  const ReplayOptions options{.movement = take_movement(), .goal = take_goal()};
  give(io::to_json(io::replay_text(level, take_text(), options)));
}

}  // namespace leewave::web
