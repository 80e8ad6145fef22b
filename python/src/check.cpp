// Checking levels, with the classes Report, Softlock and Stage.
#include "arguments.hpp"
#include "bindings.hpp"

namespace leewave::python {
namespace {

CheckOptions to_check_options(nb::handle goal, nb::handle strict, nb::handle allow_softlocks,
                              MovementOptions movement, Limits limits) {
  return {.movement = movement,
          .goal = to_goal(goal),
          .strict = to_flag(strict, "strict"),
          .limits = std::move(limits),
          .allow_softlocks = to_flag(allow_softlocks, "allow_softlocks")};
}

ReportResult check_level(const PyLevel& level, const PyGoal& goal, const PyBool& strict,
                         const PyBool& allow_softlocks, const PyInt& moves,
                         const PyDiagonal& diagonal, const PyCorners& corners,
                         const PyFloat& time_limit, const PyFloat& memory_limit) {
  const SharedLevel shared = to_level(level);
  CheckOptions options =
      to_check_options(goal, strict, allow_softlocks, to_movement_options(moves, diagonal, corners),
                       to_limits(time_limit, memory_limit));
  return {without_gil([&](const Unlocked& python) {
            options.limits.cancelled = python.on_interrupt();
            return io::check_map(*shared.map, options);
          }),
          shared.backdrop()};
}

std::vector<ReportResult> check_levels(const PyLevels& levels, const PyGoal& goal,
                                       const PyBool& strict, const PyBool& allow_softlocks,
                                       const PyInt& moves, const PyDiagonal& diagonal,
                                       const PyCorners& corners, const PyFloat& time_limit,
                                       const PyFloat& memory_limit, const PyInt& threads) {
  const LevelList list{levels};
  const CheckOptions options =
      to_check_options(goal, strict, allow_softlocks, to_movement_options(moves, diagonal, corners),
                       to_limits(time_limit, memory_limit));
  const int workers = to_threads(threads);
  std::vector<const io::Map*> maps;
  maps.reserve(list.owners.size());
  for (const SharedLevel& level : list.owners) maps.push_back(level.map.get());
  return list.with_levels(without_gil([&](const Unlocked& python) {
    return io::check_maps(maps, options, {workers, python.on_interrupt()});
  }));
}

void bind_softlock_class(nb::module_& module) {
  nb::class_<Softlock> softlock{module, "Softlock",
                                "Legal steps after which a level can no longer be won."};
  softlock.def_ro("steps", &Softlock::steps,
                  "(agent, row, col) for each move. The last one loses the game.");
  softlock.def_ro("reason", &Softlock::reason, "What that step does, and why the game is lost.");
  softlock.def(
      "__getitem__", [](const Softlock& self, const std::string& field) -> Hinted<"typing.Any"> {
        if (field != "steps" && field != "reason") throw nb::key_error(field.c_str());
        return nb::object{nb::find(self).attr(field.c_str())};
      },
      "field"_a, "The same, as in the JSON object.");
  softlock.def("__repr__", [](const Softlock& self) {
    return "<Softlock: " + io::printable(self.reason) + ">";
  });
  def_state<&Softlock::steps, &Softlock::reason>(softlock);
}

void bind_stage_class(nb::module_& module) {
  nb::class_<Stage> stage{module, "Stage", "What opens up with the keys of all earlier stages."};
  stage.def_ro("doors", &Stage::doors, "The doors that lead into it, each by its first cell.");
  stage.def_ro("keys", &Stage::keys, "The cells of the keys in it.");
  stage.def_ro("exits", &Stage::exits, "The cells of the exits in it.");
  stage.def_ro("cells", &Stage::cells, "How many cells it adds.");
  stage.def("__repr__", [](const Stage& self) {
    return nb::str{"<Stage: doors {}, keys {}, exits {}>"}.format(self.doors, self.keys,
                                                                  self.exits);
  });
  def_state<&Stage::doors, &Stage::keys, &Stage::exits, &Stage::cells>(stage);
}

void bind_report_class(nb::module_& module) {
  nb::class_<ReportResult> report{module, "Report",
                                  "The answer of `check`. True if the level is proved sound."};
  def_member<&Report::status>(report, "status",
                              "'passed', 'unsolvable', 'softlock', 'unreachable' or 'unknown'.");
  def_member<&Report::solvable>(report, "solvable", "None if a limit came before that was known.");
  def_member<&Report::reasons>(report, "reasons", "Why the level cannot be won, in sentences.");
  def_member<&Report::softlock>(report, "softlock", "A way to get stuck, or None.");
  def_member<&Report::unreachable_keys>(report, "unreachable_keys", "Cells that no play enters.");
  def_member<&Report::unreachable_doors>(report, "unreachable_doors", "Each by its first cell.");
  def_member<&Report::unreachable_exits>(report, "unreachable_exits", "Cells that no play enters.");
  def_member<&Report::warnings>(report, "warnings", "Why the first few of those are out of reach.");
  def_member<&Report::required_keys>(report, "required_keys",
                                     "The names without which the goal cannot be met.");
  def_member<&Report::bypassable_doors>(report, "bypassable_doors",
                                        "Doors that some winning route does without.");
  def_member<&Report::stages>(report, "stages", "The order of progress.");
  def_member<&Report::complete>(report, "complete", "False if a limit was hit.");
  def_member<&Report::stopped_by>(report, "stopped_by", "That limit: 'time', 'memory' or None.");
  def_member<&Report::allows_softlocks>(report, "allows_softlocks",
                                        "True if no softlock was looked for.");
  report.def_prop_ro(
      "summary", [](const ReportResult& self) { return summarize(self.value); },
      "The verdict on one line.");
  report.def("__bool__", [](const ReportResult& self) { return static_cast<bool>(self.value); });
  report.def("__repr__", [](const ReportResult& self) {
    return "<Report: " + io::printable(summarize(self.value)) + ">";
  });
  report.def("__str__", [](const ReportResult& self) {
    if (!self.backdrop.map) return summarize(self.value);
    std::string text = describe(self.backdrop.map->level, self.value);
    text.pop_back();  // `print` adds the last line end.
    return text;
  });
  def_state<&Report::status, &Report::solvable, &Report::reasons, &Report::softlock,
            &Report::unreachable_keys, &Report::unreachable_doors, &Report::unreachable_exits,
            &Report::warnings, &Report::required_keys, &Report::bypassable_doors, &Report::stages,
            &Report::complete, &Report::stopped_by, &Report::allows_softlocks>(report);
  report.def(
      "to_json",
      [](const ReportResult& self) {
        const auto& map = self.backdrop.map;
        return map ? io::to_json(map->level, self.value) : io::to_json(self.value);
      },
      "The text that the leewave command prints with --json.");
}

}  // namespace

void bind_check(nb::module_& module) {
  bind_softlock_class(module);
  bind_stage_class(module);
  bind_report_class(module);
  module.def("check", check_level, "level"_a, nb::kw_only(), "goal"_a = nb::none(),
             "strict"_a = false, "allow_softlocks"_a = false, LEEWAVE_LEVEL_MOVEMENT_ARGUMENTS,
             LEEWAVE_LIMIT_ARGUMENTS,
             R"(Can the level be won, and can a player get stuck in it?

`strict` also fails a level with a key, door or exit that can never be reached.
`allow_softlocks` passes a level that can be won, without looking for dead ends.
The other options are those of `solve`. Print the report to read all of it.
Raises `NeedsLegend` if the verdict depends on something that its file leaves open.

>>> report = lw.check(lw.Level([".K@kK$"], consumable=["k"]))
>>> report.solvable, report.status, report.softlock.steps
(True, 'softlock', [(0, 0, 3), (0, 0, 2), (0, 0, 1)]))");
  module.def("check_many", check_levels, "levels"_a, nb::kw_only(), "goal"_a = nb::none(),
             "strict"_a = false, "allow_softlocks"_a = false, LEEWAVE_LEVEL_MOVEMENT_ARGUMENTS,
             LEEWAVE_LIMIT_ARGUMENTS, "threads"_a = nb::none(),
             R"(`check` for each level, on every core. The limits hold for each by itself.

>>> [report.status for report in lw.check_many([["@aA$"], ["@Aa$"]])]
['passed', 'unsolvable'])");
}

}  // namespace leewave::python
