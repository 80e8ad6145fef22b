// `leewave check`: the whole report on one level, or a line for each of many.
#include <cstdlib>
#include <iostream>

#include "commands.hpp"
#include "job.hpp"
#include "many_files.hpp"

namespace leewave::cli {
namespace {

ExitCode exit_code_for(const Report& report) {
  if (report.status == CheckStatus::unknown) return ExitCode::cut_short;
  return report ? ExitCode::success : ExitCode::failure;
}

Answer answer_for(const Report& report) {
  return {.text = [&] { return io::printable(summarize(report)); },
          .draw = [&](io::Picture& picture) { picture.add(report); }};
}

void print_checked(const io::CheckedFile& checked, const std::filesystem::path& picture,
                   bool in_full, bool alone) {
  std::cout << label_for(exit_code_for(*checked.report)) << ' ' << io::describe(checked, in_full)
            << '\n';
  if (!picture.empty()) std::cout << "  picture: " << io::display_name(picture) << '\n';
  const std::string reading = in_full ? io::describe_reading(*checked.map) : "";
  if (!reading.empty()) std::cout << reading << '\n';
  if (alone) std::cout << text_picture(*checked.map, answer_for(*checked.report));
}

/// GitHub looks for an annotation's file from here, wherever the step runs.
std::filesystem::path repository_root() {
  const char* workspace = std::getenv("GITHUB_WORKSPACE");
  return workspace == nullptr || *workspace == '\0' ? "." : workspace;
}

}  // namespace

ExitCode run_check(const Arguments& arguments) {
  ManyFiles files{arguments};
  bool alone = files.is_one_file();
  io::JUnitReport junit;
  const auto print = [&](const io::CheckedFile& checked, const std::filesystem::path& picture) {
    alone = alone && checked.part.empty();
    if (checked.report && files.draws_alone(checked)) {
      save_picture(arguments, *checked.map, answer_for(*checked.report));
    }
    if (arguments.json) {
      std::cout << io::to_json(checked) << '\n';
    } else if (arguments.format == "github") {
      std::cout << io::github_annotation(checked, repository_root(), picture);
    } else if (arguments.format == "junit") {
      junit.add(checked, picture);
    } else if (checked.report) {
      print_checked(checked, picture, alone || arguments.verbose, alone);
    }
  };
  auto options = files.options<io::CheckFilesOptions>(print);
  options.check = {arguments.movement, arguments.goal, arguments.strict, arguments.limits,
                   arguments.allow_softlocks};
  options.check.limits.cancelled = interrupted;
  const io::CheckTally tally = io::check_files(files.levels(), options);
  if (arguments.format == "junit") std::cout << junit.xml();
  return files.finish(tally, !alone || arguments.format != "text");
}

}  // namespace leewave::cli
