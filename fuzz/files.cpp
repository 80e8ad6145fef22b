// Every file format. An input has up to four parts: the file; words that set options; a legend;
// and a second file, which the first may name as "companion", or which is its scenario.
#include <zlib.h>

#include <cctype>

#include "input.hpp"
#include "leewave/io.hpp"
#include "support/scratch.hpp"
#include "targets.hpp"

namespace leewave::fuzz {
namespace {

/// Comparing a larger level takes long, and finds nothing more.
constexpr std::size_t kMostCellsCompared = 4096;

/// Holds the tilesets, templates and images that the seeds name.
const support::Scratch& sample_folder() {
  static const support::Scratch folder;
  if (static bool filled = false; !std::exchange(filled, true)) {
    for (const char* samples : {"/tests/io/data/tiled", "/examples/ros"}) {
      std::filesystem::copy(std::string{LEEWAVE_SOURCE_DIR} + samples, folder.path());
    }
  }
  return folder;
}

/// True if the input spells a path that leads out of that folder, where a fuzzer has no business.
bool names_another_folder(std::string_view input) {
  for (std::size_t at = 0; (at = input.find('/', at + 1)) < input.size() - 1;) {
    const bool from_root = std::string_view{"\"' \t\n"}.find(input[at - 1]) != std::string::npos &&
                           std::islower(static_cast<unsigned char>(input[at + 1])) != 0;
    if (from_root || input.substr(0, at).ends_with("..")) return true;
  }
  return false;
}

/// No fuzzer can guess the checksum of a PNG's chunk, and nothing is decoded without it.
std::string with_right_checksums(std::string_view file) {
  std::string png{file};
  auto* bytes = reinterpret_cast<Bytef*>(png.data());
  for (std::size_t at = 8; file.starts_with("\x89PNG") && at + 12 <= png.size();) {
    std::size_t length = 0;
    for (int i = 0; i < 4; ++i) length = (length << 8U) | bytes[at++];
    if (at + length + 8 > png.size()) break;
    const uLong sum = crc32_z(0, bytes + at, length + 4);
    at += length + 4;
    for (int shift = 24; shift >= 0; shift -= 8) bytes[at++] = static_cast<Bytef>(sum >> shift);
  }
  return png;
}

void require_printable(std::string_view text) {
  std::string line{text};
  std::erase(line, '\n');
  require(io::printable(line) == line, "text for a terminal is printable", io::printable(text));
}

/// Nothing if `read` refuses its input, in a message that begins with `name`.
template <class Read>
auto unless_refused(const std::string& name, Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Error& error) {
    const std::string_view message = error.what();
    require(message.starts_with(name), "an error names its file", message);
    require_printable(message);
    return std::nullopt;
  }
}

io::LoadOptions options_from(std::string_view words, std::string_view legend) {
  const auto has = [&](std::string_view word) { return words.find(word) != std::string::npos; };
  io::LoadOptions options{
      .costs = has("costs"), .open_unknown = has("open"), .exact_thresholds = has("exact")};
  if (has("wall")) options.wall = 1;
  if (has("threshold")) options.threshold = 200;
  if (has("level")) options.levels = {"One"};
  if (!legend.empty()) {
    options.legend =
        unless_refused("", [&] { return io::legend_from_json(legend); }).value_or(io::LegendFile{});
  }
  return options;
}

bool is_same_level(const Level& a, const Level& b) {
  if (a.shape() != b.shape() || a.options() != b.options()) return false;
  for (std::size_t i = 0; i < a.shape().size(); ++i) {
    if (a.meaning(a.shape().cell(i)) != b.meaning(a.shape().cell(i))) return false;
  }
  return true;
}

void require_round_trip(const Level& level) {
  const std::string json = io::to_json(level);
  require(is_same_level(io::parse(json).level, level), "the JSON form holds the level", json);
}

void require_any_line_ends(std::string_view text, const io::Map& map,
                           const io::LoadOptions& options) {
  if (text.find('\r') != std::string_view::npos) return;
  std::string saved_on_windows;
  for (const char c : text) saved_on_windows.append(c == '\n' ? 1 : 0, '\r') += c;
  const auto again = unless_refused("", [&] { return io::parse(saved_on_windows, "", options); });
  require(again && is_same_level(again->level, map.level), "line ends make no difference");
}

void require_scenario_runs(const io::Map& map, const std::filesystem::path& file) {
  const auto rows =
      unless_refused(file.string(), [&] { return io::load_scenario(file, map.level.shape()); });
  if (!rows) return;
  const auto result = io::run_scenario(map.level.grid({Moves::eight}), *rows, {.threads = 1});
  require(result.rows == rows->size(), "every row of a scenario is run");
  require_printable(io::describe(result));
}

}  // namespace

void fuzz_file(std::string_view input) {
  if (names_another_folder(input)) return;
  const auto [file, words, legend, companion] = parts_of<4>(input);
  const io::LoadOptions options = options_from(words, legend);
  const std::filesystem::path path = sample_folder() / "map";
  if (static std::string written = "?"; written != companion) {
    sample_folder().write("companion", with_right_checksums(written = companion));
  }

  // With no byte to spare behind the file, AddressSanitizer sees any read past its end.
  const std::string checked = with_right_checksums(file);
  const std::vector<char> bytes(checked.begin(), checked.end());
  const auto map = unless_refused(
      path.string(), [&] { return io::parse({bytes.data(), bytes.size()}, path, options); });
  if (!map || map->level.shape().size() > kMostCellsCompared) return;

  require_round_trip(map->level);
  require_printable(io::describe_reading(*map));
  if (map->format <= io::Format::moving_ai) require_any_line_ends(file, *map, options);
  if (map->format == io::Format::moving_ai) {
    require_scenario_runs(*map, sample_folder() / "companion");
  }
}

}  // namespace leewave::fuzz
