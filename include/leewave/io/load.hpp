// Opening a map or a level in any format. The formats are described in docs/formats.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "leewave/index.hpp"
#include "leewave/io/guesses.hpp"
#include "leewave/io/legend_file.hpp"
#include "leewave/io/world.hpp"
#include "leewave/level.hpp"

namespace leewave::io {

/// The most cells in an image, and in a Tiled or LDtk map. A few bytes of either can claim any
/// size.
inline constexpr std::int64_t kMaxImageCells = std::int64_t{1} << 28;
inline constexpr std::int64_t kMaxEditorCells = std::int64_t{1} << 26;

enum class Format : std::uint8_t {
  text,
  literal,
  numbers,
  json,
  moving_ai,
  npy,
  image,
  ros,
  tiled,
  ldtk,
};
constexpr auto names_of(Format /*any*/) {
  return name_list("text", "literal", "numbers", "json", "moving_ai", "npy", "image", "ros",
                   "tiled", "ldtk");
}
using leewave::to_string;

constexpr bool is_from_editor(Format format) {
  return format == Format::tiled || format == Format::ldtk;
}

/// What a cost of 0 stands for.
enum class Zero : std::uint8_t { wall };

/// From the enumerator's name. Throws Error for any other.
Zero parse_zero(std::string_view name);

/// An option that the file's format has no use for is refused. Messages name an option in
/// backticks, as in `wall=1`.
struct LoadOptions {
  LegendFile legend;
  /// Numbers and images: the number that is a wall, in place of 0. A light pixel is 1.
  std::optional<double> wall;
  /// Numbers: each one other than the wall's is the cost of its cell. ROS maps in scale or raw
  /// mode: a partly occupied cell is costly floor, and not unknown.
  bool costs = false;
  /// Images: the least brightness, from 0 to 255, of a light pixel. The default is 128.
  std::optional<int> threshold;
  /// ROS: unknown cells are floor, and not walls.
  bool open_unknown = false;
  /// ROS: grey 205 follows the thresholds like any other, and is not kept as unknown.
  bool exact_thresholds = false;
  /// The levels or the world of an LDtk project, or the maps of a Tiled world, to read. By default,
  /// all of them. "A+B" is both A and B.
  std::vector<std::string> levels;
  /// Numbers with `costs`: a 0 is an error unless this, `wall` or the legend says what it means.
  std::optional<Zero> zero;
};

/// One kind of thing in a file, and what it was taken for.
struct Reading {
  /// "'T'", "number 2", "layer Collisions", "class Door[lockedWith=KeyA]".
  std::string what;
  /// "wall", "lock KeyA".
  std::string as;
};

/// A level, with what is known of the file that it came from.
struct Map {
  Level level;
  Format format = Format::text;
  /// What messages call it.
  std::string name;
  /// Every file that was read: the map, and its tilesets, templates, floors, image or YAML.
  std::vector<std::filesystem::path> files;
  std::vector<Reading> readings;
  /// Layers, classes and legend entries that play no part in the level.
  std::vector<std::string> ignored;
  /// For a matrix of numbers, the one that stands for a wall.
  std::optional<double> wall_number;
  /// These two are for ROS maps. `unknown` has a 1 for each cell that is a wall only because
  /// nothing is known of it, or is empty.
  std::optional<WorldFrame> frame;
  std::vector<std::uint8_t> unknown;
  /// What `level` rests on without proof. check_map tries each both ways.
  Guesses guesses;
  /// For a project or a world whose floors are games of their own, which neither touch nor link to
  /// another: what LoadOptions::levels calls each. `level` has the start of the first.
  std::vector<std::string> games;
  /// For a map from load_indexed_map, whose `level` has only the walls.
  std::optional<Index> index;
};

/// The file holds several games: choose among them in LoadOptions::levels.
class SeveralLevels : public Error {
 public:
  SeveralLevels(const std::string& message, std::vector<std::string> names)
      : Error{message}, names_{std::move(names)} {}

  const std::vector<std::string>& names() const { return names_; }

 private:
  std::vector<std::string> names_;
};

/// Reads a file, whose format is told from its contents; "-" reads standard input. Throws Error,
/// with the file's name and the place, for bad input.
Map load(const std::filesystem::path& path, const LoadOptions& options = {});

/// The same for bytes in memory. `path` names them in messages, and the files that they refer to
/// are looked for in its folder.
Map parse(std::string_view bytes, const std::filesystem::path& path = "<text>",
          const LoadOptions& options = {});

/// The text of a legend file to correct and use: an entry for all that `options.legend` and the
/// common names leave unexplained. It is given even for an editor's map that cannot be loaded
/// without one.
std::string starter_legend(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a legend file, as legend_from_json does.
LegendFile load_legend(const std::filesystem::path& path);

}  // namespace leewave::io
