#include "many_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace leewave::cli {

std::string label_for(ExitCode outcome) {
  std::pair label{"FAIL", 31};
  if (outcome == ExitCode::success) label = {"ok  ", 32};
  if (outcome == ExitCode::cut_short) label = {"????", 33};
  return output_terminal().colour ? fmt::format("\x1b[1;{}m{}\x1b[0m", label.second, label.first)
                                  : label.first;
}

ManyFiles::ManyFiles(const Arguments& arguments)
    : arguments_{&arguments}, load_{load_options(arguments)} {
  const std::vector<std::filesystem::path> paths{arguments.files.begin(), arguments.files.end()};
  files_ = io::find_levels(paths, load_.legend, arguments.legend);
  is_one_file_ = paths.size() == 1 && levels() == paths;
  if (io::PictureFolder::is_meant(arguments.draw, !is_one_file_)) {
    pictures_.emplace(arguments.draw, levels(),
                      io::PictureFolderOptions{arguments.png, arguments.motion});
  } else if (!arguments.draw.empty() && levels().size() != 1) {
    throw Error{"--draw with a picture's name is for one level; for several, give it a folder"};
  } else {
    require_outputs(arguments, levels());
  }

  // A keyboard or a pipe may keep a reader waiting, and Ctrl-C must end that wait.
  const auto may_block = [](const std::filesystem::path& path) {
    std::error_code code;
    return path == "-" || std::filesystem::is_other(path, code);
  };
  if (std::ranges::none_of(paths, may_block)) defer_.emplace();
}

BatchOptions ManyFiles::batch() const {
  return {arguments_->threads, [] { return interrupted() || !std::cout; }};
}

void ManyFiles::print_ending(const std::string& tally) {
  status_.clear();
  const bool is_text = !arguments_->json && arguments_->format == "text";
  for (const std::filesystem::path& file : files_.skipped) {
    if (arguments_->verbose)
      (is_text ? std::cout : std::cerr) << "skip " << io::display_name(file) << '\n';
  }
  if (tally.empty() || arguments_->json) return;
  (arguments_->format == "junit" ? std::cerr : std::cout) << tally << '\n';
}

}  // namespace leewave::cli
