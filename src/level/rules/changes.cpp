#include "level/rules/changes.hpp"

#include <map>

namespace leewave::detail {

std::vector<Change> changes_of_last_step(const Play& play, std::size_t step) {
  const Rules& rules = play.rules();
  const Level& level = rules.level();
  std::vector<Change> changes;
  std::map<std::int32_t, std::int32_t> flag_changes;
  for (const auto& [when, counter, change] : play.last_effects()) {
    if (counter.index >= rules.block.index) {
      const Cell from = rules.cell_of_block({when.counter});
      const Cell to = rules.cell_of_block(counter);
      if (change > 0) changes.push_back({step, Event::block_moves, from, to});
    } else if (counter.index >= rules.broken.index) {
      const Cell cell = level.special_cells()[counter.index - rules.broken.index];
      changes.push_back({step, Event::floor_breaks, cell, cell});
    } else if (counter.index >= rules.flag.index) {
      flag_changes[counter.index - rules.flag.index] += change;
    }
  }
  for (const auto& [flag, change] : flag_changes) {
    for (const Cell gate : level.flags()[flag].gates) {
      const Test test = rules.gate_test(gate);
      if (play.holds(test) == test.admits(play.value(rules.flag[flag]) - change)) continue;
      changes.push_back(
          {step, play.holds(test) ? Event::gate_opens : Event::gate_shuts, gate, gate});
    }
  }
  return changes;
}

}  // namespace leewave::detail
