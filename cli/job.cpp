#include "job.hpp"

#include <iostream>

#include "console.hpp"
#include "interrupt.hpp"

namespace leewave::cli {
namespace {

io::Map load_one(const Arguments& arguments, bool takes_index) {
  if (takes_index && io::is_index_file(arguments.file)) {
    const io::LoadOptions& load = arguments.load;
    if (!arguments.legend.empty() || load.wall || load.costs || load.zero || load.threshold ||
        load.open_unknown || load.exact_thresholds || !load.levels.empty()) {
      throw Error{
          io::display_name(arguments.file) +
          ": an index is read as it was built; give the options for reading to `leewave index`"};
    }
    return io::load_indexed_map(arguments.file);
  }
  if (std::error_code code; std::filesystem::is_directory(arguments.file, code)) {
    throw Error{arguments.file +
                ": this is a folder, which only `leewave check` and `solve` take; give a file"};
  }
  return io::load(arguments.file, load_options(arguments));
}

}  // namespace

io::LoadOptions load_options(const Arguments& arguments) {
  io::LoadOptions options = arguments.load;
  if (arguments.legend.starts_with('{')) {
    try {
      options.legend = io::legend_from_json(arguments.legend);
    } catch (const Error& error) {
      throw Error{std::string{"--legend: "} + error.what()};
    }
  } else if (!arguments.legend.empty()) {
    options.legend = io::load_legend(arguments.legend);
  }
  return options;
}

void require_outputs(const Arguments& arguments, std::vector<std::filesystem::path> inputs) {
  inputs.insert(inputs.end(), {arguments.legend, arguments.scenario, arguments.route_file});
  if (arguments.png) throw Error{"--png is for a folder of pictures; end a picture's name in .png"};
  if (!arguments.draw.empty()) {
    io::require_writable(arguments.draw, inputs);
    io::Picture::require_name(arguments.draw, arguments.motion);
  }
  if (!arguments.output.empty()) io::require_writable(arguments.output, inputs);
}

void save_picture(const Arguments& arguments, const io::Map& map, const Answer& answer) {
  if (arguments.draw.empty()) return;
  io::Picture picture{map};
  if (answer.draw) answer.draw(picture);
  const DeferInterrupt defer;
  picture.set_title(answer.text()).save(arguments.draw, arguments.motion);
}

std::string text_picture(const io::Map& map, const Answer& answer) {
  const io::Terminal terminal = output_terminal();
  if (map.level.shape().size() > io::kMostDetailedCells) return "";
  io::Picture picture{map};
  answer.draw(picture);
  const std::string text = picture.text(terminal);
  return text.empty() ? text : '\n' + text;
}

Job::Job(const Arguments& arguments, bool takes_index)
    : arguments_{&arguments}, map_{load_one(arguments, takes_index)} {
  require_outputs(arguments, map_.files);
  if (arguments.goal) map_.level.set_goal(*arguments.goal);
}

io::Walker Job::walker() const {
  const double radius = arguments_->radius.empty() ? 0 : io::parse_radius(map_, arguments_->radius);
  return {arguments_->movement, {arguments_->size, radius}};
}

std::vector<Cell> Job::cells(std::span<const std::string> texts, std::string_view role) const {
  std::vector<Cell> all;
  for (const std::string& text : texts) all.push_back(io::parse_cell(map_, text, role));
  return all;
}

std::optional<Cell> Job::cell(std::span<const std::string> texts, std::string_view role) const {
  if (texts.empty()) return std::nullopt;
  return io::parse_cell(map_, texts.front(), role);
}

void Job::give(const Answer& answer, const io::Table* table) const {
  const std::string& output = arguments_->output;
  if (table != nullptr && !output.empty() && output != "-") {
    const DeferInterrupt defer;
    io::save(*table, output);
  }
  save_picture(*arguments_, map_, answer);

  const std::string reading = answer.has_reading ? "" : io::describe_reading(map_);
  const bool for_people = !arguments_->json && output != "-";
  if (for_people) {
    std::cout << answer.text() << '\n';
  } else if (arguments_->json) {
    answer.json(std::cout);
    std::cout << '\n';
  } else if (table != nullptr) {
    io::write_csv(std::cout, *table);
  }
  if (!reading.empty()) (for_people ? std::cout : std::cerr) << reading << '\n';
  if (for_people && output.empty() && answer.draw) std::cout << text_picture(map_, answer);
}

}  // namespace leewave::cli
