// A sheet as characters: a route is a trail of stars, and a field is its numbers.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/pictures/render.hpp"

namespace leewave::io {
namespace {

struct TextCell {
  std::string text;
  Colour background = kPaper;
  Colour foreground = kInk;
};

/// The nearest of the 256 colours that every colour terminal has.
int terminal_colour(Colour colour) {
  const auto [red, green, blue] = channels_of(colour);
  if (std::max({red, green, blue}) - std::min({red, green, blue}) < 32) {
    return 232 + std::clamp((((red + green + blue) / 3) - 3) / 10, 0, 23);
  }
  const auto step = [](int channel) { return channel < 48 ? 0 : std::max(1, (channel - 35) / 40); };
  return 16 + (36 * step(red)) + (6 * step(green)) + step(blue);
}

void fill_cell(TextCell& cell, Colour colour) {
  cell.background = colour;
  cell.foreground = text_on(colour);
}

std::vector<TextCell> ground_cells(const Sheet& sheet) {
  std::vector<TextCell> cells(sheet.shape.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Colour colour = ground_palette().at(sheet.ground[i]);
    cells[i] = {{sheet.symbols[i]}, colour, mix(colour, text_on(colour), 0.3)};
  }
  return cells;
}

void add_numbers(const Table& table, std::vector<TextCell>& cells) {
  const auto* whole = std::get_if<std::vector<std::int32_t>>(&table.values);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (whole != nullptr) {
      if ((*whole)[i] != kUnreachable) cells[i].text = std::to_string((*whole)[i]);
    } else if (const double value = std::get<std::vector<double>>(table.values)[i];
               std::isfinite(value)) {
      cells[i].text = fmt::format("{:.1f}", value);
    }
    if (cells[i].text != "#") fill_cell(cells[i], cells[i].background);
  }
}

void add_trails(const Sheet& sheet, std::vector<TextCell>& cells) {
  for (const Walk& walk : sheet.walks) {
    for (std::size_t i = 1; i < walk.cells.size() && !walk.is_jump; ++i) {
      const Cell from = walk.cells[i - 1];
      const Cell span = walk.cells[i] - from;
      const std::int32_t steps = std::max(std::abs(span.row), std::abs(span.col));
      for (std::int32_t step = 1; step <= steps; ++step) {
        const auto part = [&](std::int32_t all) {
          return static_cast<std::int32_t>(std::lround(1.0 * all * step / steps));
        };
        TextCell& cell = cells[sheet.shape.index(from + Cell{part(span.row), part(span.col)})];
        cell.text = "*";
        fill_cell(cell, mix(kPaper, walk.colour, 0.6));
      }
    }
  }
}

void add_mark_cells(const Sheet& sheet, std::vector<TextCell>& cells) {
  for (const Mark& mark : sheet.marks) {
    const std::size_t index = sheet.shape.index(mark.cell);
    if (mark.icon == Icon::unreached ||
        (sheet.numbers && cells[index].text != "*" && sheet.ground[index] >= ground::kTints))
      continue;
    cells[index].text = sheet.symbols[index];
    if (mark.icon != Icon::arrow)
      fill_cell(cells[index], mark.icon == Icon::fault ? kAlarm : mark.colour);
  }
}

/// A row or a column of the text: one of cells, or the border before it.
struct Track {
  std::int32_t index = 0;
  bool is_border = false;
};

/// A border gets a row or a column of its own if it has a thin wall, which runs `along`. With
/// `evenly`, so does each that lies between cells.
std::vector<Track> tracks_of(const Sheet& sheet, Direction along, bool evenly) {
  const bool are_rows = along == Direction::right;
  const auto [count, length] = are_rows ? sheet.shape : Shape{sheet.shape.cols, sheet.shape.rows};
  std::vector<Track> tracks;
  for (std::int32_t index = 0; index <= count; ++index) {
    bool is_shown = evenly && index > 0 && index < count;
    for (std::int32_t at = 0; at < length && !is_shown; ++at) {
      is_shown = has_thin_wall(sheet, are_rows ? Cell{index, at} : Cell{at, index}, along);
    }
    if (is_shown) tracks.push_back({index, true});
    if (index < count) tracks.push_back({index, false});
  }
  return tracks;
}

char border_symbol(const Sheet& sheet, Track row, Track col) {
  const Cell corner{row.index, col.index};
  const auto lies = [&](Direction along) {
    const bool is_joint = row.is_border && col.is_border;
    return has_thin_wall(sheet, corner, along) ||
           (is_joint && has_thin_wall(sheet, corner - offset(along), along));
  };
  const bool is_level = row.is_border && lies(Direction::right);
  const bool is_upright = col.is_border && lies(Direction::down);
  if (is_level) return is_upright ? '+' : '-';
  return is_upright ? '|' : ' ';
}

struct TextLayout {
  std::span<const Track> rows;
  std::span<const Track> cols;
  /// Of a cell, in characters.
  std::size_t width;
};

std::string join_cells(const Sheet& sheet, std::span<const TextCell> cells,
                       const TextLayout& layout, const Terminal& terminal) {
  const auto cell_at = [&](Track row, Track col) {
    if (!row.is_border && !col.is_border) return cells[sheet.shape.index({row.index, col.index})];
    return TextCell{std::string(col.is_border ? 1 : layout.width, border_symbol(sheet, row, col)),
                    ground_palette().at(ground::kFloor)};
  };
  std::string text;
  for (const Track row : layout.rows) {
    std::string last_style;
    for (const Track col : layout.cols) {
      const TextCell cell = cell_at(row, col);
      const std::string style =
          fmt::format("\x1b[38;5;{};48;5;{}m", terminal_colour(cell.foreground),
                      terminal_colour(cell.background));
      if (terminal.colour && style != last_style) text += last_style = style;
      text += fmt::format("{:>{}}", cell.text, col.is_border ? 1 : layout.width);
    }
    if (!sheet.thin_walls.empty() && !terminal.colour) text.erase(text.find_last_not_of(' ') + 1);
    text += terminal.colour ? "\x1b[0m\n" : "\n";
  }
  return text;
}

}  // namespace

std::string to_text(const Sheet& sheet, const Terminal& terminal) {
  if (sheet.symbols.empty()) return "";
  const std::vector<Track> rows = tracks_of(sheet, Direction::right, false);
  const bool has_room = 2 * sheet.shape.cols < terminal.columns && !sheet.numbers;
  const std::vector<Track> cols =
      tracks_of(sheet, Direction::down, has_room && !sheet.thin_walls.empty());
  const auto fits = [&](std::size_t width) {
    return std::cmp_less_equal(cols.size() + ((width - 1) * sheet.shape.cols), terminal.columns);
  };
  if (!fits(1) || std::ssize(rows) > terminal.rows) return "";
  std::vector<TextCell> cells = ground_cells(sheet);
  if (sheet.numbers) add_numbers(*sheet.numbers, cells);
  add_trails(sheet, cells);
  add_mark_cells(sheet, cells);

  // Characters are twice as high as wide, so two of them make a square cell of colour.
  std::size_t width = terminal.colour && fits(2) ? 2 : 1;
  if (sheet.numbers) {
    for (const TextCell& cell : cells) width = std::max(width, cell.text.size() + 1);
  }
  if (!fits(width)) return "";

  return join_cells(sheet, cells, {rows, cols, width}, terminal);
}

}  // namespace leewave::io
