// The second module, reader.wasm, which turns the files of Tiled and LDtk into the JSON form. The
// other side of this is playground/src/maps/worker.ts.
#include <exception>
#include <optional>

#include "../bindings/host.hpp"
#include "io/answers/questions.hpp"
#include "io/base/text.hpp"
#include "io/editors/editor_file.hpp"
#include "leewave/io/check_map.hpp"
#include "leewave/io/json_level.hpp"

namespace leewave::web {
namespace {

/// For trying the guesses both ways, while the page waits.
constexpr double kMostSeconds = 5;

io::MemoryFiles take_files() {
  io::MemoryFiles files;
  for (int count = take_integer(); count > 0; --count) {
    const std::string name = take_text();
    files.add(name, take_text());
  }
  return files;
}

/// Of the maps that the arguments name, the first that has a start. Failing that, the first fault
/// is thrown, as it may be what hides the start.
io::Map take_first_map(const io::MemoryFiles& files, const io::LoadOptions& options) {
  std::optional<io::Map> first;
  std::exception_ptr fault;
  while (!host::skip_absent()) {
    try {
      io::Map map = io::load_editor_file(files, take_text(), options);
      if (!map.level.starts().empty()) return map;
      if (!first) first = std::move(map);
    } catch (const Error&) {
      if (!fault) fault = std::current_exception();
    }
  }
  if (fault) std::rethrow_exception(fault);
  return std::move(first).value();
}

/// Each as in "class:Crate" or "key red".
std::vector<std::string> guesses_of(const io::Map& map) {
  const io::Guesses& guesses = map.guesses;
  std::vector<std::string> names;
  names.reserve(guesses.things.size());
  for (const io::Unexplained& thing : guesses.things) names.push_back(thing.key);
  if (guesses.lists_consumable && guesses.unused_consumable.empty()) return names;
  for (const std::string& name : guesses.kept_keys) names.push_back("key " + name);
  return names;
}

void give_question(const io::NeedsLegend& question) {
  give(question.what());
  give(question.legend());
}

/// True if the verdict is proved to hold whichever way the guesses go. Gives a question if it is
/// proved not to, and an empty one otherwise.
bool settle(const io::Map& map, bool has_guesses) {
  bool is_settled = false;
  try {
    io::require_goal(map);
    is_settled = !has_guesses || io::check_map(map, {.limits = {.seconds = kMostSeconds}}).status !=
                                     CheckStatus::unknown;
  } catch (const io::NeedsLegend& question) {
    give_question(question);
    return false;
  } catch (const Error&) {
    is_settled = false;  // It cannot be played yet, as the page will say.
  }
  give_question({"", ""});
  return is_settled;
}

void give_map(const io::Map& map) {
  const std::vector<std::string> guesses = guesses_of(map);
  give(static_cast<double>(settle(map, !guesses.empty())));
  give(io::to_json(map.level, io::Layout::one_line));
  give(static_cast<double>(guesses.size()));
  for (const std::string& guess : guesses) give(guess);
  for (const auto& file : map.files) give(io::utf8_of(file.filename()));
}

}  // namespace

/// Gives a question, which may be empty, and then the level if it can be read without an answer.
LEEWAVE_EXPORT(readMap) {
  const io::MemoryFiles files = take_files();
  io::LoadOptions options;
  if (!host::skip_absent()) options.legend = io::legend_from_json(take_text());
  try {
    give_map(take_first_map(files, options));
  } catch (const io::NeedsLegend& question) {
    give_question(question);
  }
}

}  // namespace leewave::web
