// The commands that are about a file more than a search.
#include <iostream>

#include "commands.hpp"
#include "console.hpp"
#include "interrupt.hpp"
#include "job.hpp"

namespace leewave::cli {

namespace {

io::ScenarioResult scenario_result(const Job& job, const Arguments& arguments) {
  const auto run_on = [&](const auto& searched) {
    return io::run_scenario(searched,
                            io::load_scenario(arguments.scenario, job.map().level.shape()),
                            {arguments.threads});
  };
  if (job.map().index)
    return run_on(job.run([&] { return io::index_for(job.map(), job.walker()); }));
  const MovementOptions movement =
      arguments.movement.over(job.map().level.options().movement).over({Moves::eight});
  return run_on(job.run([&] { return job.map().level.grid(movement); }));
}

Index build_index(const Job& job, const Arguments& arguments) {
  const DeferInterrupt defer;
  StatusLine status;
  const auto show = [&](double done) {
    status.show_bar(static_cast<std::size_t>(100 * done), 100);
  };
  const IndexOptions options{arguments.index.max_memory, {arguments.threads, interrupted, show}};
  return job.run([&] { return Index{io::grid_for(job.map(), job.walker()), options}; });
}

}  // namespace

ExitCode run_index(const Arguments& arguments) try {
  const Job job{arguments};
  if (arguments.output == "-") throw Error{"an index is not text; give -o a file, such as map.lwi"};
  const Index index = build_index(job, arguments);
  const DeferInterrupt defer;
  io::save_index(index, arguments.output);
  job.give({.text = [&] { return io::describe(index); },
            .json = [&](std::ostream& out) { out << io::to_json(index); }});
  return ExitCode::success;
} catch (const OutOfMemory& error) {
  print_error(io::display_name(arguments.file) + ": " + error.what());
  return ExitCode::cut_short;
}

ExitCode run_scen(const Arguments& arguments) {
  const Job job{arguments, true};
  const io::ScenarioResult result = scenario_result(job, arguments);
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
