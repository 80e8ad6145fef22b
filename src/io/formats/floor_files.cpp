#include "io/formats/floor_files.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "io/base/text.hpp"
#include "io/editors/tiled_floors.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

/// A file that brings in maps.
struct Opener {
  fs::path identity;
  std::vector<FloorFile> floors;

  bool is_world() const { return floors.front().identity != identity; }
};

/// By a glance, which spares most files a second reading: a world, or a map with a property `map`
/// or with a template, which may have one.
bool may_bring_in_maps(std::string_view text) {
  constexpr std::size_t kNone = std::string_view::npos;
  const auto has = [&](std::string_view word) { return text.find(word) != kNone; };
  if (!has("tilewidth")) return has(R"("maps")") || has(R"("patterns")");
  for (const std::string_view word : {R"("map")", R"("Map")", R"("MAP")"}) {
    for (std::size_t at = text.find(word); at != kNone; at = text.find(word, at + 1)) {
      if (trimmed(text.substr(0, at), " \t\r\n\":=").ends_with("name")) return true;
    }
  }
  return has("template");
}

std::vector<Opener> find_openers(const std::vector<fs::path>& files, const LoadOptions& options) {
  const FileStore& disk = disk_files();
  std::vector<Opener> openers;
  for (const fs::path& file : files) {
    const std::optional<fs::path> identity = file == "-" ? std::nullopt : disk.identity(file);
    if (!identity) continue;
    Opener opener{*identity};
    try {
      disk.read(file, [&](std::string_view text) {
        if (may_bring_in_maps(text)) opener.floors = survey_floors({text, file, &options, &disk});
      });
    } catch (const Error&) {
      continue;  // checking it will say what is wrong
    }
    if (opener.floors.size() > 1 || (!opener.floors.empty() && opener.is_world())) {
      openers.push_back(std::move(opener));
    }
  }
  return openers;
}

}  // namespace

void leave_out_floors(std::vector<fs::path>& files, const LegendFile& legend) {
  if (files.size() < 2) return;
  std::vector<Opener> openers = find_openers(files, {legend});
  if (openers.empty()) return;
  std::ranges::stable_sort(openers, std::greater{}, [](const Opener& opener) {
    return std::tuple{opener.is_world(), opener.floors.front().has_start, opener.floors.size()};
  });
  std::set<fs::path> kept;
  std::set<fs::path> brought_in;
  for (const Opener& opener : openers) {
    if (brought_in.contains(opener.identity)) continue;
    kept.insert(opener.identity);
    bool has_begun = false;
    for (const FloorFile& floor : opener.floors) {
      const bool leads_on =
          !opener.is_world() && std::ranges::count(openers, floor.identity, &Opener::identity) > 0;
      const bool is_own_level = has_begun && floor.has_start && (floor.has_exit || leads_on);
      has_begun |= floor.has_start;
      if (!is_own_level && !kept.contains(floor.identity)) brought_in.insert(floor.identity);
    }
  }
  std::erase_if(files, [&](const fs::path& file) {
    return brought_in.contains(disk_files().identity(file).value_or(fs::path{}));
  });
}

}  // namespace leewave::io
