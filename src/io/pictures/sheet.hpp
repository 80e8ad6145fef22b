// What a picture shows, in cells. A Sheet becomes a Scene in pixels, or text for a terminal.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "io/pictures/palette.hpp"
#include "leewave/io/load.hpp"
#include "leewave/io/table.hpp"

namespace leewave::io {

/// No terminal shows more, and no picture has room for an arrow in more.
inline constexpr std::size_t kMostDetailedCells = 100'000;

enum class Icon : std::uint8_t {
  arrow,
  portal,
  /// Where a link ends.
  landing,
  lock,
  exit,
  key,
  start,
  waypoint,
  unreached,
  fault,
  swatch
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
  /// An arrow or a portal that shares its cell is drawn small, in a corner.
  bool is_aside = false;
};

/// Straight lines through `cells`, walked after `time` earlier steps.
struct Walk {
  std::vector<Cell> cells;
  Colour colour = kInk;
  std::size_t time = 0;
  /// A step through a portal or a link.
  bool is_jump = false;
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
  std::vector<Badge> badges;
  std::vector<Caption> captions;
  std::string title;
  std::optional<HeatScale> heat;
  std::optional<double> metres_per_cell;
  /// The steps of all walks together.
  std::size_t duration = 0;

  std::vector<Cell> starts;
  std::map<Cell, std::size_t> portal_of;
  std::set<std::pair<Cell, Cell>> links;
  std::map<Cell, Colour> key_colours;

  /// These two are for a terminal, and are kept only up to kMostDetailedCells.
  std::string symbols;
  std::optional<Table> numbers;
};

Sheet sheet_of(const Grid& grid);
/// With `own_symbols` a terminal shows the level's symbols, where they are ASCII.
Sheet sheet_of(const Level& level, bool own_symbols);

/// True if a thin wall leads from the top left corner of `corner` one cell to the right, or down.
/// The corner may lie anywhere.
bool has_thin_wall(const Sheet& sheet, Cell corner, Direction along);

/// Does nothing if there is one with that text.
void add_caption(Sheet& sheet, Mark mark, const std::string& text);

}  // namespace leewave::io
