// `leewave check`: the whole report on one level, or a line for each of many.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "commands.hpp"
#include "console.hpp"
#include "flags.hpp"
#include "interrupt.hpp"
#include "job.hpp"

namespace leewave::cli {
namespace {

std::string verdict_label(const Report& report) {
  std::pair label{"FAIL", 31};
  if (report) label = {"ok  ", 32};
  if (report.status == CheckStatus::unknown) label = {"????", 33};
  return output_terminal().colour ? fmt::format("\x1b[1;{}m{}\x1b[0m", label.second, label.first)
                                  : label.first;
}

void print_checked(const Arguments& arguments, const io::CheckedFile& checked, bool alone) {
  if (!checked.report) print_error(checked.error);
  const Answer answer{.text = [&] { return io::printable(summarize(*checked.report)); },
                      .draw = [&](io::Picture& picture) { picture.add(*checked.report); }};
  if (checked.report && !arguments.draw.empty()) {
    if (!alone) throw Error{"--draw is for one level; choose one with --level"};
    require_outputs(arguments, checked.map->files);
    save_picture(arguments, *checked.map, answer);
  }
  if (arguments.json && !checked.report) {
    std::cout << io::to_json(io::CheckedFile{.path = checked.path,
                                             .part = checked.part,
                                             .error = with_flags(checked.error),
                                             .legend = checked.legend})
              << '\n';
  } else if (arguments.json) {
    std::cout << io::to_json(checked) << '\n';
  } else if (checked.report) {
    const bool in_full = alone || arguments.verbose;
    std::cout << verdict_label(*checked.report) << ' ' << io::describe(checked, in_full) << '\n';
    const std::string reading = in_full ? io::describe_reading(*checked.map) : "";
    if (!reading.empty()) std::cout << reading << '\n';
    if (alone) std::cout << text_picture(*checked.map, answer);
  }
  std::cout.flush();
}

}  // namespace

ExitCode run_check(const Arguments& arguments) {
  io::CheckFilesOptions options{
      .load = load_options(arguments),
      .check = {arguments.movement, arguments.goal, arguments.strict, arguments.limits},
      .batch = {arguments.threads, [] { return interrupted() || !std::cout; }}};
  const std::vector<std::filesystem::path> paths{arguments.files.begin(), arguments.files.end()};
  const io::LevelFiles files = io::find_levels(paths, options.load.legend, arguments.legend);
  if (!arguments.draw.empty() && files.levels.size() > 1) {
    throw Error{"--draw is for one level; check that one by itself"};
  }
  require_outputs(arguments, files.levels);

  bool alone = files.levels.size() == 1 && files.levels == paths;
  StatusLine status;
  options.on_result = [&](const io::CheckedFile& checked) {
    status.clear();
    alone = alone && checked.part.empty();
    print_checked(arguments, checked, alone);
  };
  if (!alone)
    options.on_progress = [&](std::size_t done) { status.show_bar(done, files.levels.size()); };

  // A keyboard or a pipe may keep a reader waiting, and Ctrl-C must end that wait.
  const auto may_block = [](const std::filesystem::path& path) {
    std::error_code code;
    return path == "-" || std::filesystem::is_other(path, code);
  };
  std::optional<DeferInterrupt> defer;
  if (std::ranges::none_of(paths, may_block)) defer.emplace();
  options.check.limits.cancelled = interrupted;
  const io::CheckTally tally = io::check_files(files.levels, options);
  status.clear();
  for (const std::filesystem::path& file : files.skipped) {
    if (arguments.verbose)
      (arguments.json ? std::cerr : std::cout) << "skip " << io::display_name(file) << '\n';
  }
  if (!alone && !arguments.json) std::cout << io::describe(tally, files.skipped.size()) << '\n';

  if (tally.bad > 0) return ExitCode::bad_input;
  if (tally.failed > 0) return ExitCode::failure;
  return tally.unproved > 0 ? ExitCode::cut_short : ExitCode::success;
}

}  // namespace leewave::cli
