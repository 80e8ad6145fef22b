// The commands that search one map.
#include <iostream>

#include "commands.hpp"
#include "console.hpp"
#include "flags.hpp"
#include "interrupt.hpp"
#include "job.hpp"
#include "many_files.hpp"

namespace leewave::cli {
namespace {

ExitCode exit_code_for(RouteStatus status) {
  if (status == RouteStatus::optimal) return ExitCode::success;
  return status == RouteStatus::unsolvable ? ExitCode::failure : ExitCode::cut_short;
}

/// Calls `search(limits, progress)`, which shows its progress and stops on Ctrl-C.
template <class Search>
auto long_search(const Job& job, Limits limits, Search search) {
  const DeferInterrupt defer;
  StatusLine status;
  limits.cancelled = interrupted;
  return job.run([&] {
    return search(limits, [&](const Progress& progress) { status.show(io::describe(progress)); });
  });
}

void require_table_output(const Arguments& arguments) {
  if (arguments.output == "-" && arguments.json)
    throw Error{"--json and `-o -` both print; choose one"};
  if (!arguments.output.empty() && arguments.output != "-")
    io::require_table_name(arguments.output);
}

ExitCode solve_many(const Arguments& arguments) {
  ManyFiles files{arguments};
  const auto print = [&](const io::SolvedFile& solved, const std::filesystem::path& picture) {
    if (solved.route && files.draws_alone(solved)) {
      save_picture(arguments, *solved.map,
                   {[&] { return io::describe(*solved.route); },
                    {},
                    [&](io::Picture& own) { own.add(*solved.route); }});
    }
    if (arguments.json) {
      std::cout << io::to_json(solved) << '\n';
    } else if (solved.route) {
      std::cout << label_for(exit_code_for(solved.route->status)) << ' ' << io::describe(solved)
                << '\n';
      if (!picture.empty()) std::cout << "  picture: " << io::display_name(picture) << '\n';
    }
  };
  auto options = files.options<io::SolveFilesOptions>(print);
  options.solve = {
      .movement = arguments.movement, .goal = arguments.goal, .limits = arguments.limits};
  options.solve.limits.cancelled = interrupted;
  return files.finish(io::solve_files(files.levels(), options), true);
}

}  // namespace

ExitCode run_path(const Arguments& arguments) {
  const Job job{arguments, true};
  io::PathAnswer answer = job.run([&] {
    return io::find_path(job.map(),
                         {job.cell(arguments.from, "start"), job.cells(arguments.to, "goal"),
                          job.walker(), arguments.path});
  });
  answer.reason = with_flags(answer.reason);
  job.give({[&] { return io::describe(job.map(), answer); },
            [&](std::ostream& out) { out << io::to_json(job.map(), answer); },
            [&](io::Picture& picture) { picture.add(answer); }});
  return answer.path ? ExitCode::success : ExitCode::failure;
}

ExitCode run_field(const Arguments& arguments) {
  const Job job{arguments};
  require_table_output(arguments);
  const io::FieldAnswer answer = job.run([&] {
    return io::find_field(job.map(), {.from = job.cells(arguments.from, "source"),
                                      .walker = job.walker(),
                                      .options = {io::parse_limit(job.map(), arguments.limit),
                                                  arguments.start_values, arguments.to_sources},
                                      .flow = arguments.show != "distances",
                                      .traced = job.cells(arguments.trace, "traced cell")});
  });
  const io::Table* shown = &answer.distances;
  if (arguments.show == "directions") shown = &*answer.directions;
  if (arguments.show == "nearest") shown = &*answer.nearest;
  const auto draw = [&](io::Picture& picture) {
    picture.add_field(answer.distances, answer.sources);
    if (arguments.show == "directions") picture.add_directions(*shown);
    if (arguments.show == "nearest") picture.add_labels(*shown, 0);
    for (const Path& path : answer.paths) picture.add(path);
  };
  job.give({[&] { return io::describe(job.map(), answer); },
            [&](std::ostream& out) { io::write_json(out, answer); }, draw},
           shown);
  return ExitCode::success;
}

ExitCode run_tour(const Arguments& arguments) {
  const Job job{arguments};
  io::TourAnswer answer =
      long_search(job, arguments.limits, [&](const Limits& limits, auto progress) {
        return io::find_tour(job.map(),
                             {.from = job.cell(arguments.from, "start"),
                              .via = job.cells(arguments.via, "waypoint"),
                              .walker = job.walker(),
                              .round_trip = arguments.round_trip,
                              .options = {job.cell(arguments.to, "end"), limits, progress}});
      });
  answer.reason = with_flags(answer.reason);
  job.give({[&] { return io::describe(job.map(), answer); },
            [&](std::ostream& out) { out << io::to_json(job.map(), answer); },
            [&](io::Picture& picture) { picture.add(answer.tour, answer.waypoints); }});
  return exit_code_for(answer.tour.status);
}

ExitCode run_regions(const Arguments& arguments) {
  const Job job{arguments};
  require_table_output(arguments);
  const io::RegionsAnswer answer =
      job.run([&] { return io::find_regions(job.map(), job.walker()); });
  job.give({[&] { return io::describe(answer); },
            [&](std::ostream& out) { io::write_json(out, answer); },
            [&](io::Picture& picture) { picture.add_labels(answer.labels); }},
           &answer.labels);
  return ExitCode::success;
}

ExitCode run_solve(const Arguments& arguments) {
  if (std::error_code code; arguments.files.size() > 1 ||
                            std::filesystem::is_directory(arguments.file, code) ||
                            io::PictureFolder::is_meant(arguments.draw, false)) {
    return solve_many(arguments);
  }
  const Job job{arguments};
  const Route route = long_search(job, arguments.limits, [&](const Limits& limits, auto progress) {
    return solve(job.map().level,
                 {.movement = arguments.movement, .limits = limits, .progress = progress});
  });
  job.give({[&] { return io::describe(route); },
            [&](std::ostream& out) { out << io::to_json(route); },
            [&](io::Picture& picture) { picture.add(route); }});
  return exit_code_for(route.status);
}

ExitCode run_replay(const Arguments& arguments) {
  if (arguments.route.empty() && arguments.route_file.empty()) {
    throw Error{"there is no route to replay; give moves such as RRDD, or --route FILE"};
  }
  const Job job{arguments};
  const std::string route =
      arguments.route.empty() ? io::read_file(arguments.route_file) : arguments.route;
  const Replay played =
      job.run([&] { return io::replay_text(job.map().level, route, {arguments.movement}); });
  job.give({[&] { return io::describe(played); },
            [&](std::ostream& out) { out << io::to_json(played); },
            [&](io::Picture& picture) { picture.add(played); }});
  return played ? ExitCode::success : ExitCode::failure;
}

}  // namespace leewave::cli
