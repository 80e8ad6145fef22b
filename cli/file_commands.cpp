// The commands that are about a file more than a search.
#include <iostream>

#include "commands.hpp"
#include "interrupt.hpp"
#include "job.hpp"

namespace leewave::cli {

ExitCode run_scen(const Arguments& arguments) {
  const Job job{arguments};
  const MovementOptions movement =
      arguments.movement.over(job.map().level.options().movement).over({Moves::eight});
  const Grid grid = job.run([&] { return job.map().level.grid(movement); });
  const io::ScenarioResult result = io::run_scenario(
      grid, io::load_scenario(arguments.scenario, grid.shape()), {arguments.threads});
  job.give({.text = [&] { return io::describe(result); },
            .json = [&](std::ostream& out) { out << io::to_json(result); }});
  return result.mismatches.empty() ? ExitCode::success : ExitCode::failure;
}

ExitCode run_info(const Arguments& arguments) {
  if (arguments.starter_legend) {
    std::cout << io::starter_legend(arguments.file, load_options(arguments));
    return ExitCode::success;
  }
  const Job job{arguments};
  const io::RegionsAnswer regions =
      job.run([&] { return io::find_regions(job.map(), job.walker()); });
  job.give({.text = [&] { return io::describe_map(job.map(), regions); },
            .json = [&](std::ostream& out) { out << io::info_json(job.map(), regions); },
            .draw = [](io::Picture&) {},
            .has_reading = true});
  return ExitCode::success;
}

ExitCode run_convert(const Arguments& arguments) {
  const Job job{arguments};
  Level level = job.map().level;
  job.run([&] { level.set_movement(arguments.movement); });
  const std::string json =
      io::to_json(level, arguments.json ? io::Layout::one_line : io::Layout::rows);
  save_picture(arguments, job.map(), {[&] { return job.map().name; }});
  if (arguments.output.empty() || arguments.output == "-") {
    std::cout << json;
  } else {
    const DeferInterrupt defer;
    io::write_file(arguments.output, [&](std::ostream& out) { out << json; });
  }
  if (const std::string reading = io::describe_reading(job.map()); !reading.empty()) {
    std::cerr << reading << '\n';
  }
  return ExitCode::success;
}

}  // namespace leewave::cli
