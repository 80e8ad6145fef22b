// What `check` and `solve` do around their work on many files.
#pragma once

#include <filesystem>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "console.hpp"
#include "flags.hpp"
#include "interrupt.hpp"
#include "job.hpp"

namespace leewave::cli {

/// "ok  ", "FAIL" or "????", for the code that one level by itself would end with.
std::string label_for(ExitCode outcome);

/// The levels that the arguments name. While this lives, Ctrl-C only asks the work to stop.
class ManyFiles {
 public:
  explicit ManyFiles(const Arguments& arguments);

  const std::vector<std::filesystem::path>& levels() const { return files_.levels; }
  /// True if one file was named, and no folder.
  bool is_one_file() const { return is_one_file_; }
  /// True if `--draw` names the one picture of this level. Throws Error if it cannot be written.
  template <class File>
  bool draws_alone(const File& file) const {
    if (arguments_->draw.empty() || pictures_) return false;
    if (!file.part.empty())
      throw Error{"this file has several levels; give --draw a folder, or use --level"};
    require_outputs(*arguments_, file.map->files);
    return true;
  }

  /// The options of io::check_files or io::solve_files, which give each file to `print`, along
  /// with the path of its picture in the folder, if it has one.
  template <class Options, class Print>
  Options options(Print print) {
    Options made{.load = load_, .batch = batch()};
    made.on_result = [this, print](const auto& file) {
      status_.clear();
      const std::filesystem::path picture = pictures_ ? pictures_->add(file) : "";
      if (file.error.empty()) {
        print(file, picture);
      } else {
        auto reworded = file;
        reworded.error = with_flags(file.error);
        print_error(file.error);
        print(reworded, picture);
      }
      std::cout.flush();
    };
    if (!is_one_file_)
      made.on_progress = [this](std::size_t done) { status_.show_bar(done, levels().size()); };
    return made;
  }

  /// Names the skipped files if that was asked for, and with `sums_up` prints the tally.
  template <class Tally>
  ExitCode finish(const Tally& tally, bool sums_up) {
    print_ending(sums_up ? io::describe(tally, files_.skipped.size()) : "");
    if (tally.bad > 0) return ExitCode::bad_input;
    if (tally.failed > 0) return ExitCode::failure;
    return tally.unproved > 0 ? ExitCode::cut_short : ExitCode::success;
  }

 private:
  BatchOptions batch() const;
  void print_ending(const std::string& tally);

  const Arguments* arguments_;
  io::LoadOptions load_;
  io::LevelFiles files_;
  bool is_one_file_ = false;
  std::optional<io::PictureFolder> pictures_;
  std::optional<DeferInterrupt> defer_;
  StatusLine status_;
};

}  // namespace leewave::cli
