// Telling the levels in a folder from its other files.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "io/json/level.hpp"
#include "leewave/io/check_files.hpp"
#include "leewave/io/files.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

/// A folder of levels also holds tile art and tables, so a format counts only if it can have a
/// start.
std::vector<std::string> level_extensions(const LegendFile& legend) {
  std::vector<std::string> extensions{".txt", ".json", ".tmx", ".tmj", ".ldtk", ".level", ".lvl"};
  const auto add_if_started = [&](auto is_key, std::initializer_list<std::string> more) {
    const auto is_start = [&](const Legend::Entry& entry) {
      return entry.meaning.kind == Kind::start && is_key(entry.symbol);
    };
    if (std::ranges::any_of(legend.entries, is_start)) extensions.insert(extensions.end(), more);
  };
  add_if_started(is_one_character, {".map"});
  add_if_started(is_number_key, {".csv", ".tsv", ".npy"});
  add_if_started(is_colour_key, {".png", ".pgm", ".ppm"});
  return extensions;
}

std::vector<fs::path> visible_files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  try {
    for (auto entry = fs::recursive_directory_iterator{folder}; entry != fs::end(entry); ++entry) {
      if (utf8_of(entry->path().filename()).starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file() || !entry->exists()) {
        files.push_back(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw FileError{error.path1().empty() ? folder : error.path1(), "read", error.code()};
  }
  std::ranges::sort(files);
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

bool is_level_file(const fs::path& file, std::span<const std::string> extensions,
                   const LegendFile& legend) {
  constexpr std::array<std::string_view, 4> kNotes{"readme", "license", "licence", "cmakelists"};
  if (std::ranges::count(kNotes, lower_case(utf8_of(file.stem()))) > 0) return false;
  const std::string extension = lower_case(utf8_of(file.extension()));
  const bool is_listed = std::ranges::count(extensions, extension) > 0;
  try {
    if (is_listed) return !is_json_for_levels(file);
    // A text level may have been saved from a spreadsheet, or be called a map.
    return (extension == ".csv" || extension == ".tsv" || extension == ".map") &&
           !load(file, {legend}).level.starts().empty();
  } catch (const Error&) {
    return is_listed;  // checking it will say what is wrong
  }
}

}  // namespace

LevelFiles find_levels(std::span<const fs::path> paths, const LegendFile& legend,
                       const fs::path& legend_path) {
  const std::vector<std::string> extensions = level_extensions(legend);
  LevelFiles found;
  std::error_code code;
  for (const fs::path& path : paths) {
    if (!fs::is_directory(path, code)) {
      found.levels.push_back(path);
      continue;
    }
    const std::size_t before = found.levels.size();
    for (const fs::path& file : visible_files_below(path)) {
      if (fs::equivalent(file, legend_path, code)) continue;
      (is_level_file(file, extensions, legend) ? found.levels : found.skipped).push_back(file);
    }
    if (found.levels.size() == before) {
      throw Error{fmt::format("{}: there is no level in this folder; the endings looked for are {}",
                              display_name(path), listed(extensions))};
    }
  }
  return found;
}

}  // namespace leewave::io
