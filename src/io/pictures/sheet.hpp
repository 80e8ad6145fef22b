// What a picture shows, in cells. A Sheet becomes a Scene in pixels, or text for a terminal.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "io/pictures/palette.hpp"
#include "leewave/io/load.hpp"
#include "leewave/io/picture.hpp"
#include "leewave/io/table.hpp"

namespace leewave::io {

/// With more marks of one sort than this, the tints of their cells have to do.
inline constexpr std::size_t kMostIcons = 1500;
inline constexpr std::size_t kMostPatterns = 4000;
/// An exit of more cells is shown by its ground, and by a flag in its middle.
inline constexpr std::size_t kMostExitFlags = 3;

/// Later ones lie on top.
enum class Icon : std::uint8_t {
  // Patterns in the ground, which lie under every line.
  hatching,
  wave,
  glint,
  crack,
  belt,
  stage,
  arrow,
  // Things that are as large as their cell.
  plate,
  open_gate,
  shut_gate,
  /// Where a block is pushed to.
  pushed_block,
  block,
  // Things that never shrink past reading.
  /// The letter of the key that terrain needs.
  need,
  portal,
  /// Where a link ends.
  landing,
  pit,
  lever,
  lock,
  exit,
  key,
  start,
  waypoint,
  question,
  // Notes on a thing.
  /// A gate that the way to a softlock leaves shut.
  shutting,
  unreached,
  fault,
  // Only in captions.
  swatch,
  trail,
};

struct Mark {
  Icon icon = Icon::start;
  Cell cell;
  Colour colour = kInk;
  /// A character or two, written on the icon.
  std::string tag;
  Direction direction = Direction::none;
  /// What the icon is in the middle of.
  Shape size{1, 1};
  /// How many steps are walked before it appears.
  std::size_t time = 0;
  /// An icon that shares its cell is drawn small, in a corner.
  bool is_aside = false;
};

/// Straight lines through `cells`, walked after `time` earlier steps.
struct Walk {
  std::vector<Cell> cells;
  Colour colour = kInk;
  std::size_t time = 0;
  /// A step through a portal or a link.
  bool is_jump = false;
  /// It leads to a fault, and lies over the icons.
  bool is_bold = false;
};

/// From a switch or a plate to a gate.
struct Wire {
  Cell from;
  Cell to;
  Colour colour = kInk;
};

/// The number of a pickup or a waypoint, in the order of the walk.
struct Badge {
  Cell cell;
  std::size_t number = 0;
  std::size_t time = 0;
};

/// An icon, and what it stands for.
struct Caption {
  Mark mark;
  std::string text;
  /// What a pattern is shown on.
  Colour ground = kPaper;
};

struct HeatScale {
  double low = 0;
  double high = 0;
};

struct Sheet {
  Shape shape;
  std::vector<std::uint8_t> ground;
  /// Of each cell; empty without any. One between two cells is on either of them, or on both.
  std::vector<Sides> thin_walls;
  std::vector<Mark> marks;
  std::vector<Walk> walks;
  /// The way of each block that is pushed.
  std::vector<Walk> pushes;
  std::vector<Wire> wires;
  std::vector<Badge> badges;
  std::vector<Caption> captions;
  std::string title;
  std::optional<HeatScale> heat;
  std::optional<double> metres_per_cell;
  /// The steps of all walks together.
  std::size_t duration = 0;

  /// With printable names.
  std::vector<Floor> floors;
  /// An editor's map has floor where nothing is painted, so a margin of floor is empty too.
  bool has_open_margins = false;

  /// For working out stages and what steps do. Null for a grid, and for a very large level.
  std::shared_ptr<const Level> level;
  std::vector<Cell> starts;
  std::map<Cell, std::size_t> portal_of;
  std::set<std::pair<Cell, Cell>> links;
  std::map<Cell, Colour> key_colours;

  /// These are for a terminal, and are kept only up to kMostDetailedCells.
  std::string symbols;
  std::optional<Table> numbers;
  /// What those of the symbols mean that are not the level's own, and need a word.
  std::map<char, std::string> symbol_meanings;
};

Sheet sheet_of(const Grid& grid);
/// With `own_symbols` a terminal shows the level's symbols, where they are ASCII.
Sheet sheet_of(const Level& level, bool own_symbols);

/// True if a thin wall leads from the top left corner of `corner` one cell to the right, or down.
/// The corner may lie anywhere.
bool has_thin_wall(const Sheet& sheet, Cell corner, Direction along);

/// Does nothing if there is one with that text.
void add_caption(Sheet& sheet, Mark mark, const std::string& text, Colour ground = kPaper);

/// Fills its cell too, unless that shows a cost. Does nothing on a wall.
void add_mark(Sheet& sheet, Mark mark, std::uint8_t fill, char symbol);

/// Repeats `pattern` on the cells, if there are not too many to draw.
void add_pattern(Sheet& sheet, Mark pattern, std::span<const Cell> cells);

/// Cells side by side that lead to one place, such as wide stairs.
struct LinkPatch {
  /// In reading order.
  std::vector<Cell> from;
  Cell to;
  bool is_forced = false;
};

/// Links that end in one cell share a number, which comes after those of `portals` portals.
void add_links(Sheet& sheet, std::span<const LinkPatch> links, std::size_t portals);

/// Fills the cells, and draws waves on them.
void add_terrain(Sheet& sheet, std::span<const Cell> cells, std::size_t accent_index);

/// Marks the objects that neither the legend nor a common name explains.
void add_unexplained(Sheet& sheet, std::span<const Unexplained> things);

}  // namespace leewave::io
