// Moving AI scenario files, and the class ScenarioResult.
#include "arguments.hpp"
#include "bindings.hpp"

namespace leewave::python {
namespace {

io::ScenarioResult run_scenario(const SharedGrid& self, const PyFile& file, const PyInt& threads) {
  const std::filesystem::path path = to_path(file, "file");
  const int workers = to_threads(threads);
  return self.read([&](const Grid& grid, const Unlocked& python) {
    return io::run_scenario(grid, io::load_scenario(path, grid.shape()),
                            {workers, python.on_interrupt()});
  });
}

}  // namespace

void bind_scenario(nb::module_& module, GridClass& grid) {
  using io::ScenarioResult;
  nb::class_<ScenarioResult> result{module, "ScenarioResult",
                                    "The answer of `Grid.run_scenario`. True if all rows match."};
  result.def_ro("rows", &ScenarioResult::rows, "How many rows the file has.");
  result.def_ro("mismatches", &ScenarioResult::mismatches,
                "((line, start, goal, recorded length, tolerance), length found) for each.");
  result.def_ro("seconds", &ScenarioResult::seconds, "How long the searches took.");
  result.def("__bool__", [](const ScenarioResult& self) { return self.mismatches.empty(); });
  result.def("__str__", [](const ScenarioResult& self) { return io::describe(self); });
  result.def("__repr__", [](const ScenarioResult& self) {
    return nb::str{"<ScenarioResult: {} of {} rows match>"}.format(
        self.rows - self.mismatches.size(), self.rows);
  });
  def_state<&ScenarioResult::rows, &ScenarioResult::mismatches, &ScenarioResult::seconds,
            &ScenarioResult::threads>(result);
  def_to_json(result);

  grid.def("run_scenario", run_scenario, "file"_a, nb::kw_only(), "threads"_a = nb::none(),
           R"(Search each row of a Moving AI .scen file, and compare with its recorded length.

Published lengths are for `load(map).grid(moves=8)`.)");
}

}  // namespace leewave::python
