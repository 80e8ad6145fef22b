#include "io/formats/source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {

namespace {

void require_options_apply(const Map& map, const LoadOptions& options) {
  const auto require = [](bool given, bool applies, std::string_view option,
                          std::string_view formats) {
    if (!given || applies) return;
    throw Error{fmt::format("`{}` is for {}, and this is not one; leave it out", option, formats)};
  };
  const bool numbers = map.wall_number.has_value();
  const bool image = map.format == Format::image;
  const bool ros = map.format == Format::ros;
  require(options.wall.has_value(), numbers || image, "wall", "a number matrix or an image");
  require(options.costs, numbers || ros, "costs", "a number matrix or a ROS map");
  require(options.zero.has_value(), numbers && options.costs, "zero",
          "a number matrix with `costs`");
  require(options.threshold.has_value(), image, "threshold", "a plain image");
  require(options.open_unknown, ros, "open_unknown", "a ROS map");
  require(options.exact_thresholds, ros, "exact_thresholds", "a ROS map");
  require(!options.levels.empty(), is_from_editor(map.format), "levels",
          "an LDtk project or a Tiled world");
}

bool is_key_for(const Map& map, std::string_view key) {
  if (map.wall_number) return is_number_key(key);
  if (map.format == Format::image || map.format == Format::ros) return is_colour_key(key);
  if (is_from_editor(map.format)) return is_editor_key(key);
  return is_one_character(key);
}

/// What the legend's list of consumable names leaves in doubt.
void note_consumable(const LegendFile& legend, Map& map) {
  const std::span<const KeyName> names = map.level.key_names();
  Guesses& guesses = map.guesses;
  guesses.lists_consumable = legend.lists_consumable || !legend.consumable.empty();
  for (const std::string& name : legend.consumable) {
    if (std::ranges::binary_search(names, name, {}, &KeyName::text)) continue;
    guesses.unused_consumable.push_back(name);
  }
  if (!guesses.unused_consumable.empty() && !is_from_editor(map.format)) {
    std::vector<std::size_t> doors(names.size());
    for (const Door& door : map.level.doors()) {
      if (names[door.name].consumable || ++doors[door.name] != 2) continue;
      guesses.kept_keys.push_back(names[door.name].text);
    }
  }
  // What terrain needs cannot be used up.
  for (const Cell cell : map.level.special_cells()) {
    std::erase(guesses.kept_keys, map.level.given_meaning(cell).needs);
  }
}

}  // namespace

Map read_source(Source source, Map (*read)(Source&)) {
  const LoadOptions& options = *source.options;
  try {
    Map map = read(source);
    require_options_apply(map, options);
    map.name = display_name(source.path);
    map.files = std::move(source.companions);
    note_consumable(options.legend, map);
    for (const Legend::Entry& entry : options.legend.entries) {
      if (is_key_for(map, entry.symbol)) continue;
      map.ignored.push_back(
          fmt::format("legend entry {} (for another format)", in_quotes(entry.symbol)));
    }
    return map;
  } catch (const Error&) {
    rethrow_naming(source.path);
  }
}

void Source::require_companion(const std::filesystem::path& file, std::string_view role) {
  if (!files->identity(file)) {
    throw Error{fmt::format("the {} {} is missing; put it there, or correct its path", role,
                            display_name(file))};
  }
  companions.push_back(file);
}

void Source::fail_in_companion(const std::filesystem::path& file, std::string_view role,
                               const Error& error) {
  throw Error{fmt::format("in the {} {}: {}", role, display_name(file), error.what())};
}

void rethrow_naming(const std::filesystem::path& path) {
  const auto named = [&](const Error& error) {
    return fmt::format("{}: {}", display_name(path), printable(error.what()));
  };
  try {
    throw;
  } catch (const TextError& error) {
    throw Error{printable(error.in_file(display_name(path)))};
  } catch (const NeedsLegend& error) {
    throw NeedsLegend{named(error), error.legend()};
  } catch (const SeveralLevels& error) {
    throw SeveralLevels{named(error), error.names()};
  } catch (const Error& error) {
    throw Error{named(error)};
  }
}

}  // namespace leewave::io
