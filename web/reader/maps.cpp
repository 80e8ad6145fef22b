// The second module, reader.wasm, which turns the files of Tiled and LDtk into the JSON form. The
// other side of this is playground/src/maps/worker.ts.
#include <algorithm>
#include <exception>
#include <optional>
#include <utility>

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

bool has_read(const io::Map& map, const std::string& name) {
  return std::ranges::any_of(map.files, [&](const auto& file) { return file.filename() == name; });
}

/// Maps that bring each other in make the same level, but for where play begins. So the main one
/// has a start on its own floor, and brings in the most.
std::pair<bool, std::size_t> rank_of(const io::Map& map) {
  const Level& level = map.level;
  const auto is_own = [&](Cell start) {
    const Floor* floor = level.floor_at(start);
    return floor == nullptr || floor == level.options().floors.data();
  };
  return {std::ranges::any_of(level.starts(), is_own), map.files.size()};
}

/// The main one of the maps that the arguments name. A fault in another is thrown too, unless the
/// main one has read that file as a floor: it may be what hides the real level.
io::Map take_main_map(const io::MemoryFiles& files, const io::LoadOptions& options) {
  std::optional<io::Map> best;
  std::vector<std::pair<std::string, std::exception_ptr>> faults;
  while (!host::skip_absent()) {
    const std::string name = take_text();
    if (best && rank_of(*best).first && has_read(*best, name)) continue;
    try {
      io::Map map = io::load_editor_file(files, name, options);
      if (!best || rank_of(map) > rank_of(*best)) best = std::move(map);
    } catch (const Error&) {
      faults.emplace_back(name, std::current_exception());
    }
  }
  for (const auto& [name, fault] : faults) {
    if (!best || !has_read(*best, name)) std::rethrow_exception(fault);
  }
  return std::move(best).value();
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

/// Gives a question, which may be empty. Then comes the level, if it can be read without an answer,
/// or else the names of the games to choose from.
LEEWAVE_EXPORT(readMap) {
  const io::MemoryFiles files = take_files();
  io::LoadOptions options;
  if (!host::skip_absent()) options.legend = io::legend_from_json(take_text());
  if (!host::skip_absent()) options.levels = {take_text()};
  try {
    const io::Map map = take_main_map(files, options);
    if (map.games.empty()) {
      give_map(map);
    } else {
      give_question({"", ""});
      for (const std::string& game : map.games) give(game);
    }
  } catch (const io::NeedsLegend& question) {
    give_question(question);
  }
}

}  // namespace leewave::web
