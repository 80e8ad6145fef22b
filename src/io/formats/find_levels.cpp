// Telling the levels in a folder from its other files.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <set>

#include "io/base/file_bytes.hpp"
#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "io/formats/floor_files.hpp"
#include "io/formats/readers.hpp"
#include "io/json/level.hpp"
#include "leewave/io/check_files.hpp"
#include "leewave/io/files.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

/// A folder of levels also holds tile art and tables, so a format counts only if it can have a
/// start.
std::vector<std::string> level_extensions(const LegendFile& legend) {
  std::vector<std::string> extensions{".txt",   ".json", ".tmx",   ".tmj",
                                      ".world", ".ldtk", ".level", ".lvl"};
  const auto add_if_started = [&](auto is_key, std::initializer_list<std::string> more) {
    const auto is_start = [&](const Legend::Entry& entry) {
      return entry.meaning.kind == Kind::start && is_key(entry.symbol);
    };
    if (std::ranges::any_of(legend.entries, is_start)) extensions.insert(extensions.end(), more);
  };
  add_if_started(is_one_character, {".map"});
  add_if_started(is_number_key, {".csv", ".tsv", ".npy"});
  add_if_started(is_colour_key, {".png", ".pgm", ".ppm", ".bmp"});
  return extensions;
}

/// The same for every name of a file or a folder. A broken link stands for itself.
fs::path identity_of(const fs::path& path) {
  std::error_code code;
  const fs::path real = fs::canonical(path, code);
  return code ? fs::canonical(path.parent_path() / ".", code) / path.filename() : real;
}

/// Links are followed, into each folder once. What is reached without one comes first, so that a
/// file goes by its own name where it can.
std::vector<fs::path> visible_files_below(const fs::path& top) {
  std::vector<fs::path> files;
  std::set<fs::path> entered;
  for (std::deque<fs::path> waiting{top}; !waiting.empty();) {
    const fs::path path = std::move(waiting.front());
    waiting.pop_front();
    std::error_code code;
    if (!fs::is_directory(path, code)) {
      files.push_back(path);
      continue;
    }
    if (!entered.insert(identity_of(path)).second) continue;
    std::set<fs::path> names;
    for (fs::directory_iterator entry{path, code}; entry != fs::end(entry); entry.increment(code)) {
      if (!utf8_of(entry->path().filename()).starts_with('.')) names.insert(entry->path());
    }
    if (code) throw FileError{path, "read", code};
    for (const fs::path& name : names) {
      waiting.insert(fs::is_symlink(name, code) ? waiting.end() : waiting.begin(), name);
    }
  }
  return files;
}

/// True for a legend, and for a tileset or a template that Tiled saved as JSON.
bool is_json_for_levels(const fs::path& file) {
  std::error_code code;
  if (!has_extension(file, ".json") || fs::file_size(file, code) > 1U << 22U) return false;
  const std::string text = read_file(file);
  const auto has = [&](std::string_view word) { return text.find(word) != std::string::npos; };
  if (has(R"("tileset")") || has(R"("template")")) {
    const Json document = parse_json(text);
    const std::string type = JsonValue{document}.string_or("type");
    if (type == "tileset" || type == "template") return true;
  }
  return has(R"("legend")") && !has(R"("grid")") && !legend_from_json(text).entries.empty();
}

/// True if a line holds a start, and is at least half terrain.
bool has_row_with_start(std::string_view text, const LegendFile& file) {
  const Legend legend = with_symbols({}, file);
  Lines lines{text};
  while (auto line = lines.next()) {
    bool has_start = false;
    std::int64_t cells = 0;
    std::int64_t terrain = 0;
    for (std::string_view symbol; !line->empty(); line->remove_prefix(symbol.size())) {
      symbol = first_character(*line);
      if (symbol[0] == '\0' || kEmptyRow.find(symbol) != std::string_view::npos) continue;
      ++cells;
      const std::int32_t entry = legend.find(symbol);
      const Kind kind = entry < 0 ? Kind::key : legend.entries()[entry].meaning.kind;
      has_start = has_start || kind == Kind::start;
      terrain += kind == Kind::key || kind == Kind::lock ? 0 : 1;
    }
    if (has_start && cells > 1 && 2 * terrain >= cells) return true;
  }
  return false;
}

/// A text level may have been saved from a spreadsheet, or be called a map. It is one even if it
/// has a fault, or has lost its start.
bool is_text_level(const fs::path& file, const LegendFile& legend) {
  const FileBytes bytes{file};
  try {
    const Level level = parse(bytes.view(), file, {legend}).level;
    return !level.starts().empty() || !level.exits().empty();
  } catch (const Error&) {
    return !is_moving_ai(without_byte_order_mark(bytes.view())) &&
           has_row_with_start(bytes.view(), legend);
  }
}

/// Tiled saves a map under this ending too.
bool is_tiled_xml(const fs::path& file) {
  const FileBytes bytes{file};
  const std::string_view head = head_of(bytes.view(), 2000);
  return head.find("tilewidth", head.find("<map")) != std::string_view::npos;
}

bool is_level_file(const fs::path& file, std::span<const std::string> extensions,
                   const LegendFile& legend) {
  constexpr std::array<std::string_view, 4> kNotes{"readme", "license", "licence", "cmakelists"};
  const std::string extension = lower_case(utf8_of(file.extension()));
  const bool may_be_note = extension == ".txt" || extension == ".json" || extension.empty();
  if (may_be_note && std::ranges::count(kNotes, lower_case(utf8_of(file.stem()))) > 0) return false;
  std::error_code code;
  if (fs::is_other(file, code)) return false;  // reading a pipe might never end
  // A broken link with no ending may have led to a folder.
  if (!fs::exists(file, code) && std::ranges::none_of(extension, is_letter)) return true;
  try {
    // Robot simulators use this ending too, for XML.
    if (extension == ".world") return !is_xml(without_byte_order_mark(FileBytes{file}.view()));
    if (std::ranges::count(extensions, extension) > 0) return !is_json_for_levels(file);
    if (extension == ".xml") return is_tiled_xml(file);
    return (extension == ".csv" || extension == ".tsv" || extension == ".map") &&
           is_text_level(file, legend);
  } catch (const Error&) {
    return true;  // checking it will say what is wrong
  }
}

}  // namespace

LevelFiles find_levels(std::span<const fs::path> paths, const LegendFile& legend,
                       const fs::path& legend_path) {
  const std::vector<std::string> extensions = level_extensions(legend);
  LevelFiles found;
  std::error_code code;
  std::set<fs::path> seen_levels;
  std::set<fs::path> seen_others;
  for (const fs::path& path : paths) seen_levels.insert(identity_of(path));
  for (const fs::path& path : paths) {
    if (!fs::is_directory(path, code)) {
      found.levels.push_back(path);
      continue;
    }
    const auto levels_before = std::ssize(found.levels);
    bool has_level = false;
    for (const fs::path& file : visible_files_below(path)) {
      if (fs::equivalent(file, legend_path, code)) continue;
      const bool is_level = is_level_file(file, extensions, legend);
      has_level = has_level || is_level;
      if (!(is_level ? seen_levels : seen_others).insert(identity_of(file)).second) continue;
      (is_level ? found.levels : found.skipped).push_back(file);
    }
    if (!has_level) {
      throw Error{fmt::format("{}: there is no level in this folder; the endings looked for are {}",
                              display_name(path), listed(extensions))};
    }
    std::sort(found.levels.begin() + levels_before, found.levels.end());
  }
  leave_out_floors(found.levels, legend);
  std::ranges::sort(found.skipped);
  return found;
}

}  // namespace leewave::io
