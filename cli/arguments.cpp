#include "arguments.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "commands.hpp"

namespace leewave::cli {
namespace {

using Run = ExitCode (*)(const Arguments&);

std::string version_text() { return fmt::format("leewave {} ({})", version(), instruction_set()); }

CLI::Validator plain_number_of(const char* unit) {
  const auto fault_in = [unit](std::string& text) {
    return CLI::Number(text).empty() ? "" : fmt::format("give a number of {}, with no unit", unit);
  };
  return {fault_in, ""};
}

/// What is wrong with words that no command or option takes.
std::string unexpected_words(const CLI::App& app) {
  const std::vector<std::string> words = app.remaining(true);
  if (app.get_subcommands().empty()) {
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
    return fmt::format("'{}' is not a command; begin with one of {}", words.at(0),
                       fmt::join(names, ", "));
  }
  const auto flag =
      std::ranges::find_if(words, [](const auto& word) { return word.starts_with("--"); });
  if (flag != words.end()) return fmt::format("this command has no option {}", *flag);
  return fmt::format("'{}' was not expected; an option takes one word, as in --from 4,7",
                     fmt::join(words, " "));
}

[[noreturn]] void refuse_usage(const CLI::App& app, const std::string& fault) {
  const auto chosen = app.get_subcommands();
  throw Error{fmt::format("{}; see `leewave {}--help`", fault,
                          chosen.empty() ? "" : chosen.front()->get_name() + ' ')};
}

/// Adds options to one command, under the heading that was chosen last.
class Command {
 public:
  Command(CLI::App& app, Arguments& arguments, Run run, const char* name, const char* summary,
          const char* examples)
      : app_{app.add_subcommand(name, summary)}, arguments_{&arguments} {
    app_->group("Commands")->footer(fmt::format("Examples:{}\n", examples));
    app_->set_version_flag("--version", version_text, "Print the version and the instruction set");
    app_->callback([&arguments, run] { arguments.command = run; });
  }

  template <class Value>
  CLI::Option* option(const char* name, const char* type, Value& value, const char* help) {
    return app_->add_option(name, value, help)->type_name(type)->group(heading_);
  }
  /// An option that may be given again and again, with one value each time.
  template <class Value>
  CLI::Option* repeated(const char* name, const char* type, std::vector<Value>& values,
                        const char* help) {
    return option(name, type, values, help)->allow_extra_args(false);
  }
  /// An option whose value goes through `convert`.
  template <class Text, class Value, class Convert>
  CLI::Option* converted(const char* name, const char* type, Value& value, Convert convert,
                         const char* help) {
    return app_
        ->add_option_function<Text>(
            name, [&value, convert](const Text& text) { value = convert(text); }, help)
        ->type_name(type)
        ->group(heading_);
  }
  CLI::Option* flag(const char* name, bool& value, const char* help) {
    return app_->add_flag(name, value, help)->group(heading_);
  }
  template <class Value>
  CLI::Option* choice(const char* name, Value& value, Value chosen, const char* help) {
    return app_->add_flag_callback(
                   name, [&value, chosen] { value = chosen; }, help)
        ->group(heading_);
  }

  Command& input(const char* name) {
    option(name, "", arguments_->file, "A file in any format, or - for standard input")->required();
    return *this;
  }

  /// Files and folders, for a command that gives a line for each level.
  Command& inputs() {
    option("LEVEL", "", arguments_->files, "Files, or folders of them; - for standard input")
        ->required();
    takes_many_ = true;
    return *this;
  }

  Command& goal() {
    converted<std::string>("--goal", "G", arguments_->goal, parse_goal,
                           "keys, exit or keys+exit, in place of the level's own");
    return *this;
  }

  Command& limits() {
    Limits& limits = arguments_->limits;
    option("--time-limit", "S", limits.seconds,
           "Seconds before a search gives up (60); inf for none")
        ->check(plain_number_of("seconds"));
    return memory_limit(limits.memory, "Memory that a search may hold (1024)");
  }

  template <class Bytes>
  Command& memory_limit(Bytes& limit, const char* help) {
    const auto bytes = [](double mebibytes) {
      return mebibytes > 0 ? static_cast<std::size_t>(
                                 std::min(mebibytes * 0x1p20, static_cast<double>(PTRDIFF_MAX)))
                           : 0;
    };
    converted<double>("--memory-limit", "MIB", limit, bytes, help)
        ->check(plain_number_of("mebibytes"));
    return *this;
  }

  Command& movement() {
    heading_ = "Movement, in place of the level's own";
    MovementOptions& movement = arguments_->movement;
    converted<int>("--moves", "4|8", movement.moves, parse_moves,
                   "Straight steps, or diagonals too");
    converted<std::string>("--diagonal", "D", movement.diagonal, parse_diagonal,
                           "A diagonal's length: sqrt2 (default) or one");
    converted<std::string>("--corners", "C", movement.corners, parse_corners,
                           "never (default), cut past one wall, squeeze past two");
    return *this;
  }

  Command& agent() {
    movement();
    option("--size", "N", arguments_->size, "The agent is a square of N by N cells");
    option("--radius", "R", arguments_->radius, "The agent is a disc; in metres on a ROS map");
    return *this;
  }

  /// The options that every command has.
  void finish() {
    heading_ = "Reading";
    io::LoadOptions& load = arguments_->load;
    option("--legend", "FILE", arguments_->legend, "JSON with legend, consumable and goal");
    converted<double>("--wall", "N", load.wall, std::identity{},
                      "The number that is a wall (0); 1 inverts an image");
    flag("--costs", load.costs, "Read other numbers as the costs of their cells");
    converted<std::string>("--zero", "wall", load.zero, io::parse_zero,
                           "With --costs: a 0 is a wall, and not an error");
    converted<int>("--threshold", "N", load.threshold, std::identity{},
                   "The least brightness of an open pixel (128)");
    flag("--open-unknown", load.open_unknown, "ROS: unknown cells are floor");
    flag("--exact-thresholds", load.exact_thresholds, "ROS: grey 205 follows the thresholds too");
    repeated("--level", "NAME", load.levels, "LDtk level or world, or map of a Tiled world");

    heading_ = "Output";
    flag("--json", arguments_->json, "Print one line of JSON for each input");
    CLI::Option* draw =
        takes_many_
            ? option("--draw", "FILE|DIR", arguments_->draw,
                     "Write a picture, as .svg or .png; or a folder of them")
            : option("--draw", "FILE", arguments_->draw, "Write a picture, as .svg or .png");
    if (takes_many_)
      flag("--png", arguments_->png, "Fill that folder with PNG, not SVG")->needs(draw);
    choice("--animate", arguments_->motion, io::Motion::animated, "Make the SVG move")->needs(draw);
    option("--threads", "N", arguments_->threads, "The most threads to use (default: every core)");
  }

 private:
  CLI::App* app_;
  Arguments* arguments_;
  const char* heading_ = "Options";
  bool takes_many_ = false;
};

void add_path(CLI::App& app, Arguments& a) {
  Command path{app, a, run_path, "path", "Shortest path to the nearest goal", R"(
  leewave path maze.txt
  leewave path map.csv --from 0,0 --to 7,5 --moves 8 --json
  leewave path office.yaml --from 1m,1m --to 8.5m,4m --radius 0.25 --draw path.png)"};
  path.input("MAP");
  path.repeated("--from", "R,C", a.from, "The start (default: the map's); Xm,Ym on a ROS map")
      ->expected(1);
  path.repeated("--to", "R,C", a.to, "A goal; repeat for more (default: the map's exits)");
  path.flag("--closest", a.path.closest, "If no goal can be reached, go as close as possible");
  path.flag("--fewest-turns", a.path.fewest_turns,
            "Among shortest paths, take one that turns least");
  path.choice("--waypoints", a.path.form, PathForm::waypoints, "List only the ends and the turns")
      ->excludes(path.choice("--smooth", a.path.form, PathForm::smooth,
                             "List waypoints joined by lines of sight"));
  path.agent().finish();
}

void add_field(CLI::App& app, Arguments& a) {
  Command field{app, a, run_field, "field", "Distance of every cell from the nearest source", R"(
  leewave field maze.txt --draw wave.svg --animate
  leewave field map.csv --from 0,0 --from 9,9 -o distances.npy
  leewave field maze.txt --to-sources --show directions -o flow.csv)"};
  field.input("MAP");
  field.repeated("--from", "R,C", a.from, "A source; repeat for more (default: the map's starts)");
  field.option("-o,--output", "FILE", a.output, "Write the field as .csv or .npy; - prints CSV");
  field.option("--limit", "COST", a.limit, "Reach no further than this; Xm on a ROS map");
  field.repeated("--start-value", "V", a.start_values,
                 "A source's starting value; one for each source");
  field.flag("--to-sources", a.to_sources, "Measure the way to the sources, not from them");
  field.option("--show", "WHAT", a.show, "distances (default), directions, or nearest source")
      ->check(CLI::IsMember({"distances", "directions", "nearest"}).description(""));
  field.repeated("--trace", "R,C", a.trace, "Also give the path between a cell and its source");
  field.agent().finish();
}

void add_tour_and_regions(CLI::App& app, Arguments& a) {
  Command tour{app, a, run_tour, "tour", "Visit waypoints in the best order", R"(
  leewave tour map.csv --from 0,0 --via 3,4 --via 7,5 --via 9,9 --return
  leewave tour shelves.txt --to 0,0 --time-limit 1)"};
  tour.input("MAP");
  tour.repeated("--from", "R,C", a.from, "The start (default: the map's)")->expected(1);
  tour.repeated("--via", "R,C", a.via, "A waypoint; repeat for more (default: the map's keys)");
  tour.repeated("--to", "R,C", a.to, "Where to end (default: at the last waypoint)")
      ->expected(1)
      ->excludes(tour.flag("--return", a.round_trip, "End at the start"));
  tour.limits().agent().finish();

  Command regions{app, a, run_regions, "regions", "Which cells hang together", R"(
  leewave regions cave.png --draw regions.png
  leewave regions map.csv --size 2 -o labels.npy)"};
  regions.input("MAP").option("-o,--output", "FILE", a.output,
                              "Write the labels as .csv or .npy; - prints CSV");
  regions.agent().finish();
}

void add_level_commands(CLI::App& app, Arguments& a) {
  Command solve{app, a, run_solve, "solve", "Best route through keys and locks", R"(
  leewave solve castle.txt --draw route.svg
  echo '["@.a..","###.#","b.A.B"]' | leewave solve - --json
  leewave solve world.ldtk --legend rules.json --goal keys --time-limit 5
  leewave solve levels/ --draw routes/)"};
  solve.inputs().goal().limits().movement().finish();

  Command check{app, a, run_check, "check", "Can a level be won, and can a player get stuck?", R"(
  leewave check dungeon.json --draw softlock.svg
  leewave check levels/ --legend rules.json --strict
  leewave check levels/ --format github --draw failures/)"};
  check.inputs();
  check.flag("--strict", a.strict, "Also fail on a key, door or exit that is never reached");
  check.flag("--allow-softlocks", a.allow_softlocks, "Pass any level that can be won");
  check.option("--format", "F", a.format, "text (default), json, github annotations or junit XML")
      ->check(CLI::IsMember({"text", "json", "github", "junit"}).description(""));
  check.flag("-v,--verbose", a.verbose, "Give each whole report, and name the skipped files");
  check.goal().limits().movement().finish();

  Command replay{app, a, run_replay, "replay", "Is a route legal, and does it win?", R"(
  leewave replay castle.txt RRDD3R
  leewave solve castle.txt --json | leewave replay castle.txt --route -)"};
  replay.input("LEVEL");
  replay.option("MOVES", "", a.route, "Such as RRDD, 3R, (UR) for a diagonal, * for a portal")
      ->excludes(replay.option("--route", "FILE", a.route_file,
                               "Moves, or the JSON of solve or check; - for input"));
  replay.goal().movement().finish();
}

void add_file_commands(CLI::App& app, Arguments& a) {
  Command index{app, a, run_index, "index", "Build an index, for path and scen to use as a map",
                R"(
  leewave index arena.map --moves 8 -o arena.lwi
  leewave path arena.lwi --from 3,4 --to 40,41)"};
  index.input("MAP").option("-o,--output", "FILE", a.output, "Where to write it")->required();
  index.memory_limit(a.index.max_memory, "Memory that the index may take (2048)").agent().finish();

  Command scen{app, a, run_scen, "scen", "Run a Moving AI scenario file and compare lengths", R"(
  leewave scen arena.map arena.map.scen
  leewave scen arena.map four-moves.scen --moves 4 --threads 1)"};
  scen.input("MAP")
      .option("SCEN", "", a.scenario, "The scenario; its lengths are for eight moves")
      ->required();
  scen.movement().finish();

  Command info{app, a, run_info, "info", "Show how a file is understood", R"(
  leewave info dungeon.tmx
  leewave info dungeon.tmx --starter-legend > rules.json
  leewave info world.ldtk --legend rules.json --draw world.png)"};
  info.input("FILE").flag("--starter-legend", a.starter_legend,
                          "Print a legend to correct, for all that is not explained");
  info.agent().finish();

  Command convert{app, a, run_convert, "convert", "Write any level in the JSON form", R"(
  leewave convert dungeon.tmx -o dungeon.json
  leewave convert maze.png --legend colours.json)"};
  convert.input("FILE").option("-o,--output,OUTPUT", "FILE", a.output,
                               "Where to write it (default: print it)");
  convert.goal().movement().finish();
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, char** argv) {
  CLI::App app{"Exact shortest paths on grids, with keys and locks.", "leewave"};
  app.set_version_flag("--version", version_text, "Print the version and the instruction set");
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(25);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.footer(R"(Examples:
  leewave path maze.txt --from 0,0 --to 7,5
  leewave solve castle.txt --draw route.svg
  leewave check levels/

`leewave COMMAND --help` lists a command's options.
Exit codes: 0 found or passed, 1 no route or failed, 2 bad input, 3 cut short by a limit.)");

  Arguments arguments;
  add_path(app, arguments);
  add_field(app, arguments);
  add_level_commands(app, arguments);
  add_tour_and_regions(app, arguments);
  add_file_commands(app, arguments);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ExtrasError&) {
    refuse_usage(app, unexpected_words(app));
  } catch (const CLI::ParseError& error) {
    refuse_usage(app, error.what());
  }
  if (arguments.command == nullptr) {
    std::cerr << app.help();
    throw Error{"give one of those commands"};
  }
  if (!arguments.files.empty()) arguments.file = arguments.files.front();
  if (arguments.json && (arguments.format == "github" || arguments.format == "junit"))
    throw Error{"--json and --format both say what to print; choose one"};
  arguments.json = arguments.json || arguments.format == "json";
  if (arguments.threads < 0) throw Error{"--threads must be 1 or more"};
  if (arguments.size < 1) throw Error{"--size must be 1 or more"};
  arguments.movement.validate();
  arguments.limits.validate();
  return arguments;
}

}  // namespace leewave::cli
