// What every command does around its own work: open the map, and give the answer.
#pragma once

#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <vector>

#include "arguments.hpp"

namespace leewave::cli {

/// `arguments.load`, with the legend that `--legend` names or holds.
io::LoadOptions load_options(const Arguments& arguments);

/// Throws Error unless `--draw` and `--output` can be written without losing an input.
void require_outputs(const Arguments& arguments, std::vector<std::filesystem::path> inputs);

/// An answer in each of its forms, of which only those that are asked for are made.
struct Answer {
  std::function<std::string()> text;
  std::function<void(std::ostream&)> json;
  /// Adds the answer to a picture of the map. Without it, a terminal shows no map.
  std::function<void(io::Picture&)> draw;
  /// It says by itself what the file was read as.
  bool has_reading = false;
};

/// Writes the picture that `--draw` asks for, if it does.
void save_picture(const Arguments& arguments, const io::Map& map, const Answer& answer);

/// The answer's picture in characters, after an empty line; nothing if it does not fit.
std::string text_picture(const io::Map& map, const Answer& answer);

/// A command's work on one map.
class Job {
 public:
  /// Unless it `takes_index`, an index in place of the map is refused.
  explicit Job(const Arguments& arguments, bool takes_index = false);

  const io::Map& map() const { return map_; }

  io::Walker walker() const;
  std::vector<Cell> cells(std::span<const std::string> texts, std::string_view role) const;
  std::optional<Cell> cell(std::span<const std::string> texts, std::string_view role) const;

  /// Calls `work`, and puts the name of the file before an Error from it.
  template <class Work>
  auto run(Work work) const {
    try {
      return work();
    } catch (const Error& error) {
      throw Error{io::describe(map_, error)};
    }
  }

  /// Writes the files that were asked for, with `table` as `--output`, and then prints the answer.
  void give(const Answer& answer, const io::Table* table = nullptr) const;

 private:
  const Arguments* arguments_;
  io::Map map_;
};

}  // namespace leewave::cli
